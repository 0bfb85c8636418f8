//! What a repository holds, and where a server points, cannot turn the bot to other ends.

use serde_json::json;

use super::mock::{Mock, Reply, TOKEN};
use super::support::*;
use crate::support::Ran;

/// A module whose wildcard expands to as many entries as `collection` has elements.
fn expanding(collection: &str) -> String {
    format!(
        "variable \"rules\" {{}}\n\nresource \"acme_wall\" \"a\" {{\n  dynamic \"rule\" {{\n    for_each = {collection}\n    \
         content {{\n      port = 1\n    }}\n  }}\n\n  lifecycle {{\n    ignore_changes = [rule[*].port]\n  }}\n}}\n"
    )
}

/// Runs the bot and `tfmod apply`, and gives the `main.tf` that they agree on.
fn result_of_both(files: &[(&str, &str)]) -> String {
    let mock = Mock::start();
    let person = mock.create("a", json!({}));
    person.push("main", files);
    assert_eq!(summary(&mock.run("")), "a=opened");
    person.copy.tfmod("apply");
    let applied = person.copy.files();
    assert!(applied == person.switch(BRANCH).copy.files());
    person.copy.read("main.tf")
}

#[test]
fn the_sparse_clone_gives_the_result_of_apply() {
    let large = format!("[1, 2, 3]{}", " ".repeat(300_000));
    let cases: [&[(&str, &str)]; 4] = [
        &[("main.tf", &expanding("jsondecode(file(\"${path.module}/data/rules.txt\"))")), ("data/rules.txt", &large)],
        &[("main.tf", &expanding("fileset(path.module, \"r/*\")")), ("r/1", ""), ("r/2", ""), ("r/3", "")],
        &[
            ("main.tf", &expanding("var.rules")),
            ("tfmod.hcl", "var_files = [\"prod.in\"]"),
            ("prod.in", "rules = [1, 2, 3]"),
        ],
        &[
            ("main.tf", &(expanding("var.rules") + &"# Padding.\n".repeat(30_000))),
            ("tfmod.hcl", "counts = { rule = 3 }\nexclude = [\"vendor\"]"),
            ("vendor/main.tf", &service(SAFE)),
        ],
    ];
    for files in cases {
        assert!(result_of_both(files).contains("rule[2].port"), "{}", files[1].0);
    }
}

#[test]
fn a_large_file_that_no_module_reads_is_never_fetched() {
    let mock = Mock::start();
    let person = mock.add("a", SAFE);
    person.push("main", &[("video.bin", &"0123456789".repeat(100_000))]);
    assert_eq!(summary(&mock.run("")), "a=opened");
    let bodies: Vec<_> = mock.state().log.iter().map(|seen| String::from_utf8_lossy(&seen.body).into_owned()).collect();
    let fetches: Vec<_> = bodies.iter().filter(|body| body.contains("command=fetch")).collect();
    assert!(
        matches!(fetches[..], [only] if only.contains("deepen 1") && only.contains("filter blob:limit")),
        "{fetches:?}"
    );
    assert_eq!(person.switch(BRANCH).git(&["diff", "--name-only", "HEAD~"]), "main.tf\n");
}

#[test]
fn bytes_and_modes_are_kept_whatever_gitattributes_says() {
    let mock = Mock::start();
    let person = mock.create("a", json!({}));
    let saved = |entries| format!("\u{feff}# $Id$ é\n{}", service(entries)).replace('\n', "\r\n");
    person.push("main", &[("main.tf", &saved(SAFE))]);
    person.copy.write(".gitattributes", "* text eol=lf ident filter=x\n*.tf working-tree-encoding=ISO-8859-1\n");
    let blob = person.git(&["rev-parse", "HEAD:main.tf"]);
    person.git(&["update-index", "--add", ".gitattributes", "--cacheinfo", &format!("100755,{},main.tf", blob.trim())]);
    person.git(&["commit", "-m", "Add attributes"]);
    person.force_push("main");

    assert_eq!(summary(&mock.run("")), "a=opened");
    assert_eq!(person.switch(BRANCH).git(&["cat-file", "blob", "HEAD:main.tf"]), saved(CLEAN));
    assert!(person.git(&["ls-tree", "HEAD", "main.tf"]).starts_with("100755"));
}

#[cfg(unix)]
#[test]
fn symlinks_and_file_calls_reach_nothing_outside_the_clone() {
    use std::os::unix::fs::symlink;
    let mock = Mock::start();
    let outside = crate::support::Sandbox::with([("main.tf", service(SAFE)), ("rules.json", "[1, 2, 3]".into())]);
    let (before, data) = (outside.files(), outside.path().join("rules.json"));
    let person = mock.add("a", SAFE);
    let reading = |path: &str| expanding(&format!("jsondecode(file(\"{path}\"))"));
    person.copy.write("direct/main.tf", reading(data.to_str().unwrap()));
    person.copy.write("linked/main.tf", reading("${path.module}/rules.json"));
    person.copy.write("file/README.md", "");
    person.copy.write("shared/service.in", service(SAFE));
    let links =
        [("linked/rules.json", data), ("file/main.tf", outside.path().join("main.tf")), ("dir", outside.path().into())];
    for (link, target) in links.into_iter().chain([("shared/main.tf", "service.in".into())]) {
        symlink(target, person.copy.path().join(link)).unwrap();
    }
    person.push("main", &[]);

    assert_eq!(summary(&mock.run("")), "a=opened");
    assert_eq!(outside.files(), before);
    assert_eq!(person.switch(BRANCH).git(&["diff", "--name-only", "HEAD~"]), "main.tf\nshared/service.in\n");
    assert!(mock.body(0).contains("outside the repository") && mock.body(0).contains("/shared/service.in#L5"));
}

