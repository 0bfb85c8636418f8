//! HCP Terraform and the `remote` backend, with the real programs and a stand-in for the service.

use std::path::Path;

use super::plans::with_action;
use super::project::{Project, SECRET, terraform_data};
use super::remote_server::RemoteServer;

const BACKENDS: [&str; 2] = ["cloud", "backend \"remote\""];

fn connected(name: &'static str, backend: &str, main_tf: &str) -> (Project, RemoteServer) {
    connected_in("", name, backend, main_tf)
}

fn connected_in(dir: &'static str, name: &'static str, backend: &str, main_tf: &str) -> (Project, RemoteServer) {
    let server = RemoteServer::start(main_tf, dir);
    let settings = "hostname = \"localhost\"\norganization = \"acme\"\nworkspaces {\nname = \"prod\"\n}";
    let backend = format!("terraform {{\n{backend} {{\n{settings}\n}}\n}}\n");
    let mut project = Project::new(name, &[]);
    project.sandbox.write(Path::new(dir).join("main.tf"), main_tf);
    project.sandbox.write(Path::new(dir).join("backend.tf"), backend);
    project.environment.push(("TF_CLI_CONFIG_FILE", server.cli_configuration()));
    // Even this must not make a run that can be applied.
    project.environment.push(("TF_CLI_ARGS_plan", "-out=saved".into()));
    (project.init(&[dir]), server)
}

#[test]
fn a_remote_plan_is_speculative() {
    for (name, backend) in ["terraform", "tofu"].into_iter().flat_map(|name| BACKENDS.map(|backend| (name, backend))) {
        let (project, server) = connected(name, backend, &terraform_data("a", "triggers_replace = 1"));
        let ran =
            project.tfmod(&format!("rename terraform_data.a b --verify=plan -n --terraform {name}"), &[]).exits(0);
        ran.says("terraform_data.a moves to terraform_data.b").says("the plans were speculative");
        let ran = project.plan_with_result(&terraform_data("a", "triggers_replace = 2"), "--unsafe");
        ran.exits(2).says("the changes would replace terraform_data.a");
        assert_eq!(server.runs(), [false; 4]);
    }
}

#[test]
fn a_printed_plan_is_judged_as_a_saved_one_is() {
    let output = |value| format!("output \"o\" {{\n  value = {value}\n}}\n");
    let (project, _server) = connected("terraform", "cloud", &(with_action(1, None) + &output(1)));
    let importing = terraform_data("b", "") + "import {\n  to = terraform_data.b\n  id = \"one\"\n}\n";
    // An update and an import are pending.
    let pending = with_action(2, None) + &importing + &output(1);
    project.sandbox.write("main.tf", &pending);
    project.plan_with_result(&pending, "").exits(0).says("the same plan before and after: 0 to create, 1 to update");
    for (result, objection) in [
        (pending.replace("input = 2", "input = 3"), "would alter input of terraform_data.a"),
        (pending.replace("\"one\"", "\"two\""), "would alter the import of terraform_data.b"),
        (pending.replace("value = 1", "value = 2"), "would alter output.o"),
        (with_action(2, Some("true")) + &importing + &output(1), "would invoke action.local_command.x"),
        (importing.clone() + &output(1), "would destroy terraform_data.a"),
        (pending.replace("input = 2", "input = [][0]"), "fails with the changes: Invalid index at main.tf:"),
    ] {
        project.plan_with_result(&result, "").exits(2).says(objection);
    }
}

#[test]
fn variable_files_go_to_the_backend_that_takes_them() {
    let main = "variable \"size\" {\n  default = 1\n}\n".to_owned() + &terraform_data("a", "input = var.size");
    for (backend, outcome) in BACKENDS.into_iter().zip(["1 to update", "the remote backend takes no variable files"]) {
        let (project, server) = connected("terraform", backend, &main);
        project.sandbox.write("prod.vars", format!("size = \"{SECRET}\"\n"));
        project.plan_with_result(&main, "--var-file prod.vars").exits(0).says(outcome);
        assert_eq!(server.runs(), [false; 2]);
    }
}

#[test]
fn an_upload_holds_what_the_users_own_would() {
    let (project, server) = connected_in("infra/prod", "terraform", "cloud", &terraform_data("a", ""));
    for name in ["infra/tfmod.hcl", ".git/config", "keys/private", "scripts/run"] {
        project.sandbox.write(name, "");
    }
    project.sandbox.write(".terraformignore", "keys/\n");
    project.tfmod("rename terraform_data.a b infra/prod --verify=plan --dry-run", &[]).exits(0);
    let uploaded = server.uploaded();
    assert!(uploaded.contains("scripts/run"), "{uploaded}");
    assert!(["private", "config", "tfstate"].iter().all(|name| !uploaded.contains(name)), "{uploaded}");
}
