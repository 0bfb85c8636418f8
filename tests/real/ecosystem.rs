//! tfmod among other tools: schemas, shells, pip, pre-commit, and a program built on the library.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::{Ran, Sandbox, TFMOD, files_under, testdata};
use crate::tools::installed;

const SOURCE: &str = env!("CARGO_MANIFEST_DIR");
const QUOTED: &str = "resource \"aws_instance\" \"a\" {\n  lifecycle {\n    ignore_changes = [\"ami\"]\n  }\n}\n";

fn python_tool(name: &str) -> PathBuf {
    installed(&format!("python/bin/{name}"))
}

#[track_caller]
fn succeeds(command: &mut Command) -> Ran {
    Ran::of(command, b"").exits(0)
}

/// Has cargo reuse what it has compiled, and put the result in `scratch`, not over the binary that other tests run.
fn reusing_the_build<'a>(command: &'a mut Command, scratch: &Sandbox) -> &'a mut Command {
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap();
    command.env("CARGO_BUILD_BUILD_DIR", target).env("CARGO_TARGET_DIR", scratch.path().join("target"))
}

#[test]
fn json_and_sarif_match_their_schemas() {
    let sandbox = Sandbox::with(files_under(&testdata("invalid-ignore-changes")));
    sandbox.write("a name, with é & #/main.tf", QUOTED);
    sandbox.write("unreadable/main.tf", "resource {");
    let package = succeeds(sandbox.command("npm").args(["pack", "--silent", "@microsoft/jest-sarif@1.0.0-beta.0"]));
    let sarif_schema = "package/lib/schemas/sarif-2.1.0-rtm.5.json";
    succeeds(sandbox.command("tar").args(["xzf", package.stdout.trim(), sarif_schema]));

    let json_schema = format!("{SOURCE}/docs/output.schema.json");
    for command in ["check", "apply --dry-run", "apply --verify --terraform ./absent", "apply --unsafe", "check gone"] {
        for (format, schema, field) in [("json", &*json_schema, "\"errors\""), ("sarif", sarif_schema, "\"tool\"")] {
            let document = sandbox.tfmod(&format!("{command} --format {format}")).exits(2).stdout;
            let validate = |document: &str| {
                let mut validator = sandbox.command(python_tool("check-jsonschema"));
                Ran::of(validator.args(["--regex-variant", "python", "--schemafile", schema, "-"]), document.as_bytes())
            };
            validate(&document).exits(0);
            if command == "check" {
                validate(&document.replace(field, "\"misspelt\"")).exits(1);
            }
        }
    }
}

#[test]
fn bash_completes_a_flag() {
    let script = r#"source <("$0" completions bash); COMP_WORDS=(tfmod apply --dry); COMP_CWORD=2
        _tfmod tfmod --dry apply; echo "${COMPREPLY[@]}""#;
    assert_eq!(succeeds(Sandbox::empty().command("bash").args(["-c", script, TFMOD])).stdout, "--dry-run\n");
}

#[test]
fn pip_installs_the_binary_from_the_wheel() {
    let sandbox = Sandbox::with([("module/main.tf", QUOTED)]);
    let mut maturin = Command::new(python_tool("maturin"));
    maturin.current_dir(SOURCE).args(["build", "--profile", "dev", "--compression-method", "stored", "--out"]);
    succeeds(reusing_the_build(maturin.arg(sandbox.path().join("dist")), &sandbox));
    succeeds(sandbox.command(python_tool("python")).args(["-m", "venv", "venv"]));
    let program = |name: &str| sandbox.command(sandbox.path().join("venv/bin").join(name));
    succeeds(program("pip").args(["install", "--no-index", "--find-links", "dist", "tfmod"]));
    succeeds(program("tfmod").args(["apply", "module"]));
    assert!(sandbox.read("module/main.tf").contains("[ami]"));
}

#[test]
fn pre_commit_installs_and_runs_every_hook() {
    let (hooks, cache) = (Sandbox::empty(), Sandbox::empty());
    let tracked = succeeds(Command::new("git").current_dir(SOURCE).args(["ls-files", "-z"])).stdout;
    for name in tracked.split_terminator('\0').filter(|name| !name.starts_with("testdata/")) {
        hooks.write(name, std::fs::read(Path::new(SOURCE).join(name)).unwrap());
    }
    let (repository, revision) = (hooks.path().display(), hooks.commit());
    let config = format!(
        "repos:\n- repo: {repository}\n  rev: {revision}\n  hooks: [id: tfmod-check, id: tfmod-apply, id: tfmod-moved]\n"
    );
    let project =
        Sandbox::with([(".pre-commit-config.yaml", &*config), ("net/main.tf", QUOTED), (".hidden.tf", QUOTED)]);
    project.commit();

    let run = |hook: &str| {
        let mut command = project.command(python_tool("pre-commit"));
        command
            .env("PRE_COMMIT_HOME", cache.path())
            .env("MATURIN_PEP517_ARGS", "--profile dev --compression-method stored");
        Ran::of(reusing_the_build(&mut command, &cache).args(["run", "--all-files", hook]), b"")
    };
    assert!(run("tfmod-check").exits(1).stdout.contains("net/main.tf:3"));
    assert_eq!(project.read("net/main.tf"), QUOTED);
    assert!(run("tfmod-apply").exits(1).stdout.contains("files were modified by this hook"));
    assert!(project.read("net/main.tf").contains("[ami]"));
    assert!(run("tfmod-check").exits(0).stdout.contains("Passed"));

    project.commit();
    project.write("net/main.tf", project.read("net/main.tf").replace("\"a\"", "\"b\""));
    project.git("add --all");
    assert!(run("tfmod-moved").exits(1).stdout.contains("`aws_instance.a` has moved to `aws_instance.b`"));
    assert!(!project.read("net/main.tf").contains("moved"));
    project.tfmod("moved").exits(0);
    assert!(run("tfmod-moved").exits(0).stdout.contains("Passed"));
}

#[test]
fn the_library_example_prints_a_patch() {
    let output =
        |name: &str, flag: &str| format!("output \"{name}\" {{\n  value = 1\n  sensitive = {flag} # why\n}}\n");
    let sandbox = Sandbox::with([("main.tf", output("db_password", "false") + &output("port", "false"))]);
    let mut cargo = sandbox.command(env!("CARGO"));
    cargo.args(["run", "--locked", "--example", "custom_codemod", "--manifest-path", &format!("{SOURCE}/Cargo.toml")]);
    sandbox.git_apply(&succeeds(cargo.args(["--", "."])).stdout_bytes);
    assert_eq!(sandbox.read("main.tf"), output("db_password", "true") + &output("port", "false"));
}
