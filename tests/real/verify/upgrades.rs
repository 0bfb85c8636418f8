//! Changes that need another version of a provider. Every run checks that the lock file and `.terraform` are untouched.

use super::project::{Project, null_resource, terraform_data};
use crate::moto::{Moto, provider_at};
use crate::tools::{Terraform, installed};

fn requiring(provider: &str, constraint: &str) -> String {
    format!("terraform {{\n  required_providers {{\n    {provider} = {{ version = \"{constraint}\" }}\n  }}\n}}\n")
}

/// A deployed root with a child, and a codemod for version 4 of the null provider.
fn on_null_3(name: &'static str, constraint: &str) -> Project {
    let root =
        "module \"m\" {\n  source = \"./child\"\n}\ndata \"local_file\" \"other\" {\n  filename = \"up.hcl\"\n}\n";
    let codemod = "codemod \"up\" {\nupgrade \"null\" {\nfrom = 3\nto = 4\n}\nresource \"null_resource\" {\nignore \"triggers\" {}\n}\n}\n";
    let child = requiring("null", constraint) + &null_resource("");
    Project::new(name, &[("main.tf", root), ("child/main.tf", &child), ("up.hcl", codemod)]).applied(&["."])
}

#[test]
fn only_the_outgrown_provider_is_replaced_and_without_its_successor_nothing_is_verified() {
    for name in Terraform::BOTH {
        let mut project = on_null_3(name, "~> 3.0");
        for how in ["validate", "plan"] {
            let ran = project.apply(&format!("-c up.hcl --verify={how}"), &[]).exits(2);
            ran.says("cannot tell: the changes need another version of hashicorp/null").says("`-plugin-dir`");
        }
        // The later `local` is no such provider, so a plan on it would fail.
        let offered = [
            project.mirror("null-3.3.0", "hashicorp/null", "4.0.0"),
            project.mirror("local-2.9.0", "hashicorp/local", "2.9.0"),
            project.mirror("null-3.3.0", "hashicorp/local", "2.10.0"),
        ];
        project.environment.push(("TF_CLI_ARGS_init", offered.join(" ") + " -upgrade -lockfile=readonly"));
        let tried = "the changes were tried on hashicorp/null 4.0.0 in place of 3.3.0\n";
        project.apply("-c up.hcl --verify --dry-run", &[]).exits(0).says(tried).says("valid with the changes");
        project
            .apply("-c up.hcl --verify=plan", &["child/main.tf", "main.tf"])
            .exits(0)
            .says(tried)
            .says("the same plan");
    }
}

#[test]
fn the_new_code_is_judged_by_the_new_provider() {
    let mut project = on_null_3("terraform", "~> 3.0");
    let offered = [("null", "4.0.0"), ("local", "2.9.0")]
        .map(|(name, version)| project.mirror("local-2.9.0", &format!("hashicorp/{name}"), version));
    project.environment.push(("TF_CLI_ARGS_init", offered.join(" ")));
    for (how, objection) in [("validate", "the changes add an error"), ("plan", "fails with the changes")] {
        project.apply(&format!("-c up.hcl --verify={how}"), &[]).exits(2).says(objection);
    }
}

#[test]
fn an_ignored_lock_file_alone_may_hold_the_old_version() {
    let project = on_null_3("terraform", ">= 1.0");
    project.sandbox.write("child/main.tf", null_resource(""));
    project.sandbox.write(".git/HEAD", "ref: refs/heads/main\n");
    project.sandbox.write(".gitignore", ".terraform*\n");
    project.apply("-c up.hcl --verify", &[]).exits(2).says("cannot tell: the changes need");
}

#[test]
fn what_only_the_new_aws_provider_plans_is_named() {
    let moto = Moto::start();
    let code = [
        requiring("aws", "~> 5.0"),
        provider_at(&moto.url),
        "data \"aws_region\" \"here\" {}\n".to_owned(),
        terraform_data("same", "input = data.aws_region.here.name"),
        "resource \"aws_sns_topic\" \"a\" {}\n".to_owned(),
        terraform_data("gains", "input = contains(keys(aws_sns_topic.a), \"region\")"),
    ];
    let mut project = Project::new("terraform", &[("main.tf", &code.concat())]);
    let plugins = |release| format!("'-plugin-dir={}'", installed(release).join("plugins").display());
    project.environment.extend([("HTTPS_PROXY", moto.url.clone()), ("TF_CLI_ARGS_plan", "-refresh=false".into())]);
    project.terraform(".", &format!("init {}", plugins("aws-5.100.0")));
    project.terraform(".", "apply -auto-approve");
    project.environment.push(("TF_CLI_ARGS_init", plugins("aws-6.46.0")));
    let ran = project.apply("-c aws-6 --verify=plan", &[]).exits(2).says("hashicorp/aws 6.46.0 in place of 5.100.0");
    let ran = ran.says("the changes would update terraform_data.gains");
    assert!(!ran.stderr.contains("terraform_data.same"), "{}", ran.stderr);
}
