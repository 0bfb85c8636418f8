//! Each guarantee against a codemod that breaks it, and against the nearest one that does not.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use bstr::ByteSlice;

use crate::codemod::Codemod;
use crate::engine::{self, FileChange, Job, Outcome, up_to};
use crate::finding::{Finding, Fix, Level, Remedy, Safety};
use crate::model::{Context, InMemory, Inputs, Module, Snapshot, Unchecked};
use crate::text::{Edit, Location, Problem, SourceFile, Span};

type Finder = Box<dyn Fn(&Snapshot) -> Option<Fix> + Send + Sync>;

/// A codemod of one fix for each function that gives edits.
struct Faulty(Vec<Finder>);

impl Codemod for Faulty {
    fn name(&self) -> &str {
        "faulty"
    }

    fn summary(&self) -> &str {
        ""
    }

    fn explanation(&self) -> String {
        String::new()
    }

    fn triggers(&self) -> Vec<String> {
        Vec::new()
    }

    fn find(&self, module: &Module, context: Context) -> Vec<Finding> {
        let at = Location::new(&module.files[0].source, Span::at(0));
        let fixes = self.0.iter().enumerate().filter_map(|(index, fix)| Some((index, fix(context.snapshot)?)));
        fixes.map(|(index, fix)| Finding::new("", at.clone(), index.to_string(), Remedy::Fix(fix))).collect()
    }
}

