//! `--format`, colour, help, completions and man pages.

use serde_json::{Value, json};

use crate::bulk::QUOTED;
use crate::support::{Ran, Sandbox, TFMOD};

/// A safe, an unsafe and a manual finding in a file from Windows, and a module that cannot be read.
fn sandbox() -> Sandbox {
    let entries = "/* é */ \"ami\", ebs_block_device[0].volume_size, no_such_argument";
    let text = format!("\u{feff}{}", QUOTED.replace("\"ami\"", entries).replace('\n', "\r\n"));
    Sandbox::with([("main.tf", text.as_str()), ("bad/main.tf", "\nresource {")])
}

fn parsed(ran: Ran) -> Value {
    serde_json::from_str(&ran.stdout).unwrap()
}

fn each(list: &Value, pointer: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item.pointer(pointer).cloned().unwrap_or_default()).collect()
}

#[test]
fn json_has_findings_levels_edits_and_errors() {
    let sandbox = sandbox();
    let report = parsed(sandbox.tfmod("apply --dry-run --format json").exits(2));
    assert_eq!((&report["version"], &report["mode"]), (&json!(1), &json!("dry-run")));
    let summary = json!({
        "files_scanned": 2, "files_changed": 1, "fixed": 1, "declined": 0, "held_back": 1, "waiting": 0, "manual": 1,
        "notes": 0, "errors": 1,
    });
    assert_eq!(report["summary"], summary);
    assert_eq!(each(&report["findings"], "/level"), json!(["safe", "unsafe", "manual"]));
    assert_eq!(each(&report["findings"], "/fixed"), json!([true, false, false]));
    assert_eq!(each(&report["findings"], "/start/column"), json!([31, 38, 71]));
    assert_eq!((&report["errors"][0]["path"], &report["errors"][0]["line"]), (&json!("bad/main.tf"), &json!(2)));

    let mut text = sandbox.read("main.tf");
    let edits = report["findings"].as_array().unwrap().iter().flat_map(|found| found["edits"].as_array().unwrap());
    for edit in edits.rev() {
        let [start, end] = ["start", "end"].map(|side| edit[side]["byte"].as_u64().unwrap() as usize);
        text.replace_range(start..end, edit["text"].as_str().unwrap());
    }
    sandbox.git_apply(report["changes"][0]["patch"].as_str().unwrap().as_bytes());
    assert!(sandbox.read("main.tf").contains("ami, ebs_block_device[0]"));
    sandbox.tfmod("apply --unsafe").exits(2);
    assert_eq!(text, sandbox.read("main.tf"));
}

#[test]
fn after_a_write_what_is_left_is_placed_in_the_new_file() {
    let report = parsed(sandbox().tfmod("apply --format json"));
    assert_eq!(each(&report["findings"], "/start/column"), json!([31, 36, 69]));
    assert_eq!(report["findings"][1]["edits"], json!([]));
    let log = parsed(sandbox().tfmod("apply --format sarif"));
    assert_eq!(each(&log["runs"][0]["results"], "/locations/0/physicalLocation/region/startColumn"), json!([36, 69]));
}

#[test]
fn sarif_has_results_fixes_and_errors() {
    let run = &parsed(sandbox().tfmod("check --format sarif").exits(2))["runs"][0];
    assert_eq!(
        each(&run["tool"]["driver"]["rules"], "/id"),
        json!(["invalid-ignore-changes", "legacy-ignore-changes"])
    );
    assert_eq!(each(&run["results"], "/level"), json!(["warning", "warning", "error"]));
    let replacements = each(&run["results"], "/fixes/0/artifactChanges/0/replacements/0");
    assert_eq!(each(&replacements, "/insertedContent/text"), json!(["ami", "ebs_block_device", null]));
    let region = json!({ "startLine": 3, "startColumn": 31, "endLine": 3, "endColumn": 36 });
    assert_eq!(replacements[0]["deletedRegion"], region);
    assert_eq!(run["invocations"][0]["executionSuccessful"], false);
}

#[test]
fn github_gets_one_annotation_for_each_finding_and_error() {
    let stdout = sandbox().tfmod("check --format github").exits(2).stdout;
    let commands: Vec<_> = stdout.lines().map(|line| line.split("::").nth(1).unwrap()).collect();
    let expected = [
        "warning file=main.tf,line=3,endLine=3,col=31,endColumn=36,title=tfmod legacy-ignore-changes (safe)",
        "warning file=main.tf,line=3,endLine=3,col=38,endColumn=69,title=tfmod invalid-ignore-changes (unsafe)",
        "error file=main.tf,line=3,endLine=3,col=71,endColumn=87,title=tfmod invalid-ignore-changes (manual)",
        "error file=bad/main.tf,line=2,title=tfmod",
    ];
    assert_eq!(commands, expected);
    assert!(stdout.contains("%0Acost: also hides"));
}

