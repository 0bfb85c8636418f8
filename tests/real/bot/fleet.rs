//! Runs over a whole organisation.

use std::collections::BTreeMap;
use std::time::Instant;

use rayon::prelude::*;
use serde_json::json;

use super::gitea::Gitea;
use super::support::*;
use crate::support::{Ran, Sandbox, files_under};

#[test]
fn a_hundred_repositories_get_exactly_the_right_pull_requests() {
    let gitea = Gitea::start();
    let add = |number: usize| {
        let name = format!("r{number:02}");
        let (entries, status) = match number % 20 {
            0 | 4 | 8 | 12 | 16 => (SAFE, "opened"),
            1 => (UNSAFE, "findings_only"),
            2 => (MANUAL, "findings_only"),
            3 => (SAFE, "skipped"),
            5 => return (gitea.create(&name), (name, "skipped".to_owned())).1,
            _ => (CLEAN, "clean"),
        };
        gitea.add(&name, entries);
        if status == "skipped" {
            gitea.call("PATCH", &format!("/repos/acme/{name}"), json!({ "archived": true }));
        }
        (name, status.to_owned())
    };
    let expected: BTreeMap<_, _> = (0..100).into_par_iter().map(add).collect();

    let first = gitea.run("--org acme");
    assert_eq!(statuses(&first.ran), expected, "{}", first.ran.stdout);
    assert_eq!(first.writes().len(), 2 * 25, "a push and a create for each");
    let pulls = gitea.call("GET", "/repos/issues/search?type=pulls&state=all&limit=50", json!(null));
    let mut found: Vec<_> =
        pulls.as_array().unwrap().iter().map(|pull| pull["repository"]["name"].as_str().unwrap()).collect();
    found.sort_unstable();
    assert_eq!(found, Vec::from_iter(expected.keys().filter(|name| expected[*name] == "opened")));

    let rerun = gitea.run("--org acme");
    assert_eq!(summary(&rerun.ran), summary(&first.ran).replace("opened", "unchanged"));
    assert_eq!(rerun.writes(), [""; 0]);
    let api_calls = rerun.requests.iter().filter(|line| line.contains(" /api/")).count();
    assert_eq!(api_calls, 2 + 25, "two pages of repositories, and a list for each open pull request");
}

/// Prints how long runs take, against shallow clones. Each folder in `$FLEET` becomes a repository.
#[test]
#[ignore = "a benchmark"]
fn timings() {
    let gitea = Gitea::start();
    let folders = std::fs::read_dir(std::env::var("FLEET").expect("FLEET names a folder of folders")).unwrap();
    let add = |(number, folder): (usize, std::io::Result<std::fs::DirEntry>)| {
        let name = format!("r{number:03}");
        let person = gitea.create(&name);
        files_under(&folder.unwrap().path()).iter().for_each(|(path, bytes)| person.copy.write(path, bytes));
        person.push("main", &[]);
        gitea.await_first_push(&name);
        name
    };
    let names: Vec<_> = folders.enumerate().map(add).collect();

    let seconds = |work: &dyn Fn(&Sandbox)| {
        let (sandbox, start) = (Sandbox::empty(), Instant::now());
        work(&sandbox);
        start.elapsed().as_secs_f64()
    };
    // As many at a time as the bot, and with the token sent at once, as the bot sends it.
    let header = format!("http.extraHeader=Authorization: Bearer {}", gitea.token);
    let clone_all = |sandbox: &Sandbox| {
        let clone = |name: &String| {
            let url = format!("{}/acme/{name}.git", gitea.url);
            Ran::of(sandbox.command("git").args(["-c", &header, "clone", "--quiet", "--depth=1", &url]), b"").exits(0);
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(8).build().unwrap();
        pool.install(|| names.iter().par_bridge().for_each(clone));
    };
    for (run, flag) in
        [("dry run", "-n"), ("dry run", "-n"), ("first run", ""), ("rerun", ""), ("rerun", ""), ("rerun", "")]
    {
        let clones = seconds(&clone_all);
        let bot = seconds(&|sandbox| {
            let ran = Ran::of(&mut gitea.command(sandbox, &format!("--org acme {flag}")), b"");
            assert_eq!(statuses(&ran).len(), names.len());
            println!("{}", serde_json::from_str::<serde_json::Value>(&ran.stdout).unwrap()["totals"]);
        });
        println!("{run}: {bot:.1} s; shallow clones: {clones:.1} s; ratio {:.2}", bot / clones);
    }
}
