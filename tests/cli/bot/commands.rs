//! Bulk edits as campaigns.

use serde_json::json;

use super::mock::{Mock, Reply, merge};
use super::support::*;

const BUMP: &str = "-- bump module acme/vpc/aws";

fn call(version: &str) -> String {
    format!("module \"vpc\" {{\n  source  = \"acme/vpc/aws\"\n  version = \"{version}\"\n}}\n")
}

/// The repository `a` calls the module, and `b` does not.
fn fleet() -> (Mock, Person) {
    let mock = Mock::start();
    let person = mock.create("a", json!({}));
    let unit = "terraform {\n  source = \"tfr:///acme/vpc/aws?version=5.1.0\"\n}\n";
    person.push("main", &[("main.tf", &call("5.1.0")), ("live/terragrunt.hcl", unit)]);
    mock.add("b", SAFE);
    (mock, person)
}

fn branch(mock: &Mock, index: usize) -> String {
    mock.state().pulls[index]["head"]["ref"].as_str().unwrap().to_owned()
}

fn states(mock: &Mock) -> Vec<String> {
    mock.state().pulls.iter().map(|pull| pull["state"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn a_command_is_a_campaign_that_says_what_it_does() {
    let (mock, person) = fleet();
    assert_eq!(summary(&mock.run(&format!("{BUMP} 5.2.0")).exits(0)), "a=opened b=clean");
    assert_eq!(mock.state().pulls[0]["title"], "Bump module acme/vpc/aws to 5.2.0");
    // Another name would open every pull request again, declined ones too.
    assert_eq!(branch(&mock, 0), "tfmod/bump-module-acme-vpc-aws-ca1bfde9/5.2.0");
    assert!(mock.body(0).contains("This runs `tfmod bump module acme/vpc/aws 5.2.0`, which changes 2 files."));
    let copy = &person.switch(&branch(&mock, 0)).copy;
    assert!(copy.read("main.tf") == call("5.2.0") && copy.read("live/terragrunt.hcl").contains("version=5.2.0"));
    assert_eq!(summary(&mock.run(&format!("{BUMP} 5.2.0")).exits(0)), "a=unchanged b=clean");
    assert_eq!(mock.writes(), [""; 0]);
}

#[test]
fn each_command_has_its_own_pull_request() {
    let mock = Mock::start();
    mock.add("a", CLEAN);
    let commands = [
        "set aws_ecs_service.web name '\"a b\"'",
        "set aws_ecs_service.web name '\"a-b\"'",
        "unset aws_ecs_service.web lifecycle",
        "remove aws_ecs_service.web --forget",
        "rename aws_ecs_service.web app --all",
        "replace '\"web\"' '\"app\"'",
    ];
    for command in commands {
        assert_eq!(summary(&mock.run(&format!("--unsafe -- {command}")).exits(0)), "a=opened", "{command}");
    }
    // The order of the words changes only the pull request's text.
    assert_eq!(summary(&mock.run("--unsafe -- remove --forget aws_ecs_service.web")), "a=updated");
    assert_eq!(states(&mock), commands.map(|_| "open"));
}

#[test]
fn a_later_bump_supersedes_an_earlier_one() {
    let (mock, person) = fleet();
    mock.run(&format!("{BUMP} 5.2.0")).exits(0);
    assert!(mock.run(&format!("--dry-run {BUMP} 5.10.0")).stdout.contains("supersedes #1"));
    assert_eq!(mock.writes(), [""; 0]);
    // A run that stops between opening and closing is finished by the next.
    mock.answer("PATCH /api/v3/repos/acme/a/pulls/1", 1, Reply::error(403, "Resource not accessible"));
    mock.run(&format!("{BUMP} 5.10.0")).exits(2);
    assert_eq!(summary(&mock.run(&format!("{BUMP} 5.10.0")).exits(0)), "a=updated b=clean");
    assert_eq!(states(&mock), ["closed", "open"]);
    assert!(mock.body(0).contains("#2 supersedes it") && person.tip(&branch(&mock, 0)).is_none());

    assert_eq!(summary(&mock.run(&format!("{BUMP} 5.2.0")).exits(0)), "a=skipped b=clean");
    assert_eq!(mock.writes(), [""; 0]);

    person.push("main", &[("main.tf", &call("5.11.0")), ("live/terragrunt.hcl", "")]);
    assert_eq!(summary(&mock.run(&format!("{BUMP} 5.11.0")).exits(0)), "a=closed b=clean");
    assert_eq!(states(&mock), ["closed", "closed"]);
}

#[test]
fn a_later_bump_is_not_declined_and_closes_nobodys_work() {
    let (mock, person) = fleet();
    mock.run(&format!("{BUMP} 5.2.0")).exits(0);
    merge(&mut mock.state().pulls[0], &json!({ "state": "closed" }));
    assert_eq!(summary(&mock.run(&format!("{BUMP} 5.2.0"))), "a=declined b=clean");
    assert_eq!(summary(&mock.run(&format!("{BUMP} 5.3.0"))), "a=opened b=clean");
    person.switch(&branch(&mock, 1)).push(&branch(&mock, 1), &[("mine.txt", "mine")]);
    assert_eq!(summary(&mock.run(&format!("{BUMP} 5.4.0"))), "a=opened b=clean");
    assert_eq!(states(&mock), ["closed", "open", "open"]);
}

#[test]
fn a_bump_that_is_held_back_supersedes_nothing() {
    let mock = Mock::start();
    mock.create("a", json!({})).push("main", &[("main.tf", "provider \"aws\" {\n  version = \"~> 5.1\"\n}\n")]);
    assert_eq!(summary(&mock.run("-- bump provider aws 5.30")), "a=opened");
    assert!(mock.body(0).contains("terraform init -upgrade"));
    assert_eq!(summary(&mock.run("-- bump provider aws 6.0")), "a=findings_only");
    assert_eq!(states(&mock), ["open"]);
}

#[test]
fn no_match_in_the_whole_fleet_is_an_error() {
    let (mock, _) = fleet();
    let ran = mock.run("-- bump module acme/vcp/aws 5.2.0").exits(2).says("did you mean `acme/vpc/aws`?");
    assert_eq!(summary(&ran), "a=clean b=clean");
    mock.run("--shard 1/1 -- bump module acme/vcp/aws 5.2.0").exits(0).says("nothing in this shard: no module call");
}

#[test]
fn a_mistake_in_the_command_is_found_before_any_request() {
    let mock = Mock::start();
    for (arguments, said) in [
        ("-- bump terraform 1.9 envs/prod", "takes no path"),
        ("-- bump terraform 1.9 --dry-run", "`--dry-run` is an option of the bot, so put it before `--`"),
        ("-- bump terraform 1.9 --verify", "cannot take `--verify`"),
        ("-- bump terraform 1.9 -i", "cannot take `--interactive`"),
        ("-- bump terraform latest", "`latest` is neither a version"),
        ("-- bump terraform", "<VERSION>"),
        ("-- rename var.a b", "needs `--all`"),
        ("-- apply", "unrecognized subcommand"),
        ("-c aws-6 -- bump terraform 1.9", "cannot be used with"),
    ] {
        mock.run(arguments).exits(2).says(said);
        assert_eq!(mock.requests(""), 0, "{arguments}");
    }
}
