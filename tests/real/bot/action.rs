//! action.yml and the example workflows.

use std::path::Path;

use serde_json::Value;

use super::mock::{Mock, TOKEN};
use super::support::*;
use crate::support::{Ran, Sandbox, TFMOD, files_under};
use crate::tools::{installed, program};

const ACTION: &str = include_str!("../../../action.yml");

fn steps() -> Vec<Value> {
    serde_saphyr::from_str::<Value>(ACTION).unwrap()["runs"]["steps"].as_array().unwrap().clone()
}

/// Runs the action's last step as a runner would, with the inputs in `variables`.
fn run_step(mock: &Mock, variables: &[(&str, &str)]) -> Ran {
    let (step, here) = (steps().pop().unwrap(), &mock.sandbox);
    let mut bash = here.command("bash");
    bash.args(["--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"].as_str().unwrap()]);
    bash.envs(step["env"].as_object().unwrap().keys().map(|name| (name, "")));
    bash.env("PATH", format!("{}:{}", Path::new(TFMOD).parent().unwrap().display(), std::env::var("PATH").unwrap()));
    bash.env("GITHUB_API_URL", format!("{}/api/v3", mock.forge.url)).env("no_proxy", "*").env("NO_PROXY", "*");
    bash.env("RUNNER_TEMP", here.path()).env("GITHUB_STEP_SUMMARY", here.path().join("summary"));
    Ran::of(bash.envs([("GITHUB_REPOSITORY", "acme/a"), ("GITHUB_TOKEN", TOKEN)]).envs(variables.iter().copied()), b"")
}

#[test]
fn the_action_and_the_examples_pass_their_linters() {
    let sandbox = Sandbox::with([("tfmod/action.yml", ACTION)]);
    Ran::of(sandbox.command("git").arg("init"), b"").exits(0);
    let examples = files_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/workflows"));
    assert_eq!(examples.len(), 4);
    for (name, bytes) in examples {
        let text = String::from_utf8(bytes).unwrap();
        // actionlint checks the inputs only of an action that it can read.
        sandbox
            .write(format!(".github/workflows/local-{}", name.display()), text.replace("OWNER/tfmod@REF", "./tfmod"));
        sandbox.write(Path::new(".github/workflows").join(name), text);
    }
    Ran::of(&mut sandbox.command(program("actionlint")), b"").exits(0);

    let mut schema = sandbox.command(installed("python/bin/check-jsonschema"));
    Ran::of(schema.args(["--builtin-schema", "vendor.github-actions", "tfmod/action.yml"]), b"").exits(0);
    for script in steps().iter().filter_map(|step| step["run"].as_str()) {
        Ran::of(
            sandbox.command(program("shellcheck")).args(["--shell=bash", "-"]),
            format!("set -e\n{script}").as_bytes(),
        )
        .exits(0);
    }
}

#[test]
fn the_action_annotates() {
    let mock = Mock::start();
    mock.sandbox.write("my infra/main.tf", service(SAFE));
    let ran = run_step(&mock, &[("MODE", "annotate")]).exits(1);
    assert!(ran.stdout.starts_with("::") && ran.stdout.contains("file=my infra/main.tf,line=5"), "{}", ran.stdout);
    run_step(&mock, &[("MODE", "annotate"), ("ARGS", "'my infra'\n--exit-zero")]).exits(0);
    run_step(&mock, &[("MODE", "anotate")]).exits(2);
}

#[test]
fn the_action_guards_a_pull_request() {
    let bucket =
        |name: &str, bucket: &str| format!("resource \"aws_s3_bucket\" \"{name}\" {{ bucket = \"{bucket}\" }}\n");
    let origin = Sandbox::with([("a.tf", bucket("old", "logs")), ("b.tf", bucket("first", "assets"))]);
    let base = origin.commit();
    origin.git("switch --create pull");
    origin.write("a.tf", bucket("new", "logs"));
    origin.commit();
    let head = origin.commit();
    // The base moves on, with a rename that is not the pull request's to answer for.
    origin.git("switch main");
    origin.write("b.tf", bucket("second", "assets"));
    origin.commit();
    origin.git("switch --create merged");
    origin.git("merge --no-edit pull");

    let pull = [("MODE", "moved"), ("PULL_BASE", &*base), ("PULL_HEAD", &*head)];
    let checkout = |flags: &str, can_fetch: bool| {
        let mock = Mock::start();
        mock.sandbox.git("init");
        mock.sandbox.git(&format!("remote add origin 'file://{}'", origin.path().display()));
        mock.sandbox.git(&format!("fetch origin {flags}"));
        mock.sandbox.git("checkout --detach FETCH_HEAD");
        if !can_fetch {
            mock.sandbox.git("remote set-url origin ./absent");
        }
        mock
    };
    for (flags, can_fetch) in [("merged --depth=2", false), ("merged --depth=1", true), ("pull", false)] {
        let annotations = run_step(&checkout(flags, can_fetch), &pull).exits(1).stdout;
        assert!(annotations.starts_with("::warning file=a.tf,line=1"), "{flags}: {annotations}");
        assert_eq!(annotations.lines().count(), 1, "{flags}: {annotations}");
    }
    run_step(&checkout("merged --depth=1", false), &pull).exits(2).says("fetch-depth");
    run_step(&checkout("pull --depth=1", true), &pull).exits(2).says("fetch-depth");

    let on_main = checkout("main", false);
    assert!(run_step(&on_main, &pull).exits(2).stdout.contains("check out the pull request"));
    assert!(run_step(&on_main, &pull[..1]).exits(2).stdout.contains("not a pull request"));
    assert!(run_step(&on_main, &[pull[0], ("SINCE", &base)]).exits(1).stdout.contains("file=b.tf"));
    run_step(&on_main, &[pull[0], ("SINCE", "-x $(echo HEAD)")]).exits(2).says("no revision `-x $(echo HEAD)`");
}

#[test]
fn the_action_runs_a_bulk_edit() {
    let mock = Mock::start();
    let person = mock.add("a", CLEAN);
    person.push("main", &[("versions.tf", "terraform {\n  required_version = \">= 1.3\"\n}\n")]);
    run_step(&mock, &[("MODE", "fix"), ("ARGS", "--draft -- bump terraform '>= 1.9, < 2.0'")]).exits(0);
    run_step(&mock, &[("MODE", "fix"), ("ARGS", r#"-- set aws_ecs_service.web name '"${path.module} app"'"#)]).exits(0);
    let pulls = mock.state().pulls.clone();
    assert_eq!(pulls[0]["title"], "Bump Terraform to >= 1.9, < 2.0");
    let copy = &person.switch(pulls[1]["head"]["ref"].as_str().unwrap()).copy;
    assert!(copy.read("main.tf").contains("name = \"${path.module} app\""));
}

#[test]
fn the_action_opens_pull_requests() {
    let mock = Mock::start();
    mock.add("a", SAFE);
    mock.add("b", SAFE);
    run_step(&mock, &[("MODE", "fix"), ("ARGS", "--title 'Keep $(this) as text'")]).exits(0);
    assert!(matches!(&mock.state().pulls[..], [only] if only["title"] == "Keep $(this) as text"));
    run_step(&mock, &[("MODE", "fix"), ("ORG", "acme"), ("ARGS", "--repo acme/missing")]).exits(2);
    assert!(mock.sandbox.read("summary").ends_with("    3 repositories: 1 opened, 1 unchanged, 1 failed.\n"));
}