/// A file, some text in it, and what is written in its place.
type Swap = (&'static str, &'static str, &'static str);

/// A safe fix that makes `swaps`, for as long as each one's text is there. `adjust` may change it.
fn swapping(swaps: &[Swap], adjust: fn(&mut Fix)) -> Finder {
    let swaps = swaps.to_vec();
    Box::new(move |snapshot| {
        let edit = |(name, old, new): &Swap| {
            let file = snapshot.text(&Path::new("/r").join(name));
            let start = file.bytes.find(old)?;
            Some(Edit::replace(&file, Span::new(start, start + old.len()), *new))
        };
        let mut fix = Fix::new("swap", swaps.iter().map(edit).collect::<Option<_>>()?, Safety::Safe);
        adjust(&mut fix);
        Some(fix)
    })
}

fn discarding(fix: &mut Fix) {
    fix.edits.iter_mut().for_each(|edit| edit.discards = true);
}

struct Ran {
    /// By name, and empty for a file that is deleted.
    changed: BTreeMap<String, String>,
    /// The help of each finding that is left.
    left: Vec<String>,
}

/// The module is the one that holds the first of `files`.
fn try_run(files: &[(&str, &str)], codemod: Faulty) -> Result<Ran, Problem> {
    let root = Path::new("/r");
    let source: InMemory = files.iter().map(|(name, text)| SourceFile::new(root.join(name), *text)).collect();
    let (before, first) = (Snapshot::new(Arc::new(source)), root.join(files[0].0));
    let (codemods, inputs, unchecked) =
        ([Arc::new(codemod) as Arc<dyn Codemod>], Inputs::default(), Unchecked::default());
    let job = Job {
        waiting: None,
        dir: first.parent().unwrap(),
        codemods: &codemods,
        inputs: &inputs,
        repository: root,
        unchecked: &unchecked,
    };
    let Outcome { snapshot, findings, .. } = engine::run(&[job], &before, &up_to(Level::Unsafe))?;
    let changed = FileChange::between(&before, &snapshot)
        .into_iter()
        .map(|change| (crate::text::seen_from(root, &change.path), change.after.bytes.to_str_lossy().into_owned()));
    let left =
        findings[0].iter().filter(|reported| !reported.is_fixed()).map(|reported| reported.finding.help().to_owned());
    Ok(Ran { changed: changed.collect(), left: left.collect() })
}

fn run(files: &[(&str, &str)], swaps: &[Swap], adjust: fn(&mut Fix)) -> Ran {
    try_run(files, Faulty(vec![swapping(swaps, adjust)])).unwrap()
}

impl Ran {
    #[track_caller]
    fn refuses(self, reason: &str) {
        assert_eq!(self.changed, BTreeMap::new());
        assert!(self.left.len() == 1 && self.left[0].contains(reason), "{:?}", self.left);
    }

    #[track_caller]
    fn lands(self) -> BTreeMap<String, String> {
        assert!(self.left.is_empty() && !self.changed.is_empty(), "{:?}", self.left);
        self.changed
    }
}

/// One swap in a module of one file.
fn swap(text: &str, old: &'static str, new: &'static str) -> Ran {
    run(&[("main.tf", text)], &[("main.tf", old, new)], |_| {})
}

const LOCAL: &str = "locals {\n  a = 1\n}\n";
const READ: &str = "resource \"acme_x\" \"a\" {\n  size = 1\n}\noutput \"o\" {\n  value = acme_x.a.id\n}\n";
const CALLER: (&str, &str) =
    ("main.tf", "module \"m\" {\n  source = \"./m\"\n  x      = 1\n}\noutput \"o\" {\n  value = module.m.y\n}\n");
const CALLED: (&str, &str) = ("m/main.tf", "variable \"x\" {}\noutput \"y\" {\n  value = 1\n}\n");

#[test]
fn bytes_outside_a_change_stay_and_formatted_code_stays_formatted() {
    let files = [("main.tf", LOCAL)];
    run(&files, &[("main.tf", "a = 1", "b = 2"), ("main.tf", "= 1", "= 3")], |_| {}).refuses("same text twice");
    run(&files, &[("main.tf", "1", "2")], |fix| fix.edits[0].span.end = 999).refuses("does not fit");
    let stale = |fix: &mut Fix| fix.edits[0].file = SourceFile::new("/r/main.tf", "locals {\n  b = 1\n}\n");
    run(&files, &[("main.tf", "1", "2")], stale).refuses("does not fit");
    let changed = swap("locals   {\r\n  a = 1\r\n  b = 2\r\n}", "a = 1", "long = 3\n  c = 4").lands();
    assert_eq!(changed["main.tf"], "locals   {\r\n  long = 3\r\n  c    = 4\r\n  b    = 2\r\n}");
}

#[test]
fn a_safe_fix_loses_no_comment() {
    let files = [("main.tf", "locals {\n  a = [\n    1, # one\n  ]\n  b = 2 # two\n}\n")];
    let list = [("main.tf", "[\n    1, # one\n  ]", "[]")];
    assert_eq!(run(&files, &list, discarding).lands()["main.tf"], "locals {\n  # one\n  a = []\n  b = 2 # two\n}\n");
    assert!(
        run(&files, &[("main.tf", "  b = 2 # two\n", "")], discarding).lands()["main.tf"]
            .ends_with("]\n  # b = 2 # two\n}\n")
    );
    run(&files, &[("main.tf", "two", "2")], discarding).refuses("alter the comment at main.tf:5");
    let openly = |fix: &mut Fix| (discarding(fix), fix.safety = Safety::Unsafe { cost: String::new() }).1;
    assert!(!run(&files, &list, openly).lands()["main.tf"].contains("one"));
    run(&files, &list, |fix| fix.edits[0] = Edit::delete(&fix.edits[0].file)).refuses("alter the comment");
}

#[test]
fn what_is_written_parses_and_settles() {
    swap(LOCAL, "1", "(2").refuses("unreadable");
    swap(LOCAL, "1", "2 +* 3").refuses("a value that does not parse");
    swap(LOCAL, "1", "1 + 1").refuses("found again each time");
    swap(LOCAL, "1", "[1]").refuses("found again each time");
    // Code that did not parse before may be improved bit by bit.
    swap("locals {\n  a = { x = 1 y = 2 }\n}\n", "x = 1", "x = 3").lands();
}

#[test]
fn no_edit_lands_under_a_suppression() {
    let marked = "locals {\n  a = 1\n  b = 2 # tfmod:ignore faulty\n  c = 3 # tfmod:ignore other\n}\n";
    swap(marked, "2", "0").refuses("main.tf:3, which a `tfmod:ignore` comment keeps");
    swap(marked, "3", "0").lands();
    let files = [("main.tf", LOCAL), ("other.tf", "# tfmod:ignore\n\nlocals {\n  b = 2\n}\n")];
    run(&files, &[("main.tf", "1", "0"), ("other.tf", "", "\n")], |_| {}).refuses("`tfmod:ignore` comment");
}

#[test]
fn a_change_lands_in_every_module_or_in_none() {
    let both = [("m/main.tf", "\"x\"", "\"z\""), ("main.tf", "x     ", "z     ")];
    assert_eq!(run(&[CALLED, CALLER], &both, |_| {}).lands().len(), 2);
    let files = [CALLED, ("main.tf.json", r#"{"module": {"m": {"source": "./m", "x": 1}}}"#)];
    run(&files, &[both[0], ("main.tf.json", "\"x\"", "\"z\"")], |_| {}).refuses("does not edit JSON");
    run(&[CALLED, CALLER], &[both[0], ("main.tf", "x     ", "z = (")], |_| {}).refuses("unreadable");
}

#[test]
fn a_fix_can_create_and_delete_files() {
    let files = [("main.tf", "output \"o\" {\n  value = local.a\n}\n"), ("old.tf", LOCAL)];
    let moving = [("old.tf", LOCAL, ""), ("new.tf", "", LOCAL)];
    let deleting = |fix: &mut Fix| fix.edits[0] = Edit::delete(&fix.edits[0].file);
    assert_eq!(Vec::from_iter(run(&files, &moving, deleting).lands().values()), [LOCAL, ""]);
    run(&files, &moving[..1], deleting).refuses("leave `local.a` at main.tf:2 with nothing to refer to");
}

#[test]
fn every_reference_resolves() {
    swap(READ, "acme_x.a.id", "var.no").refuses("`var.no`, which is not declared");
    swap(READ, "size = 1", "size = path.home").refuses("`path.home`, which is not declared");
    swap(READ, "size = 1", "provider = acme.west").refuses("the provider `acme.west`, which is not declared");
    swap(&format!("{READ}provider \"acme\" {{\n  alias = \"west\"\n}}\n"), "size = 1", "provider = acme.west").lands();
    swap("resource \"acme_x\" \"a\" {\n  count = 1\n  size = 1\n}\n", "size = 1", "for_each = {}")
        .refuses("both `count` and");
    swap(READ, "size = 1", "size = item").refuses("`item`, which is not declared");
    swap(READ, "size = 1", "size = each.key").refuses("not repeated that way");
    swap(READ, "acme_x.a.id", "acme_x.a[0].id").refuses("has no `count`");
    swap(READ, "size = 1", "count = 2").refuses("still reads it as `acme_x.a.id`");
    run(&[("main.tf", READ)], &[("main.tf", "size = 1", "count = 2"), ("main.tf", "a.id", "a[0].id")], |_| {}).lands();
    swap(READ, "size = 1", "size = [for item in [2] : item]").lands();
    swap(READ, "output \"o\" {", "resource \"acme_x\" \"a\" {}\noutput \"p\" {").refuses("declare `acme_x.a` twice");
    swap("resource \"acme_x\" \"a\" {\n  count = 2\n  size = count.index\n}\n", "count = 2", "")
        .refuses("not repeated");
}

#[test]
fn a_reference_that_was_broken_holds_nothing_back() {
    swap("locals {\n  a = \"${var.no}\"\n}\n", "\"${var.no}\"", "var.no").lands();
}

#[test]
fn references_in_tests_queries_callers_and_twins_resolve() {
    let renaming = [("m/main.tf", "\"a\" {}", "\"b\" {}\nmoved {\n  from = acme_x.a\n  to   = acme_x.b\n}")];
    let own = ("m/main.tf", "resource \"acme_x\" \"a\" {}\n");
    run(&[own], &renaming, |_| {}).lands();
    for other in [
        ("m/tests/a.tftest.hcl", "run \"r\" {\n  assert {\n    condition = acme_x.a.id == 1\n  }\n}\n"),
        ("m/a.tfquery.hcl", "list \"acme_x\" \"l\" {\n  limit = acme_x.a.size\n}\n"),
        ("m/other.tf", "resource \"acme_x\" \"c\" {\n  depends_on = [\"acme_x.a\"]\n}\n"),
        ("m/other.tofu", "locals {\n  a = resource.acme_x.a.id\n}\n"),
        ("main.tf", "module \"m\" {\n  source = \"./m\"\n}\nimport {\n  to = module.m.acme_x.a\n  id = 1\n}\n"),
    ] {
        run(&[own, other], &renaming, |_| {}).refuses("with nothing to refer to");
    }
    let twins = [("main.tf", LOCAL), ("main.tofu", LOCAL), ("use.tf", "locals {\n  b = 2\n}\n")];
    run(&twins, &[("main.tf", "a = 1", "c = 1"), ("use.tf", "2", "local.c")], |_| {})
        .refuses("`local.c`, which is not");
}

#[test]
fn calls_fit_their_modules() {
    let in_child = |old, new| run(&[CALLED, CALLER], &[("m/main.tf", old, new)], |_| {});
    in_child("\"x\" {}", "\"z\" { default = 1 }").refuses("leave module.m in `..` passing `x`");
    in_child("variable \"x\" {}\no", "variable \"x\" {}\nvariable \"z\" {}\n\no").refuses("without `z`");
    in_child("\"y\"", "\"z\"").refuses("has no such output");
    let in_caller = |old, new| run(&[CALLER, CALLED], &[("main.tf", old, new)], |_| {});
    in_caller("x      = 1", "").refuses("without `x`");
    in_caller("module.m.y", "module.m.z").refuses("has no such output");
}

#[test]
fn no_cycle_appears() {
    let text = "locals {\n  a = acme_x.a.id\n  b = 2\n}\nresource \"acme_x\" \"a\" {\n  size = 1\n}\n";
    swap(text, "size = 1", "size = local.a").refuses("make a cycle: ");
    swap(text, "size = 1", "size = local.b").lands();
}

#[test]
fn no_address_goes_without_a_word() {
    let text = "resource \"acme_x\" \"a\" {\n  size = 1\n}\n";
    swap(text, "\"a\"", "\"b\"").refuses("destroy `acme_x.a`");
    swap(text, "size = 1", "for_each = toset([])").refuses("destroy `acme_x.a`");
    swap(text, "size = 1", "count = 2").lands();
    let renaming =
        ("resource \"acme_x\" \"a\"", "moved {\n  from = acme_x.a\n  to = acme_x.b\n}\nresource \"acme_x\" \"b\"");
    let after = |from, to| {
        swap(&format!("{text}moved {{\n  from = acme_x.{from}\n  to = acme_x.{to}\n}}\n"), renaming.0, renaming.1)
    };
    after("first", "a").lands();
    after("b", "a").refuses("declare `acme_x.b`, which a `moved` block says is gone");
    after("other", "b").refuses("two moves to `acme_x.b`");
    let caller = ("main.tf", "module \"m\" {\n  source = \"./m\"\n}\nremoved {\n  from = module.m.acme_x.b\n}\n");
    run(&[("m/main.tf", text), caller], &[("m/main.tf", renaming.0, renaming.1)], |_| {})
        .refuses("../main.tf says is gone");
    swap(text, text, "removed {\n  from = acme_x.a\n}\n").lands();
    run(&[CALLER, CALLED], &[("main.tf", CALLER.1, "locals {}\n")], |_| {}).refuses("destroy `module.m`");
}

#[test]
fn the_schema_and_the_constraints_accept_what_is_written() {
    let text = "resource \"aws_subnet\" \"a\" {\n  vpc_id = 1\n  no_such = 2\n}\noutput \"o\" {\n  value = aws_subnet.a.id\n}\n";
    swap(text, "no_such = 2", "cidr_blok = 3").refuses("which its schema lacks; did you mean `cidr_block`?");
    swap(text, "no_such = 2", "arn = 3").refuses("only the provider sets");
    swap(text, "no_such = 2", "tags {}").refuses("as a block");
    swap(text, "no_such = 2", "timeouts = {}").refuses("as an argument");
    swap(text, "no_such = 2", "timeouts {\n    never = 3\n  }").refuses("`timeouts.never`");
    swap(text, "vpc_id = 1", "").refuses("which requires it");
    swap(text, "a.id", "a.name").refuses("read `name` from aws_subnet.a");
    swap(text, "vpc_id = 1", "vpc_id = 3\n  tags = {}").lands();
    let old = "terraform {\n  required_version = \"~> 1.3.0\"\n}\nlocals {}\n";
    swap(old, "locals {}", "resource \"terraform_data\" \"a\" {}").refuses("needs Terraform 1.4.0");
}

#[test]
fn a_definition_reads_what_it_read() {
    let files = [("main.tf", "locals {\n  a = \"${path.module}/x\"\n}\n")];
    let folding = [("main.tf", "${path.module}", "")];
    run(&files, &folding, |_| {}).refuses("stop local.a from reading `path.module`");
    run(&files, &folding, discarding).lands();
    swap(READ, "value = acme_x.a.id\n}", "value = local.id\n}\nlocals {\n  id = acme_x.a.id\n}").lands();
}

#[test]
fn a_tree_whose_constraints_could_be_met_still_can() {
    let requiring = |name: &str, version: &str| {
        format!(
            "terraform {{\n  required_providers {{\n    {name} = {{ source = \"hashicorp/aws\", version = \"{version}\" }}\n  }}\n}}\n"
        )
    };
    let (own, sibling) = (requiring("aws", ">= 5.0"), requiring("cloud", "~> 5.0"));
    let root = "module \"a\" {\n  source = \"./a\"\n}\nmodule \"b\" {\n  source = \"./b\"\n}\n";
    let files = [("a/main.tf", &*own), ("b/main.tf", &sibling), ("main.tf", root)];
    let raising = [("a/main.tf", ">= 5.0", ">= 6.0"), ("b/main.tf", "~> 5.0", "~> 6.0")];
    run(&files, &raising[..1], |_| {})
        .refuses("no version of hashicorp/aws that both this module and the one in `../b`");
    run(&files, &raising, |_| {}).lands();
    run(&files[..2], &raising[..1], |_| {}).lands();
}

#[test]
fn only_the_faulty_fix_is_left_out() {
    let files = [("main.tf", "resource \"acme_x\" \"a\" {\n  p = 1\n  q = 2\n  r = 3\n}\n")];
    let fixes = [("1", "var.no"), ("2", "0"), ("3", "(")].map(|(old, new)| swapping(&[("main.tf", old, new)], |_| {}));
    let Ran { changed, left } = try_run(&files, Faulty(fixes.into())).unwrap();
    assert_eq!((changed["main.tf"].as_str(), left.len()), (&*files[0].1.replace('2', "0"), 2));
}

#[test]
fn a_panic_is_that_modules_error() {
    let problem = try_run(&[("main.tf", LOCAL)], Faulty(vec![Box::new(|_| panic!("a fault"))])).err().unwrap();
    assert!(problem.message.contains("crashed") && problem.path == Path::new("/r"));
}
