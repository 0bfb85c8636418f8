//! `tfmod replace`, `add` and `tfmod new`: mistakes, and what fixtures cannot hold.

use std::sync::Arc;

use tfmod::codemod::Codemod;
use tfmod::engine::up_to;
use tfmod::finding::Level;
use tfmod::internals::{self, Value};
use tfmod::text::SourceFile;

use crate::support::Sandbox;

const MAIN: &str = "variable \"x\" {}\n\nlocals {\n  a = var.x\n  b = var.x\n}\n";

#[test]
fn a_mistake_in_a_pattern_shows_where_it_is() {
    let sandbox = Sandbox::with([("main.tf", MAIN)]);
    for (arguments, message) in [
        ("'f($A $B)' 1", "the pattern is not an HCL expression: expected `)` or expression at `$B)`"),
        ("'f($A)' '$A +'", "the replacement is not an HCL expression"),
        ("'f($NAME)' '$NAEM'", "`$NAEM`, which is no named hole of the pattern"),
        ("'f($$A)' 1", "`$$A`, which is no hole"),
        ("'$A-$B' 1", "a hole in a name at `$A-$B`"),
        ("'1 + $$$A' 1", "only among arguments, elements or fields"),
        ("'[$$$A]' '{ $$$A }'", "cannot stand for both"),
        ("'($A)' 1", "only a hole"),
        ("'f($A, $B)' 'f($B, $A)'", "each run would change it again"),
    ] {
        sandbox.tfmod(&format!("replace {arguments}")).exits(2).says(message);
    }
    sandbox.tfmod("replace var.y 1").exits(0).says("no value matches `var.y`");
    sandbox.tfmod("replace var.x size").exits(1).says("`size`, which is not declared");
    assert_eq!(sandbox.read("main.tf"), MAIN);
}

#[test]
fn an_address_narrows_it_to_one_local() {
    let sandbox = Sandbox::with([("main.tf", MAIN)]);
    sandbox.tfmod("replace var.x 1 --in local.b").exits(0);
    assert_eq!(sandbox.read("main.tf"), MAIN.replace("b = var.x", "b = 1"));
}

#[test]
fn more_locals_than_there_are_passes_all_change() {
    let locals = |value| (100..400).map(|number| format!("locals {{\n  a{number} = {value}\n}}\n")).collect::<String>();
    let sandbox = Sandbox::with([("main.tf", locals(1))]);
    sandbox.tfmod("replace 1 2 --quiet").exits(0);
    assert_eq!(sandbox.read("main.tf"), locals(2));
}

/// Each replacement for `f($A, $B)`.
const REPLACEMENTS: [&str; 10] = [
    "$A + $B",
    "$A - $B * 2",
    "$A * $B",
    "-$A",
    "$B",
    "$A > $B ? $A : $B - 1",
    "[$A, $B][1]",
    "{ k = $A }.k - $B",
    "[for x in [$A] : x - $B][0]",
    "length(\"a${$A}\") * $B",
];

/// Code that gives a number, and the same with `replacement` put in by hand, in parentheses throughout.
fn generated(random: &mut fastrand::Rng, replacement: &str, depth: usize) -> [String; 2] {
    const LEAVES: [&str; 4] = ["1", "2", "7", "x"];
    const FORMS: [&str; 15] = [
        "f(A, B)",
        "f( # why\n  A,\n  (B),\n)",
        "f(A, B)-1",
        "f(A > 2 ? 3 : 4, B)",
        "A + B",
        "A - B",
        "A * B",
        "-(A) - -f(B, 1)",
        "(A < B ? A : B)",
        "(!(f(A, B) == 2) ? 3 : 5)",
        "[A, B][0]",
        "{ k = A }[\"k\"]",
        "[for x in [A] : B][0]",
        "length(\"${A} %{if B > 1}f(1, 2)%{endif}\")",
        "(\nA\n- B)",
    ];
    if depth == 0 {
        return [LEAVES[random.usize(..LEAVES.len())]; 2].map(str::to_owned);
    }
    let form = FORMS[random.usize(..FORMS.len())];
    let [a, b] = [(); 2].map(|()| {
        let inner = random.usize(..depth);
        generated(random, replacement, inner)
    });
    let call = |a: &str, b: &str| {
        let own = replacement.replace('x', "fresh");
        format!("({})", own.replace("$A", &format!("({a})")).replace("$B", &format!("({b})")))
    };
    let calls = [("f(A, B)", "A", "B"), (FORMS[1], "A", "B"), (FORMS[3], "A > 2 ? 3 : 4", "B"), ("f(B, 1)", "B", "1")];
    let by_hand = calls.iter().fold(form.to_owned(), |text, (old, a, b)| text.replace(old, &call(a, b)));
    [form.replace('A', &a[0]).replace('B', &b[0]), by_hand.replace('A', &a[1]).replace('B', &b[1])]
}

