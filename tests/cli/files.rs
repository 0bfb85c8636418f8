//! Finding, reading and writing files, and what can go wrong with each.

use crate::support::{Ran, Sandbox, TFMOD};

const BROKEN: &str = "resource \"aws_instance\" \"a\" {\n  lifecycle {\n    ignore_changes = [\"ami\"]\n  }\n}\n";
const FIXED: &str = "resource \"aws_instance\" \"a\" {\n  lifecycle {\n    ignore_changes = [ami]\n  }\n}\n";

fn fixed_files(sandbox: &Sandbox) -> Vec<String> {
    let fixed = sandbox.files().into_iter().filter(|(_, bytes)| bytes == FIXED.as_bytes());
    fixed.map(|(path, _)| path.to_string_lossy().replace('\\', "/")).collect()
}

#[test]
fn discovery_leaves_out_what_is_ignored_or_downloaded() {
    let names = [
        "a.tf",
        ".infra/b.tofu",
        "build/c.tf",
        ".terraform/modules/d.tf",
        "e/.terragrunt-cache/e.tf",
        ".f.tf",
        "g.tf.bak",
    ];
    let sandbox = Sandbox::with(names.map(|name| (name, BROKEN)));
    sandbox.write(".gitignore", "build/\n");
    sandbox.tfmod("apply").exits(0);
    assert_eq!(fixed_files(&sandbox), [".infra/b.tofu", "a.tf"]);
}

#[test]
fn git_and_tfmod_ignore_the_same_files() {
    let names =
        ["a.tf", "x.tf", "gen/a.tf", "in/x.tf", "in/y.tf", "in/own.tf", "in/gen/a.tf", "in/deep/y.tf", "in/z.tf"];
    for (checkout, path) in [("main", "."), ("main", "in"), ("linked", "."), ("linked", "in/deep")] {
        let sandbox = Sandbox::with([(".gitignore", "*.tf\n")]);
        let git = |line: &str| Ran::of(sandbox.command("git").args(line.split(' ')), b"").exits(0).stdout;
        git("init main");
        git("-C main -c user.name=a -c user.email=a@example.com commit --allow-empty -m a");
        git("-C main worktree add ../linked");
        sandbox.write("main/.git/info/exclude", "own.tf\nz.tf\n");
        let rules = [(".gitignore", "x.tf\n/gen/\n"), ("in/.gitignore", "!x.tf\r\n!z.tf\r\ndeep/y.tf\r\n")];
        for (name, text) in names.map(|name| (name, BROKEN)).into_iter().chain(rules) {
            sandbox.write(format!("{checkout}/{name}"), text);
        }
        sandbox.tfmod(&format!("apply {checkout}/{path}")).exits(0);
        let listed = git(&format!("-C {checkout} ls-files --others --exclude-standard {path}/*.tf"));
        let expected: Vec<_> = listed.lines().map(|name| format!("{checkout}/{name}")).collect();
        let changed = sandbox.files().into_iter().filter(|(_, bytes)| bytes != BROKEN.as_bytes());
        let changed = changed.map(|(name, _)| name.display().to_string()).filter(|name| name.ends_with(".tf"));
        assert_eq!(changed.collect::<Vec<_>>(), expected, "{checkout}/{path}");
    }
}

#[test]
fn naming_a_file_edits_only_that_one_with_its_module_as_context() {
    let sandbox = Sandbox::with([("a.tf", BROKEN), ("b.tf", BROKEN), ("old/a.tf", BROKEN)]);
    sandbox.write("old/versions.tf", "terraform {\n  required_version = \"~> 0.11.0\"\n}\n");
    sandbox.tfmod("apply a.tf ./a.tf old/a.tf").exits(1).says("0.11 cannot load");
    assert_eq!(fixed_files(&sandbox), ["a.tf"]);
}

#[test]
fn a_run_that_finds_no_files_says_so() {
    Sandbox::with([("README.md", "")]).tfmod("apply").exits(0).says("No Terraform files");
}