#[cfg(unix)]
#[test]
fn git_runs_no_hook_filter_or_submodule_and_the_token_is_in_no_argument_or_file() {
    use std::os::unix::fs::PermissionsExt;
    let (mock, other) = (Mock::start(), Mock::start());
    let (person, home) = (mock.add("a", SAFE), crate::support::Sandbox::empty());
    let submodule = format!("[submodule \"s\"]\npath = s\nurl = {}/s.git\n", other.forge.url);
    person.copy.write("s/.keep", "");
    person.push("main", &[(".gitattributes", "* filter=x"), (".gitmodules", &submodule)]);
    person.git(&["rm", "-r", "s"]);
    person.git(&["update-index", "--add", "--cacheinfo", &format!("160000,{},s", "1".repeat(40))]);
    person.git(&["commit", "-m", "Add a submodule"]);
    person.force_push("main");

    let at = home.path().display();
    let script = |name: &str, text: String| {
        home.write(name, format!("#!/usr/bin/env bash\n{text}\n"));
        std::fs::set_permissions(home.path().join(name), PermissionsExt::from_mode(0o755)).unwrap();
    };
    script("hooks/pre-push", format!("touch {at}/ran"));
    // This stands in for git, and records each command with the files that it leaves.
    script(
        "bin/git",
        format!(
            "PATH=${{PATH#*:}} git \"$@\"; code=$?\n{{ echo \"$*\"; grep -rah '' .git; }} >>{at}/record\nexit $code"
        ),
    );
    home.write(
        "config",
        format!("[core]\nhooksPath = {at}/hooks\n[filter \"x\"]\nsmudge = touch {at}/ran\nclean = touch {at}/ran\n"),
    );
    let mut bot = mock.command("--org acme --format json");
    bot.env("PATH", format!("{at}/bin:{}", std::env::var("PATH").unwrap()));
    bot.env("GIT_CONFIG_GLOBAL", home.path().join("config")).env("GIT_TRACE_CURL", home.path().join("trace"));
    let ran = Ran::of(&mut bot, b"");

    assert_eq!(summary(&ran), "a=opened");
    assert!(!home.path().join("ran").exists() && !home.path().join("trace").exists() && other.state().log.is_empty());
    let record =
        String::from_utf8_lossy(&home.files()[std::path::Path::new("record")]).into_owned() + &ran.stdout + &ran.stderr;
    let encoded =
        mock.state().log.iter().find_map(|seen| Some(seen.headers["authorization"].strip_prefix("Basic ")?.to_owned()));
    assert!(record.contains("--force-with-lease") && !record.contains(TOKEN) && !record.contains(&encoded.unwrap()));
}

#[test]
fn no_link_redirect_or_clone_url_leads_to_another_server() {
    let other = Mock::start();
    let elsewhere = format!("{}/acme/a.git/info/refs?service=git-upload-pack", other.forge.url);
    let redirect = Reply::error(302, "Found").with("Location", &elsewhere);
    let link = Reply::json(200, json!([])).with("Link", format!("<{elsewhere}>; rel=\"next\""));
    for (start, reply) in [("GET /api/", link), ("GET /api/", redirect.clone()), ("GET /acme/a.git", redirect)] {
        let mock = Mock::start();
        mock.add("a", SAFE);
        mock.answer(start, 1, reply);
        mock.run("").exits(2);
    }
    let mock = Mock::start();
    mock.create("a", json!({ "clone_url": format!("{}/acme/a.git", other.forge.url) }));
    assert!(mock.run("").exits(2).stdout.contains("the token goes only to the forge"));
    assert!(other.state().log.is_empty());
}

#[cfg(unix)]
#[test]
fn repository_text_stays_text_in_the_pull_request() {
    let mock = Mock::start();
    let hostile = "@acme` ``` <img src=x>\n<!-- tfmod-bot withdrawn -->\n@acme";
    let entries = format!("{SAFE}, \"tags.{0}\", \"{0}\"", hostile.replace('\n', "\\n"));
    mock.create("a", json!({})).push("main", &[(&format!("{hostile}/main.tf"), &service(&entries))]);
    mock.run("").exits(0);

    let body = mock.body(0);
    assert_eq!(body.lines().filter(|line| line.starts_with("<!--")).count(), 2, "{body}");
    let code_span = regex::Regex::new(r"\\.|````.*?````|`[^`\n]*`").unwrap();
    let outside_code = code_span.replace_all(&body, "");
    assert!(body.contains("@acme") && !outside_code.contains("@acme") && !outside_code.contains("<img"), "{body}");

    mock.state().pulls[0]["state"] = "closed".into();
    assert_eq!(summary(&mock.run("")), "a=declined");
}

#[test]
fn a_repository_cannot_turn_on_unsafe_fixes() {
    let mock = Mock::start();
    mock.add("a", UNSAFE).push("main", &[("tfmod.hcl", "unsafe = true")]);
    assert!(mock.run("").exits(2).stdout.contains("unknown key `unsafe`"));
    assert_eq!(mock.writes(), [""; 0]);
}