fn value_of(file: &Arc<SourceFile>) -> Value {
    let body = internals::outline(file).unwrap();
    internals::constant(body.block("locals").unwrap().body.attribute("a").unwrap().expr().unwrap())
}

#[test]
fn a_result_has_the_value_that_the_substitution_has() {
    let mut random = fastrand::Rng::with_seed(12);
    for replacement in REPLACEMENTS {
        let step = format!("replace {{\npattern = \"f($A, $B)\"\nwith = {}\n}}", tfmod::syntax::quote(replacement));
        let file = SourceFile::new("p.hcl", format!("codemod \"p\" {{\nselect \"*\" {{\n{step}\n}}\n}}\n"));
        let codemod: Arc<dyn Codemod> = Arc::new(internals::load(&file, &Default::default()).unwrap().remove(0));
        for _ in 0..40 {
            let module =
                |code| SourceFile::new("/m/main.tf", format!("locals {{\n  a = [for x in [3] : {code}][0]\n}}\n"));
            let [written, by_hand] = generated(&mut random, replacement, 4).map(module);
            let result = internals::fixed(std::slice::from_ref(&codemod), &written, &up_to(Level::Safe)).unwrap();
            let (Value::Number(got), Value::Number(wanted)) = (value_of(&result), value_of(&by_hand)) else {
                panic!("no number: {}\n{}", result.text(result.whole()), by_hand.text(by_hand.whole()));
            };
            assert_eq!(got, wanted, "{}\n{}", written.text(written.whole()), result.text(result.whole()));
        }
    }
}

fn adding(inside: &str) -> String {
    format!("codemod \"mine\" {{\n  add {{\n{inside}\n  }}\n}}\n")
}

#[test]
fn a_mistake_in_an_add_is_an_error_when_it_loads() {
    for (inside, message) in [
        ("", "holds the blocks to add"),
        ("varaible \"a\" {}", "did you mean `variable`?"),
        ("data \"a\" {}", "`data` takes 2 labels"),
        ("variable \"a\" {}\nvariable \"a\" {}", "adds `var.a` twice"),
        ("file = \"../a.tf\"\nvariable \"a\" {}", "with no directory"),
        ("file = \"override.tf\"\nvariable \"a\" {}", "no override"),
        ("having = \"a\"\nvariable \"a\" {}", "`a` is not an address"),
        ("locals {\na = param.nope\n}", "mine.hcl:4: there is no `param \"nope\"`"),
    ] {
        Sandbox::with([("main.tf", MAIN), ("mine.hcl", &adding(inside))])
            .tfmod("apply -c mine.hcl")
            .exits(2)
            .says(message);
    }
}

#[cfg(unix)]
#[test]
fn a_block_never_goes_in_a_symlink() {
    let sandbox = Sandbox::with([
        ("shared.txt", "variable \"a\" {}\n"),
        ("main.tf", MAIN),
        ("mine.hcl", &adding("variable \"b\" {}")),
    ]);
    std::os::unix::fs::symlink("shared.txt", sandbox.path().join("variables.tf")).unwrap();
    sandbox.tfmod("apply -c mine.hcl").exits(0);
    assert_eq!(sandbox.read("main.tf"), MAIN.replace("locals {", "variable \"b\" {}\n\nlocals {"));
    assert_eq!(sandbox.read("shared.txt"), "variable \"a\" {}\n");
}

#[test]
fn a_new_codemod_passes_its_case_and_overwrites_nothing() {
    let sandbox = Sandbox::empty();
    assert!(sandbox.tfmod("new codemods/tags").exits(0).stdout.contains("tfmod test ./codemods/tags\n"));
    assert!(sandbox.tfmod("test ./codemods/tags").exits(0).stdout.ends_with("1 passed, 0 failed\n"));
    sandbox.write("codemods/tags/tags.hcl", "mine");
    sandbox.tfmod("new codemods/tags").exits(2).says("exists already");
    assert_eq!(sandbox.read("codemods/tags/tags.hcl"), "mine");
    sandbox.tfmod("new 'a\"b'").exits(2).says("cannot name a codemod");
}

#[test]
fn test_notices_files_that_come_and_go() {
    let codemod = adding("file = \"new.tf\"\nvariable \"b\" {}");
    let sandbox = Sandbox::with([("a/before/main.tf", MAIN), ("mine.hcl", &codemod)]);
    let fails = |text: &str| assert!(sandbox.tfmod("test").exits(1).stdout.contains(text), "{text}");
    fails("new.tf is there, and should not be");
    sandbox.write("a/after/new.tf", "variable \"b\" {}\n");
    sandbox.tfmod("test").exits(0);
    sandbox.write("a/deleted.txt", "main.tf\n");
    fails("main.tf is there, and should not be");
    sandbox.write("a/deleted.txt", "");
    sandbox.write("a/after/other.tf", "");
    fails("other.tf is missing");
}
