//! The text of a pull request.

use serde_json::json;

use super::mock::Mock;
use super::support::*;

#[test]
fn unsafe_changes_come_first_and_only_when_asked_for() {
    let mock = Mock::start();
    let person = mock.add("a", SAFE);
    person.push("main", &[("z é/main.tf", &service(&format!("\n{UNSAFE},\n{MANUAL}\n"))), ("bad/main.tf", "a {")]);
    let link = format!(
        "[`z é/main.tf:7`]({}/acme/a/blob/{}/z%20%C3%A9/main.tf#L7)",
        mock.forge.url,
        person.tip("main").unwrap()
    );
    let assert_in_order = |parts: &[&str]| {
        let body = mock.body(0);
        assert!(parts.iter().try_fold(body.as_str(), |rest, part| Some(rest.split_once(part)?.1)).is_some(), "{body}");
    };

    mock.run("").exits(0);
    assert_in_order(&[
        "1 finding in 1 file",
        "### Safe",
        "**Before:**",
        "### Left",
        "Held back",
        "**Cost:**",
        &link,
        "bad/main.tf:1",
    ]);
    assert!(person.switch(BRANCH).copy.read("z é/main.tf").contains(UNSAFE));

    assert_eq!(summary(&mock.run("--unsafe")), "a=updated");
    assert_in_order(&["1 unsafe change", "### Unsafe", "**Cost:**", "### Safe", "### Left", &format!("- [ ] {link}")]);
    assert!(!person.switch(BRANCH).copy.read("z é/main.tf").contains(UNSAFE));
}

#[test]
fn hundreds_of_findings_fit_the_limit_and_the_rest_are_counted() {
    let mock = Mock::start();
    let one = |number| service(&format!("{SAFE}, {UNSAFE}, {MANUAL}")).replacen("web", &format!("web{number}"), 1);
    mock.create("a", json!({})).push("main", &[("main.tf", &(0..250).map(one).collect::<String>())]);
    mock.run("--unsafe").exits(0);
    let body = mock.body(0);
    let lists: Vec<_> = body.split("### ").skip(1).collect();
    assert_eq!(lists.len(), 3);
    for list in lists {
        let more = list.lines().find_map(|line| line.split_once(" more did not fit")).unwrap().0;
        let shown = list.matches("main.tf#L").count();
        assert!(shown > 10 && shown + more.parse::<usize>().unwrap() == 250, "{list}");
    }
    assert_eq!(summary(&mock.run("--unsafe")), "a=unchanged");
}

#[test]
fn a_reviewers_ticks_and_notes_are_kept() {
    let mock = Mock::start();
    let person = mock.add("a", &format!("{SAFE}, {MANUAL}"));
    mock.run("").exits(0);
    let edited = format!("{}\nPlan looks good.", mock.body(0).replace("- [ ]", "- [x]")).replace('\n', "\r\n");
    mock.state().pulls[0]["body"] = edited.into();
    assert_eq!(summary(&mock.run("")), "a=unchanged");

    person.push("main", &[("README.md", "moved")]);
    assert_eq!(summary(&mock.run("")), "a=updated");
    let body = mock.body(0);
    assert!(
        body.contains("- [x]") && body.ends_with("Plan looks good.") && body.contains(&person.tip("main").unwrap())
    );
}