#[test]
fn bad_input_leaves_its_module_alone_and_the_others_are_done() {
    let utf16: Vec<u8> = [0xff, 0xfe].into_iter().chain(BROKEN.encode_utf16().flat_map(u16::to_le_bytes)).collect();
    let bad: [(&[u8], &str); 8] = [
        ("a = [\n\u{a0}\u{a0}# b\n]\n".as_bytes(), "bad/other.tf:2: this line has U+00A0"),
        (b"locals {\r  a = 1\r}\r", "bad/other.tf:1: its lines end in a bare CR"),
        (b"\nlocals {\n  a = [1\n}\n", "bad/other.tf:4: this `}` does not match the `[` on line 3"),
        (b"locals {\n  a = <<EOT\n", "bad/other.tf:2: this `<<EOT` is never closed"),
        (b"\n\nlocals\n", "bad/other.tf:3: expected `=` or `{`"),
        (b"a = \"caf\xe9\"\n", "bad/other.tf:1: this line is not UTF-8"),
        (&utf16, "bad/other.tf:1: the file holds NUL bytes, as UTF-16 does"),
        (&[b'['; 500], "bad/other.tf:1: nested past the limit of 200 levels"),
    ];
    for (bytes, message) in bad {
        let sandbox = Sandbox::with([("bad/main.tf", BROKEN), ("good/main.tf", BROKEN)]);
        sandbox.write("bad/other.tf", bytes);
        sandbox.tfmod("apply").exits(2).says(message);
        assert_eq!(fixed_files(&sandbox), ["good/main.tf"]);
    }
}

#[test]
fn a_merge_conflict_is_named_wherever_it_is() {
    let fixable = "resource \"aws_instance\" \"a\" {\n  lifecycle { ignore_changes = [\"ami\"] }\n}\n";
    let conflicts = [
        ("a.tf", "locals {\n<<<<<<< HEAD\n  a = 1\n=======\n  a = 2\n>>>>>>> x\n}\n"),
        ("a.tf", "locals { a = [\r\n<<<<<<< HEAD\r\n1,\r\n=======\r\n2,\r\n>>>>>>> x\r\n] }\r\n"),
        ("a.tf", "locals { a = <<EOT\n<<<<<<< HEAD\nEOT\n=======\nb\nEOT\n>>>>>>> x\n}\n"),
        ("a.tf", "locals { a = [\n>>>>>>> x\n] }\n"),
        ("a.tf.json", "{\n<<<<<<< HEAD\n=======\n>>>>>>> x\n}\n"),
    ];
    for (name, text) in conflicts {
        let sandbox = Sandbox::with([(name, text), ("main.tf", fixable)]);
        sandbox.tfmod("apply").exits(2).says(&format!("{name}:2")).says("merge conflict");
        assert_eq!(sandbox.read("main.tf"), fixable);
    }
    let as_text = "locals { a = <<EOT\n<<<<<<< HEAD\n=======\n>>>>>>> x\nEOT\n}\n";
    Sandbox::with([("a.tf", as_text), ("main.tf", fixable)]).tfmod("apply").exits(0);
}

#[test]
fn a_garbled_block_name_is_no_conflict_and_no_crash() {
    for name in ["a>>>>>>>b", "life\u{1f}cycle"] {
        let text = format!("resource \"aws_instance\" \"a\" {{\n  {name} {{\n    ignore_changes = [ami]\n  }}\n}}\n");
        Sandbox::with([("main.tf", text)]).tfmod("apply").exits(1).says("the resource's own `lifecycle`");
    }
}

#[test]
fn a_missing_path_or_a_wrong_schema_is_an_error() {
    let sandbox = Sandbox::with([("main.tf", BROKEN), ("schema.json", "{\n  \"version\": 4\n}")]);
    sandbox.tfmod("apply --schema schema.json").exits(2).says("schema.json:3").says("terraform providers schema -json");
    assert_eq!(sandbox.read("main.tf"), BROKEN);
    sandbox.tfmod("apply nowhere main.tf").exits(2).says("nowhere: cannot be read");
    assert_eq!(sandbox.read("main.tf"), FIXED);
}

