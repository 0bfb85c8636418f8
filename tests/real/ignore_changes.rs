//! The `ignore_changes` codemods against real Terraform and OpenTofu with real providers.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;
use tfmod::workspace::{Options, Workspace};

use crate::support::{Ran, Sandbox, files_under, testdata};
use crate::tools::{Terraform, changes};

const CODEMODS: [&str; 3] = ["legacy-ignore-changes", "invalid-ignore-changes", "expand-ignore-changes"];

/// Cases with nothing left to fix by hand that Terraform still cannot load as a child module, and why.
const NOT_VALIDATED: [(&str, &str); 6] = [
    ("pinned-to-0-11", "it rules out this Terraform"),
    ("splat-no-schema-count", "its provider is not installed"),
    ("splat-no-schema-dynamic", "its provider is not installed"),
    ("string-key-no-schema", "its provider is not installed"),
    ("unchecked", "its providers are made up"),
    ("bare-string", "it needs an input"),
];

/// Every fixture of the three codemods, each in a folder of its own.
fn fixtures() -> (Sandbox, Vec<String>) {
    let all = files_under(&testdata("")).into_iter();
    let files: BTreeMap<_, _> = all.filter(|(path, _)| CODEMODS.iter().any(|name| path.starts_with(name))).collect();
    let snapshots = files.keys().filter(|path| path.ends_with("expected.snap"));
    let cases = snapshots.map(|path| path.parent().unwrap().to_str().unwrap().to_owned()).collect();
    (Sandbox::with(files), cases)
}

fn summaries(diagnostics: &[Value]) -> Vec<String> {
    let line = |found: &Value| {
        let range = &found["range"];
        format!("{}:{}: {} {}", range["filename"], range["start"]["line"], found["summary"], found["detail"])
    };
    diagnostics.iter().map(line).collect()
}

#[test]
fn rewritten_fixtures_validate_with_no_warning() {
    let (sandbox, mut cases) = fixtures();
    cases.retain(|case| NOT_VALIDATED.iter().all(|(name, _)| !case.ends_with(name)));
    cases.retain(|case| sandbox.tfmod(&format!("apply --unsafe {case}")).code == 0);
    assert!(cases.len() >= 35, "{cases:?}");
    let call = |(index, case): (usize, &String)| {
        let root = if sandbox.path().join(case).join("live").exists() { "/live" } else { "" };
        format!("module \"case_{index}\" {{\n  source = \"./{case}{root}\"\n}}\n")
    };
    sandbox.write("main.tf", cases.iter().enumerate().map(call).collect::<String>());
    for name in Terraform::BOTH {
        _ = fs::remove_file(sandbox.path().join(".terraform.lock.hcl"));
        let providers = ["aws-6.46.0", "azurerm-4.74.0", "google-7.33.0", "kubernetes-2.38.0"];
        let found = summaries(&Terraform::init(name, &sandbox, &providers).diagnostics());
        assert!(found.is_empty(), "{name}:\n{}", found.join("\n"));
    }
}

#[test]
fn the_rewrite_fits_the_provider_version_that_is_allowed() {
    let sandbox = Sandbox::with(files_under(&testdata("invalid-ignore-changes/versions/constrained-to-3")));
    sandbox.tfmod("apply --unsafe").exits(0);
    assert_eq!(summaries(&Terraform::init("terraform", &sandbox, &["aws-3.74.1"]).diagnostics()), [""; 0]);
}

#[test]
fn rewritten_fixtures_stay_formatted() {
    let (sandbox, _) = fixtures();
    let before = sandbox.files();
    sandbox.tfmod("apply --unsafe").exits(1);
    let fmt =
        |text: &[u8]| Ran::of(Terraform { name: "terraform", sandbox: &sandbox }.command().args(["fmt", "-"]), text);
    let changed: Vec<_> = sandbox.files().into_iter().filter(|(path, after)| before[path] != *after).collect();
    assert!(changed.len() >= 40);
    for (path, after) in changed {
        let (original, formatted) = (fmt(&before[&path]), fmt(&after).exits(0));
        // A file that `fmt` could not read before has to come out formatted too.
        if original.code != 0 || original.stdout_bytes == before[&path] {
            assert_eq!(formatted.stdout, String::from_utf8(after).unwrap(), "{}", path.display());
        }
    }
}

#[test]
fn repaired_paths_into_a_value_of_any_type_ignore_just_their_key() {
    for name in Terraform::BOTH {
        let sandbox = Sandbox::with(files_under(&testdata("invalid-ignore-changes/any-type")));
        let terraform = Terraform::init(name, &sandbox, &[]);
        terraform.run("apply -auto-approve").exits(0);
        sandbox.tfmod("apply --unsafe").exits(0);
        assert_eq!(changes(&terraform.plan("-var ignored=new -var 'labels={extra={team=\"a\"}}'")), [""; 0]);
        assert_eq!(changes(&terraform.plan("-var watched=new")).len(), 8);
    }
}

