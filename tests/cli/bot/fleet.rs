//! Choosing repositories, and what a run prints.

use serde_json::json;

use super::mock::{Mock, Reply};
use super::support::*;
use crate::support::Ran;

#[test]
fn every_page_is_read_and_each_kind_of_repository_gets_its_result() {
    let mock = Mock::start();
    for (name, entries) in [("clean", CLEAN), ("manual", MANUAL), ("safe", SAFE), ("unsafe", UNSAFE)] {
        mock.add(name, entries);
    }
    for kind in ["archived", "disabled", "fork"] {
        mock.create(kind, json!({ kind: true })).push("main", &[("main.tf", &service(SAFE))]);
    }
    mock.create("empty", json!({}));
    mock.create("trunk", json!({ "default_branch": "trunk" })).push("trunk", &[("a/b.tofu", &service(SAFE))]);

    let ran = Ran::of(&mut mock.command("--org acme"), b"").exits(0).says("acme/safe: opened");
    let table = "\
REPOSITORY   RESULT         FIXES  LEFT  DETAILS
acme/safe    opened             1     0  URL/acme/safe/pull/1
acme/trunk   opened             1     0  URL/acme/trunk/pull/2
acme/manual  findings only      0     1
acme/unsafe  findings only      0     1

9 repositories: 2 opened, 2 findings only, 1 clean, 4 skipped.
";
    assert_eq!(ran.stdout.replace(&mock.forge.url, "URL"), table);
    assert_eq!(mock.state().pulls[1]["base"]["ref"], "trunk");
    assert_eq!(mock.requests("GET /api/v3/orgs/"), 3);
    assert_eq!(mock.requests("GET /api/v3/repos/acme/clean"), 0);
    assert_eq!(mock.sandbox.path().read_dir().unwrap().count(), 0, "the clones are removed");
}

#[test]
fn filters_and_shards_narrow_the_fleet() {
    let mock = Mock::start();
    for name in ["app", "infra-a", "infra-b", "Infra-C", "infra-old", "web"] {
        mock.create(name, json!({ "topics": if name == "web" { vec!["terraform"] } else { vec![] } }))
            .push("main", &[]);
    }
    assert_eq!(summary(&mock.run("--name 'infra-*' --skip-name 'acme/*-[ab]'")), "Infra-C=clean infra-old=clean");
    assert_eq!(summary(&mock.run("--topic Terraform --topic x --name '???'")), "app=skipped web=clean");
    mock.run("--name nothing").exits(2).says("no repository matches");
    mock.run("--shard 0/2").exits(2).says("I from 1 to N");

    let shards = ["1/2", "2/2"].map(|shard| statuses(&mock.run(&format!("--shard {shard}")).exits(0)));
    assert!(shards.iter().all(|shard| !shard.is_empty()));
    let mut together: Vec<_> = shards.into_iter().flatten().collect();
    together.sort();
    assert_eq!(together, Vec::from_iter(statuses(&mock.run(""))));
}

#[test]
fn a_list_is_read_as_people_save_it() {
    let mock = Mock::start();
    mock.add("one", CLEAN);
    mock.add("two", CLEAN);
    let list = "\u{feff}# Équipe\r\nacme/one  # first\r\n\r\n\tacme/two\racme/one";
    let run = || Ran::of(&mut mock.command("--repos-from list --format json"), b"");
    for bytes in [list.into(), list.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()] {
        mock.sandbox.write("list", bytes);
        assert_eq!(summary(&run().exits(0)), "one=clean two=clean");
        assert_eq!(mock.requests("GET /api/"), 2);
    }
    mock.sandbox.write("list", "acme/one\nacme/..\n");
    run().exits(2).says("list:2: expected OWNER/NAME");
    mock.sandbox.write("list", "# none\n");
    run().exits(2).says("names no repository");
}

#[test]
fn a_dry_run_shows_what_the_real_run_then_writes() {
    let mock = Mock::start();
    let person = mock.add("a", SAFE);
    mock.add("b", SAFE);
    let shown = Ran::of(&mut mock.command("--org acme --dry-run --max-prs 1"), b"").exits(0).stdout;
    let planned = mock.run("--dry-run --max-prs 1").exits(0);
    assert_eq!(mock.writes(), [""; 0]);

    assert_eq!(summary(&planned), "a=opened b=deferred");
    assert_eq!(summary(&mock.run("--max-prs 1")), "a=opened b=deferred");
    let preview = &serde_json::from_str::<serde_json::Value>(&planned.stdout).unwrap()["repositories"][0]["preview"];
    let patch = preview["patch"].as_str().unwrap();
    assert_eq!(preview["body"], mock.body(0));
    assert!(shown.contains(&mock.body(0)) && shown.contains(patch), "{shown}");
    person.copy.git_apply(patch.as_bytes());
    assert_eq!(person.copy.files(), person.switch(BRANCH).copy.files());

    assert_eq!(summary(&mock.run("--max-prs 1")), "a=unchanged b=opened");
}

#[test]
fn a_missing_or_unusable_login_is_explained_and_not_echoed() {
    let mock = Mock::start();
    let with_token = |token| Ran::of(mock.command("--org acme").env("GITHUB_TOKEN", token), b"");
    with_token("").exits(2).says("set GITHUB_TOKEN");
    with_token("expired").exits(2).says("401: Bad credentials");
    assert!(!with_token("hunter2\nX: y").exits(2).says("one word").stderr.contains("hunter2"));
    mock.sandbox.write("key.pem", "hunter2");
    assert!(
        !mock.run("--app-id 1 --app-key key.pem").exits(2).says("not an RSA private key").stderr.contains("hunter2")
    );
    mock.run("--app-id 1").exits(2).says("TFMOD_APP_KEY");
    mock.run("--app-id '' --app-key key.pem").exits(2).says("key but no id");
}

#[test]
fn a_repository_that_is_listed_in_short_is_looked_up() {
    let mock = Mock::start();
    mock.add("a", SAFE);
    let short = json!([{ "id": 1, "full_name": "acme/a", "html_url": mock.forge.url, "fork": false }]);
    mock.answer("GET /api/v3/orgs/", 1, Reply::json(200, short));
    assert_eq!(summary(&mock.run("")), "a=opened");
}