#[test]
fn markdown_has_the_summary_findings_errors_and_diff() {
    let page = sandbox().tfmod("apply --dry-run --format markdown").exits(2).stdout;
    for part in [
        "- Would fix 1 finding in 1 file.\n",
        "| `main.tf:3` | would fix, safe | `legacy-ignore-changes` | `aws_instance.a`: ",
        "<br>cost: also hides",
        "- `bad/main.tf:2`: ",
        "```diff\n--- a/main.tf\n",
    ] {
        assert!(page.contains(part), "{part:?} is not in:\n{page}");
    }
}

#[cfg(unix)]
#[test]
fn hostile_names_and_messages_stay_text() {
    let name = "a,b%0A|`<i>\n::error::\x1b[2J#?.tf";
    let text = QUOTED.replace("\"ami\"", "\"` <b>@team [x](y) {0} %0A\"") + "# ```\n";
    let sandbox = Sandbox::with([(name, text.clone() + QUOTED)]);
    let output = |format: &str| {
        let ran = sandbox.tfmod(&format!("check --format {format}")).exits(1);
        assert!(!ran.stdout.contains('\x1b') && !ran.stderr.contains("\n::"), "{format}");
        ran
    };
    output("human");
    assert_eq!(parsed(output("json"))["findings"][0]["path"], name);

    let result = &parsed(output("sarif"))["runs"][0]["results"][0];
    let uri = "a%2Cb%250A%7C%60%3Ci%3E%0A%3A%3Aerror%3A%3A%1B%5B2J%23%3F.tf";
    assert_eq!(result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"], uri);
    assert!(result["message"]["text"].as_str().unwrap().contains("[x] (y) {{0}}"));

    let annotations = output("github").stdout;
    assert_eq!(annotations.lines().count(), 2);
    assert!(annotations.contains(" file=a%2Cb%250A|`<i>%0A%3A%3Aerror%3A%3A") && annotations.contains("{0} %250A"));

    let page = output("markdown").stdout;
    let (prose, diff) = page.split_once("````diff\n").unwrap();
    assert!(["<b>", "<i>", "@team", "[x](y)", "\n::"].iter().all(|markup| !prose.contains(markup)), "{prose}");
    let mut rows = prose.lines().filter(|line| line.starts_with('|'));
    assert!(rows.all(|row| row.replace("\\|", "").matches('|').count() == 5), "{prose}");
    assert!(diff.ends_with("\n````\n"));
}

#[test]
fn colour_follows_the_environment() {
    let sandbox = sandbox();
    let is_coloured = |variables: &[&str]| {
        let mut command = sandbox.command(TFMOD);
        Ran::of(command.arg("check").envs(variables.iter().map(|name| (name, "1"))), b"").stderr.contains('\x1b')
    };
    assert_eq!([&[][..], &["CLICOLOR_FORCE"], &["CLICOLOR_FORCE", "NO_COLOR"]].map(is_coloured), [false, true, false]);
}

#[test]
fn the_examples_in_the_help_are_accepted() {
    let sandbox = Sandbox::empty();
    for command in ["", "apply", "check", "explain"] {
        let help = sandbox.tfmod(&format!("{command} --help")).exits(0).stdout;
        let examples: Vec<_> = help.lines().filter_map(|line| line.strip_prefix("  tfmod ")).collect();
        assert!(!examples.is_empty(), "{help}");
        for example in examples {
            let arguments = example.split("  ").next().unwrap().split(" > ").next().unwrap();
            let stderr = sandbox.tfmod(arguments).stderr;
            assert!(!stderr.contains("--help") && !stderr.contains("no codemod"), "{arguments}: {stderr}");
        }
    }
}

#[test]
fn there_are_completions_and_man_pages() {
    let sandbox = Sandbox::empty();
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(sandbox.tfmod(&format!("completions {shell}")).exits(0).stdout.contains("files-from"), "{shell}");
    }
    assert!(sandbox.tfmod("man").exits(0).stdout.contains(".TH tfmod 1"));
    sandbox.tfmod("man man1").exits(0);
    let page = sandbox.read("man1/tfmod-apply.1");
    assert!(page.contains(r"\-\-dry\-run") && page.contains(".SH EXAMPLES\n.nf\n  tfmod apply"), "{page}");
}
