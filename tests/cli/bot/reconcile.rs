//! The rules that need a pull request to be in an unusual state, or something to happen during a run.

use serde_json::json;

use super::mock::{Mock, Reply, merge};
use super::support::*;

fn with_open_pull_request() -> (Mock, Person) {
    let mock = Mock::start();
    let person = mock.add("a", SAFE);
    assert_eq!(summary(&mock.run("").exits(0)), "a=opened");
    (mock, person)
}

#[test]
fn a_commit_that_a_person_amended_reworded_or_rebased_is_theirs() {
    let (mock, person) = with_open_pull_request();
    let original = person.tip(BRANCH).unwrap();
    person.switch("main").push("main", &[("README.md", "moved")]);
    person.switch(BRANCH);
    let changes: [&[&str]; 3] = [
        &["commit", "--amend", "--no-edit"],
        &["commit", "--amend", "-m", "Better words"],
        &["rebase", &person.tip("main").unwrap()],
    ];
    for change in changes {
        person.git(&["checkout", "--detach", &original]);
        person.git(change);
        person.force_push(BRANCH);
        assert_eq!(summary(&mock.run("").exits(0)), "a=left_to_its_owner", "{change:?}");
        assert_eq!(mock.writes(), [""; 0]);
    }
}

#[test]
fn a_commit_that_arrives_during_the_run_is_not_overwritten() {
    let (mock, person) = with_open_pull_request();
    person.switch("main").push("main", &[("README.md", "moved")]);
    let person = std::sync::Arc::new(person);
    let late = person.clone();
    mock.on("GET /api/v3/repos/acme/a/pulls", 1, move |_, usual| {
        late.switch(BRANCH).push(BRANCH, &[("mine.txt", "mine")]);
        usual()
    });
    assert!(mock.run("").exits(2).stdout.contains("someone pushed to tfmod/fixes"));
    assert_eq!(person.switch(BRANCH).copy.read("mine.txt"), "mine");
}

#[test]
fn a_pull_request_that_was_rewritten_or_retargeted_is_left_alone() {
    for change in [json!({ "body": null }), json!({ "base": { "ref": "release", "repo": { "id": 1 } } })] {
        let (mock, person) = with_open_pull_request();
        merge(&mut mock.state().pulls[0], &change);
        person.push("main", &[("main.tf", &service(CLEAN))]);
        assert_eq!(summary(&mock.run("")), "a=left_to_its_owner");
        assert_eq!(mock.writes(), [""; 0]);
    }
}

#[test]
fn a_closed_pull_request_from_a_fork_declines_nothing() {
    for fork in [json!({ "id": 99 }), json!(null)] {
        let (mock, _) = with_open_pull_request();
        merge(&mut mock.state().pulls[0], &json!({ "state": "closed", "head": { "ref": BRANCH, "repo": fork } }));
        assert_eq!(summary(&mock.run("")), "a=opened");
    }
}

#[test]
fn a_file_that_cannot_be_read_does_not_close_the_pull_request() {
    let (mock, person) = with_open_pull_request();
    person.push("main", &[("broken.tf", "resource \"a\" \"b\" {\n")]);
    let ran = mock.run("").exits(2);
    assert!(summary(&ran) == "a=failed" && ran.stdout.contains("\"broken.tf:1: "), "{}", ran.stdout);
    assert_eq!(mock.writes(), [""; 0]);
}

#[test]
fn labels_that_a_killed_run_missed_are_added_once() {
    let mock = Mock::start();
    mock.add("a", SAFE);
    mock.answer("POST /api/v3/repos/acme/a/issues", 1, Reply::error(403, "Resource not accessible"));
    let arguments = "--draft --label terraform --label 'needs plan' --title 'chore: tidy'";
    mock.run(arguments).exits(2);
    assert_eq!(summary(&mock.run(arguments)), "a=updated");
    let pull = mock.state().pulls[0].clone();
    assert_eq!(
        json!([pull["labels"], pull["draft"], pull["title"]]),
        json!([["terraform", "needs plan"], true, "chore: tidy"])
    );

    mock.state().pulls[0]["labels"] = json!([]);
    assert_eq!(summary(&mock.run(arguments)), "a=unchanged");
    assert_eq!(mock.writes(), [""; 0]);
}

#[test]
fn each_campaign_keeps_its_own_pull_request() {
    let (mock, person) = with_open_pull_request();
    assert_eq!(summary(&mock.run("-c expand-ignore-changes")), "a=clean");
    assert_eq!(summary(&mock.run("-c legacy-ignore-changes")), "a=opened");
    assert_eq!(summary(&mock.run("--branch tfmod/fixes-2 --author 'Robot <robot@example.com>'")), "a=opened");
    assert_eq!(summary(&mock.run("")), "a=unchanged");
    assert!(person.tip("tfmod/legacy-ignore-changes").is_some());
    assert_eq!(person.switch("tfmod/fixes-2").git(&["log", "-1", "--format=%an %ce"]), "Robot robot@example.com\n");
    assert!(mock.run("--branch main").exits(2).stdout.contains("names its default branch"));
}