#[test]
fn a_file_past_the_size_limit_is_refused() {
    let sandbox = Sandbox::with([("big/main.tf", BROKEN), ("main.tf", BROKEN)]);
    std::fs::File::create(sandbox.path().join("big/huge.tf")).unwrap().set_len(33 << 20).unwrap();
    sandbox.tfmod("apply").exits(2).says("past the limit of 32 MiB");
    assert_eq!(fixed_files(&sandbox), ["main.tf"]);
}

#[test]
fn what_is_slow_inside_hcl_edit_is_refused_or_avoided() {
    let expanding = |source: String| {
        let resource = "resource \"x_y\" \"z\" {\n  dynamic \"rules\" {\n    for_each = local.all\n    content {}\n  }\n  lifecycle {\n    ignore_changes = [rules.*.a]\n  }\n}\n";
        Sandbox::with([("main.tf", format!("locals {{\n  all = {source}\n}}\n{resource}"))]).tfmod("apply")
    };
    let keys: String = (0..100_000).map(|index| format!("k{index} = 1\n")).collect();
    expanding(format!("{{\n{keys}}}")).exits(1).says("past the limit of 5000 keys");
    let heredocs: String = (0..200).map(|index| format!("\"${{<<E{index}\nE{index}\n}}\",\n")).collect();
    expanding(format!("[\n{heredocs}]")).exits(0).says("200 entries");
    expanding("{ a = 1, \"b\" = 2, a = 3, \"b\" = 4 }".to_owned()).exits(0).says("`rules[0].a, rules[1].a`");
}

#[test]
fn the_patch_applies_from_a_subdirectory_of_a_repository() {
    let sandbox = Sandbox::with([("infra/main.tf", BROKEN)]);
    Ran::of(sandbox.command("git").args(["init", "-q"]), b"").exits(0);
    let inside = sandbox.path().join("infra");
    let patch = Ran::of(sandbox.command(TFMOD).current_dir(&inside).args(["apply", "--dry-run"]), b"").stdout_bytes;
    Ran::of(sandbox.command("git").current_dir(&inside).arg("apply"), &patch).exits(0);
    assert_eq!(sandbox.read("infra/main.tf"), FIXED);
}

#[test]
fn a_patch_that_reaches_outside_the_directory_says_where_it_applies() {
    let call = "module \"a\" {\n  source = \"../app\"\n  region = 1\n}\n";
    let sandbox = Sandbox::with([("infra/env/main.tf", call), ("infra/app/main.tf", "variable \"region\" {}\n")]);
    Ran::of(sandbox.command("git").args(["init", "-q"]), b"").exits(0);
    let (inside, before) = (sandbox.path().join("infra/app"), sandbox.files());
    let ran = Ran::of(sandbox.command(TFMOD).current_dir(&inside).args(["rename", "var.region", "place", "-n"]), b"");
    let patch = ran.says("run `git apply` in `../..`").stdout_bytes;
    assert_ne!(Ran::of(sandbox.command("git").current_dir(&inside).arg("apply"), &patch).code, 0);
    assert_eq!(sandbox.files(), before);
    sandbox.git_apply(&patch);
    assert!(sandbox.files().values().all(|text| String::from_utf8_lossy(text).contains("place")));
}

#[test]
fn a_closed_pipe_is_not_an_error() {
    let sandbox = Sandbox::with([("main.tf", BROKEN)]);
    for arguments in [&["apply", "--dry-run"][..], &["list"]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let status = sandbox.command(TFMOD).args(arguments).stdout(writer.try_clone().unwrap()).stderr(writer).status();
        assert_eq!(status.unwrap().code(), Some(0));
    }
}

#[test]
fn a_read_only_file_holds_back_every_file_of_its_module() {
    let sandbox = Sandbox::with([("a.tf", BROKEN), ("b.tf", BROKEN)]);
    let mut permissions = sandbox.path().join("b.tf").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(sandbox.path().join("b.tf"), permissions).unwrap();
    let before = sandbox.files();
    sandbox.tfmod("apply").exits(2).says("b.tf: not written: the file is read-only");
    assert_eq!(sandbox.files(), before);
}