#[test]
fn an_ignored_trigger_stays_ignored_in_terraform_data() {
    let code = "variable \"token\" { default = \"old\" }\nvariable \"script\" { default = \"old\" }\n\
        resource \"null_resource\" \"a\" {\n  triggers = { token = var.token, script = var.script }\n  \
        lifecycle { ignore_changes = [triggers[\"token\"]] }\n}\n";
    let sandbox = Sandbox::with([("main.tf", code)]);
    let terraform = Terraform::init("terraform", &sandbox, &["null-3.3.0"]);
    terraform.run("apply -auto-approve").exits(0);
    sandbox.tfmod("apply -c terraform-data").exits(0);
    assert_eq!(changes(&terraform.plan("-var token=new")), [""; 0]);
    assert_eq!(changes(&terraform.plan("-var script=new")), ["terraform_data.a: delete,create"]);
}

/// What `validate` can tell apart. Whether an accepted entry has an effect shows only in a plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Verdict {
    Accepted,
    Redundant,
    Rejected,
}

fn resource_with(index: usize, spelling: &str) -> String {
    let (type_name, body) = match spelling.contains("block_device_mappings") {
        true => ("aws_launch_template", "block_device_mappings {}\nblock_device_mappings {}"),
        false => ("aws_instance", "ami = \"ami-1\"\ninstance_type = \"t3.micro\""),
    };
    let spelling = spelling.replace(".this.", &format!(".r{index}."));
    format!("resource \"{type_name}\" \"r{index}\" {{\n{body}\nlifecycle {{\nignore_changes = {spelling}\n}}\n}}\n")
}

/// The worst that the findings in each file say Terraform does.
fn claimed(sandbox: &Sandbox) -> BTreeMap<PathBuf, Verdict> {
    let workspace = Workspace::open(&Options { paths: vec![sandbox.path().into()], ..Options::default() });
    let plan = workspace.plan(&|_| false, &|| ());
    assert!(plan.problems.is_empty());
    let mut verdicts = BTreeMap::new();
    for finding in plan.findings().map(|reported| &reported.finding) {
        let verdict = match finding.today.as_deref().unwrap() {
            today if today.contains("rejects") => Verdict::Rejected,
            today if today.contains("redundant") => Verdict::Redundant,
            _ => Verdict::Accepted,
        };
        let worst = verdicts.entry(finding.location.file.path.file_name().unwrap().into()).or_insert(verdict);
        *worst = verdict.max(*worst);
    }
    verdicts
}

/// An error at one stage hides those of later stages, so rejected files are removed until none is left.
fn observed(sandbox: &Sandbox) -> BTreeMap<PathBuf, Verdict> {
    let mut verdicts = BTreeMap::new();
    loop {
        let diagnostics = Terraform { name: "terraform", sandbox }.diagnostics();
        let file = |found: &Value| PathBuf::from(found["range"]["filename"].as_str().unwrap());
        let rejected: Vec<_> = diagnostics.iter().filter(|found| found["severity"] == "error").map(file).collect();
        if rejected.is_empty() {
            let redundant = diagnostics.iter().filter(|found| found["summary"] == "Redundant ignore_changes element");
            verdicts.extend(redundant.map(|found| (file(found), Verdict::Redundant)));
            return verdicts;
        }
        for file in rejected {
            if verdicts.insert(file.clone(), Verdict::Rejected).is_none() {
                fs::remove_file(sandbox.path().join(file)).unwrap();
            }
        }
    }
}

#[test]
fn findings_say_what_validate_does_with_each_spelling() {
    let spellings = fs::read_to_string(testdata("invalid-ignore-changes/spellings.txt")).unwrap();
    let sandbox = Sandbox::with([("main.tf", "provider \"aws\" {}\n")]);
    Terraform::init("terraform", &sandbox, &["aws-6.46.0"]);
    for (index, spelling) in spellings.lines().enumerate() {
        sandbox.write(format!("{index}.tf"), resource_with(index, spelling));
    }
    let (claimed, observed) = (claimed(&sandbox), observed(&sandbox));
    let disagreement = |(index, spelling)| {
        let of = |verdicts: &BTreeMap<PathBuf, _>| {
            *verdicts.get(Path::new(&format!("{index}.tf"))).unwrap_or(&Verdict::Accepted)
        };
        (of(&claimed) != of(&observed)).then(|| format!("{spelling}: {:?}, not {:?}", of(&observed), of(&claimed)))
    };
    let wrong: Vec<_> = spellings.lines().enumerate().filter_map(disagreement).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
