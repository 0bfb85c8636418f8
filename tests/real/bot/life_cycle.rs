//! Everything that can happen to a pull request. Each part has its own repository on one server.

use std::io::Read;
use std::process::Stdio;

use serde_json::json;

use super::gitea::{Gitea, eventually};
use super::support::*;
use crate::support::Sandbox;

struct Repository<'a> {
    gitea: &'a Gitea,
    name: &'a str,
    person: Person,
}

impl<'a> Repository<'a> {
    fn with_pull_request(gitea: &'a Gitea, name: &'a str) -> Self {
        let repository = Self { gitea, name, person: gitea.add(name, SAFE) };
        repository.becomes("opened");
        repository
    }

    /// Runs the bot, and gives the number of its writes.
    #[track_caller]
    fn becomes(&self, status: &str) -> usize {
        let run = self.gitea.run(&format!("--repo acme/{}", self.name));
        assert_eq!(statuses(&run.ran)[self.name], status, "{}", run.ran.stdout);
        run.writes().len()
    }

    #[track_caller]
    fn stays(&self, status: &str) {
        assert_eq!(self.becomes(status), 0, "{} was written to", self.name);
    }

    fn set_main(&self, entries: &str) {
        self.person.switch("main").push("main", &[("main.tf", &service(entries))]);
    }

    fn set_state(&self, state: &str) {
        self.gitea.call("PATCH", &format!("/repos/acme/{}/pulls/1", self.name), json!({ "state": state }));
    }

    fn states(&self) -> Vec<String> {
        self.gitea.pulls(self.name).iter().map(|pull| pull["state"].as_str().unwrap().to_owned()).collect()
    }
}

#[test]
fn a_pull_requests_whole_life_on_gitea() {
    let gitea = Gitea::start();
    first_run_rerun_and_base_moved(&gitea);
    a_persons_commit(&gitea);
    closed(&gitea);
    merged(&gitea);
    diff_gone(&gitea);
    killed_between_push_and_pull_request(&gitea);
}

fn first_run_rerun_and_base_moved(gitea: &Gitea) {
    let repository = Repository { gitea, name: "moved", person: gitea.add("moved", SAFE) };
    let person = &repository.person;
    gitea.call("POST", "/repos/acme/moved/labels", json!({ "name": "terraform", "color": "#7b42bc" }));
    assert_eq!(gitea.run("--repo acme/moved --dry-run").writes(), [""; 0]);
    assert_eq!(summary(&gitea.run("--repo acme/moved --label terraform").ran), "moved=opened");
    let pull = &gitea.pulls("moved")[0];
    assert_eq!(
        json!([pull["head"]["ref"], pull["base"]["ref"], pull["labels"][0]["name"]]),
        json!([BRANCH, "main", "terraform"])
    );
    assert_eq!(person.switch(BRANCH).copy.read("main.tf"), service(CLEAN));
    repository.stays("unchanged");

    person.switch("main").push("main", &[("db/main.tf", &service(SAFE))]);
    assert_eq!(repository.becomes("updated"), 2);
    assert_eq!(person.switch(BRANCH).git(&["rev-parse", "HEAD~"]).trim(), person.tip("main").unwrap());
    assert_eq!(person.copy.read("db/main.tf"), service(CLEAN));
    assert!(gitea.pulls("moved")[0]["body"].as_str().unwrap().contains("db/main.tf"));
    repository.stays("unchanged");
}

fn a_persons_commit(gitea: &Gitea) {
    let repository = Repository::with_pull_request(gitea, "shared");
    repository.person.switch(BRANCH).push(BRANCH, &[("notes.md", "mine")]);
    for entries in ["\"desired_count\", \"name\"", CLEAN] {
        repository.set_main(entries);
        repository.stays("left_to_its_owner");
    }
    assert_eq!(repository.states(), ["open"]);
}

fn closed(gitea: &Gitea) {
    let repository = Repository::with_pull_request(gitea, "closed");
    repository.set_state("closed");
    repository.stays("declined");
    repository.set_state("open");
    repository.stays("unchanged");
    repository.set_state("closed");
    repository.person.delete(BRANCH);
    repository.set_main("\"name\"");
    repository.stays("declined");
}

fn merged(gitea: &Gitea) {
    let repository = Repository::with_pull_request(gitea, "merged");
    eventually(|| gitea.try_call("POST", "/repos/acme/merged/pulls/1/merge", json!({ "Do": "squash" })).is_ok());
    repository.stays("clean");
    repository.set_main("\"name\"");
    repository.becomes("opened");
    assert_eq!(repository.states(), ["closed", "open"]);
}

fn diff_gone(gitea: &Gitea) {
    let repository = Repository::with_pull_request(gitea, "gone");
    repository.set_main(CLEAN);
    repository.becomes("closed");
    assert_eq!((repository.states(), repository.person.tip(BRANCH)), (vec!["closed".to_owned()], None));
    repository.stays("clean");
    repository.set_main(SAFE);
    repository.becomes("opened");
}

/// After one pull request, a long pause between writes holds the run just after its next push.
fn killed_between_push_and_pull_request(gitea: &Gitea) {
    gitea.add("killed-1", SAFE);
    let repository = Repository { gitea, name: "killed-2", person: gitea.add("killed-2", SAFE) };
    let sandbox = Sandbox::empty();
    let mut command = gitea.command(&sandbox, "--org acme --name 'killed-*' --write-interval 600");
    let mut bot = command.stderr(Stdio::piped()).spawn().unwrap();
    eventually(|| gitea.try_call("GET", &format!("/repos/acme/killed-2/branches/{BRANCH}"), json!(null)).is_ok());
    bot.kill().unwrap();
    bot.wait().unwrap();
    let mut progress = String::new();
    bot.stderr.unwrap().read_to_string(&mut progress).unwrap();
    assert_eq!((progress.as_str(), repository.states().len()), ("acme/killed-1: opened\n", 0));

    assert_eq!(repository.becomes("opened"), 1, "the branch is used as it is");
    repository.stays("unchanged");
}