fn many_modules() -> Sandbox {
    Sandbox::with((0..200).map(|index| (format!("m{}/f{index}.tf", index / 4), BROKEN)))
}

fn start(sandbox: &Sandbox) -> std::process::Child {
    sandbox.command(TFMOD).arg("apply").stderr(std::process::Stdio::null()).spawn().unwrap()
}

#[test]
fn two_runs_at_once_leave_every_file_fixed_once() {
    let sandbox = many_modules();
    [start(&sandbox), start(&sandbox)].iter_mut().for_each(|run| _ = run.wait());
    assert_eq!((fixed_files(&sandbox).len(), sandbox.files().len()), (200, 200));
}

#[test]
fn a_kill_while_writing_leaves_each_file_whole() {
    let sandbox = many_modules();
    let mut run = start(&sandbox);
    while sandbox.read("m0/f0.tf") != FIXED && run.try_wait().unwrap().is_none() {}
    run.kill().and_then(|()| run.wait()).unwrap();
    let sources =
        sandbox.files().into_iter().filter(|(path, _)| path.extension().is_some_and(|extension| extension == "tf"));
    assert_eq!(sources.filter(|(_, bytes)| [BROKEN, FIXED].iter().any(|whole| whole.as_bytes() == bytes)).count(), 200);
    sandbox.tfmod("apply").exits(0);
    sandbox.tfmod("check").exits(0).says("Nothing to fix in 200 files");
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn a_signal_while_writing_waits_until_every_file_is_written() {
        for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP] {
            let sandbox = many_modules();
            let mut run = start(&sandbox);
            while sandbox.read("m0/f0.tf") != FIXED {}
            // SAFETY: the child has not been waited for, so the id is still its own.
            unsafe { libc::kill(run.id().try_into().unwrap(), signal) };
            run.wait().unwrap();
            assert_eq!((fixed_files(&sandbox).len(), sandbox.files().len()), (200, 200));
        }
    }

    /// An access list as Linux stores it: the owner may write, user 12345 may read, and the group may not.
    #[cfg(target_os = "linux")]
    fn access_list() -> Vec<u8> {
        let entries = [(1_u16, 6_u16, u32::MAX), (2, 4, 12345), (4, 0, u32::MAX), (16, 4, u32::MAX), (32, 0, u32::MAX)];
        let bytes = entries
            .map(|(tag, rights, id)| [&tag.to_le_bytes()[..], &rights.to_le_bytes(), &id.to_le_bytes()].concat());
        [2_u32.to_le_bytes().to_vec(), bytes.concat()].concat()
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn access_lists_and_attributes_stay_and_none_is_inherited() {
        const LIST: &str = "system.posix_acl_access";
        let sandbox = Sandbox::with([("listed.tf", BROKEN), ("plain.tf", BROKEN)]);
        let [listed, plain] = ["listed.tf", "plain.tf"].map(|name| sandbox.path().join(name));
        xattr::set(&listed, "user.origin", b"here").unwrap();
        xattr::set(&listed, LIST, &access_list()).unwrap();
        xattr::set(sandbox.path(), "system.posix_acl_default", &access_list()).unwrap();
        sandbox.tfmod("apply").exits(0);
        assert_eq!(fixed_files(&sandbox).len(), 2);
        assert_eq!(xattr::get(&listed, "user.origin").unwrap().unwrap(), b"here");
        assert_eq!([listed, plain].map(|path| xattr::get(path, LIST).unwrap()), [Some(access_list()), None]);
    }

    #[test]
    fn a_symlinked_file_is_changed_once_and_keeps_its_links_and_mode() {
        let sandbox = Sandbox::with([("shared/main.tf", BROKEN), ("a/own.tf", ""), ("b/own.tf", "")]);
        let real = sandbox.path().join("shared/main.tf");
        std::fs::set_permissions(&real, PermissionsExt::from_mode(0o640)).unwrap();
        ["a/main.tf", "b/main.tf"]
            .iter()
            .for_each(|link| symlink("../shared/main.tf", sandbox.path().join(link)).unwrap());
        let patch = sandbox.tfmod("apply --dry-run").says("1 finding in 1 file").stdout;
        assert_eq!(patch.lines().filter(|line| line.starts_with("+++")).collect::<Vec<_>>(), ["+++ b/shared/main.tf"]);
        sandbox.tfmod("apply a").exits(0);
        assert!(sandbox.path().join("a/main.tf").is_symlink());
        assert_eq!(
            (sandbox.read("b/main.tf").as_str(), real.metadata().unwrap().permissions().mode() & 0o777),
            (FIXED, 0o640)
        );
    }

    #[test]
    fn modules_that_need_different_changes_in_a_shared_file_are_refused() {
        let shared = "resource \"x_y\" \"z\" {\n  dynamic \"rules\" {\n    for_each = local.all\n    content {}\n  }\n  lifecycle {\n    ignore_changes = [rules.*.a]\n  }\n}\n";
        let sandbox = Sandbox::with([
            ("a/main.tf", shared),
            ("a/own.tf", "locals { all = [1] }"),
            ("b/own.tf", "locals { all = [1, 2] }"),
        ]);
        symlink("../a/main.tf", sandbox.path().join("b/main.tf")).unwrap();
        sandbox.tfmod("apply").exits(2).says("do not all get the same change");
        assert_eq!(sandbox.read("a/main.tf"), shared);
        sandbox.tfmod("apply --count rules=2").exits(0);
    }

    #[test]
    fn symlink_loops_end() {
        let sandbox = Sandbox::with([("good/main.tf", BROKEN), ("bad/main.tf", BROKEN)]);
        symlink("..", sandbox.path().join("good/up")).unwrap();
        symlink("loop.tf", sandbox.path().join("bad/loop.tf")).unwrap();
        sandbox.tfmod("apply").exits(2).says("bad/loop.tf: cannot be read");
        assert_eq!(fixed_files(&sandbox), ["good/main.tf"]);
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn odd_names_survive_the_patch() {
        use std::os::unix::ffi::OsStrExt;
        let names = [&b"a b/c d.tf"[..], b"\"q\"/\\.tf", b"caf\xe9/\xff.tf", b"line\nbreak/\x1b[31m.tf"]
            .map(std::ffi::OsStr::from_bytes);
        let sandbox = Sandbox::with(names.map(|name| (name, BROKEN)));
        let ran = sandbox.tfmod("apply --dry-run").exits(0);
        assert!(!ran.stderr.contains('\x1b'));
        sandbox.git_apply(&ran.stdout_bytes);
        assert_eq!(fixed_files(&sandbox).len(), 4);
    }

    /// A limit on file size fails a write just as a full disk does.
    #[test]
    fn a_full_disk_leaves_the_module_as_it_was() {
        let sandbox =
            Sandbox::with([("a.tf", BROKEN.to_owned()), ("b.tf", BROKEN.to_owned() + &"# padding\n".repeat(1000))]);
        let before = sandbox.files();
        let limited = "trap '' XFSZ; ulimit -f 2; exec \"$0\" apply";
        Ran::of(sandbox.command("sh").args(["-c", limited, TFMOD]), b"").exits(2).says("b.tf: not written");
        assert_eq!(sandbox.files(), before);
    }
}

#[test]
fn any_number_of_splats_on_a_map_stands_for_the_map() {
    for splats in [".*.".to_owned(), ".*".repeat(100_000)] {
        let sandbox = Sandbox::with([("main.tf", BROKEN.replace("\"ami\"", &format!("tags{splats}")))]);
        sandbox.tfmod("apply").exits(0);
        assert_eq!(sandbox.read("main.tf"), FIXED.replace("ami", "tags"));
    }
}

#[test]
fn an_invalid_name_does_not_turn_a_block_into_a_map() {
    let text = BROKEN.replace("ignore_changes", "ignore.changes");
    let sandbox = Sandbox::with([("main.tf", &text)]);
    sandbox.tfmod("apply -c legacy-syntax").exits(1).says("not a valid argument name");
    assert_eq!(sandbox.read("main.tf"), text);
}
