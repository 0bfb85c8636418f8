//! `apply -i`, through a real pty.
#![cfg(unix)]

use rexpect::process::WaitStatus;
use rexpect::session::{PtySession, spawn_command};

use crate::support::{Sandbox, TFMOD};

const QUESTION: &str = "[y,n,a,d,A,e,i,u,q,?]?";
const SAFE: &str = r#""ami""#;
const UNSAFE: &str = "ebs_block_device[0].volume_size";

fn instance(name: &str, entries: &str) -> String {
    format!("resource \"aws_instance\" \"{name}\" {{\n  lifecycle {{\n    ignore_changes = [{entries}]\n  }}\n}}\n")
}

/// Three hunks in one file, of which the second is unsafe, and one in another module.
fn sandbox() -> Sandbox {
    let first = [instance("one", r#""ami", "tags""#), instance("two", UNSAFE), instance("three", SAFE)].concat();
    Sandbox::with([("a/main.tf", first), ("b/main.tf", instance("four", SAFE))])
}

/// What is between the brackets of each list.
fn lists(sandbox: &Sandbox) -> Vec<String> {
    let text = sandbox.read("a/main.tf") + &sandbox.read("b/main.tf");
    text.lines().filter_map(|line| Some(line.split_once("= [")?.1.strip_suffix(']')?.to_owned())).collect()
}

struct Prompt(PtySession);

impl Prompt {
    /// Runs a shell `script` in which `tfmod` is the binary.
    fn shell(sandbox: &Sandbox, script: &str) -> Self {
        let mut command = sandbox.command("sh");
        command.args(["-c", &format!("tfmod() {{ \"$0\" \"$@\"; }}; {script}"), TFMOD]);
        command.env("TERM", "xterm").env("NO_COLOR", "1").env_remove("VISUAL").env("EDITOR", "sh editor");
        Self(spawn_command(command, Some(60_000)).unwrap())
    }

    fn open(sandbox: &Sandbox) -> Self {
        Self::shell(sandbox, "tfmod apply -i")
    }

    /// What was shown up to the next question.
    fn shown(&mut self) -> String {
        self.0.exp_string(QUESTION).unwrap()
    }

    fn send(&mut self, key: char) {
        self.0.send(&key.to_string()).unwrap();
        self.0.flush().unwrap();
    }

    /// Answers a question with each key, and gives what was shown before each.
    fn press(&mut self, keys: &str) -> Vec<String> {
        keys.chars().map(|key| (self.shown(), self.send(key)).0).collect()
    }

    /// The rest of the output, in which there is no further question.
    #[track_caller]
    fn exits(mut self, code: i32) -> String {
        let rest = self.0.exp_eof().unwrap();
        assert!(matches!(self.0.process().wait().unwrap(), WaitStatus::Exited(_, status) if status == code), "{rest}");
        assert!(!rest.contains(QUESTION), "{rest}");
        rest
    }
}

#[track_caller]
fn assert_shows(screen: &str, texts: &[&str]) {
    texts.iter().for_each(|text| assert!(screen.contains(text), "{text:?} is not in:\n{screen}"));
}

#[test]
fn each_key_settles_the_hunks_that_it_should() {
    let (quoted, set) = (r#""ami", "tags""#, "ebs_block_device");
    for (flags, keys, expected, code) in [
        ("", "yyyy", ["ami, tags", set, "ami", "ami"], 0),
        ("", "nyny", [quoted, set, SAFE, "ami"], 1),
        ("", "ann", ["ami, tags", UNSAFE, "ami", SAFE], 1),
        ("--unsafe", "an", ["ami, tags", set, "ami", SAFE], 1),
        ("", "ydy", ["ami, tags", UNSAFE, SAFE, "ami"], 1),
        ("", "nAn", [quoted, UNSAFE, "ami", "ami"], 1),
        ("", "yq", ["ami, tags", UNSAFE, SAFE, SAFE], 1),
        ("", "\r x?q", [quoted, UNSAFE, SAFE, SAFE], 1),
        ("", "uyyuunyq", [quoted, set, SAFE, SAFE], 1),
        ("", "Auduiunnny", [quoted, UNSAFE, SAFE, "ami"], 1),
    ] {
        let sandbox = sandbox();
        let mut prompt = Prompt::shell(&sandbox, &format!("tfmod apply -i {flags}"));
        prompt.press(keys);
        prompt.exits(code);
        assert_eq!(lists(&sandbox), expected, "after {keys:?}");
        assert!(!sandbox.read("a/main.tf").contains('#'));
    }
}

#[test]
fn a_hunk_shows_its_place_diff_reason_and_cost() {
    let sandbox = sandbox();
    let mut prompt = Prompt::open(&sandbox);
    let screens = prompt.press("yn?nn");
    assert_shows(&screens[0], &["1 of 4  aws_instance.one  safe", "a/main.tf", "3 +    ignore_changes = [ami, tags]"]);
    assert_shows(&screens[1], &["2 of 4  aws_instance.two  unsafe", "reaches into a set", "cost      also hides"]);
    assert_shows(&screens[3], &["u  undo the last answer"]);
    assert_shows(&screens[4], &["4 of 4", "b/main.tf"]);
    assert!(screens.iter().all(|screen| !screen.contains("\x1b[3")), "NO_COLOR is not honoured");
    assert_shows(&prompt.exits(1), &["Fixed 2 findings in 1 file.", "2 safe fixes declined."]);
}

#[test]
fn a_long_list_fits_on_a_small_screen() {
    let entries = r#""ami", "tags", "user_data", "key_name", "monitoring", "subnet_id", "tenancy""#;
    let sandbox = Sandbox::with([("main.tf", instance("one", entries))]);
    let mut prompt = Prompt::open(&sandbox);
    let screen = prompt.press("n").remove(0);
    assert_shows(&screen, &["1 of 1", "and 4 more"]);
    assert!(screen.lines().count() < 24, "{screen}");
    prompt.exits(1);
}

#[test]
fn only_the_changed_words_are_highlighted() {
    let sandbox = Sandbox::with([("main.tf", instance("one", UNSAFE))]);
    let mut prompt = Prompt::shell(&sandbox, "unset NO_COLOR; tfmod apply -i");
    assert_shows(&prompt.press("y")[0], &["ebs_block_device\x1b[0m\x1b[7m\x1b[31m[0].volume_size\x1b[0m"]);
    prompt.exits(0);
}

#[test]
fn a_change_in_two_files_is_one_decision() {
    let sandbox = Sandbox::with([("a.tf", "variable \"old\" {}\n"), ("b.tf", "locals {\n  x = var.old\n}\n")]);
    let mut prompt = Prompt::shell(&sandbox, "tfmod rename var.old var.new -i");
    assert_shows(&prompt.press("y")[0], &["1 of 1", "+variable \"new\"", "+  x = var.new"]);
    prompt.exits(0);
    assert_eq!(sandbox.read("b.tf"), "locals {\n  x = var.new\n}\n");
}

#[test]
fn ignoring_writes_a_comment_that_later_runs_obey() {
    let sandbox = Sandbox::with([("main.tf", instance("one", r#""ami", "tags""#).replace('\n', "\r\n"))]);
    let before = sandbox.read("main.tf");
    let mut prompt = Prompt::open(&sandbox);
    prompt.press("i");
    assert_shows(&prompt.exits(0), &["Changed 1 file."]);
    let comment = "    # tfmod:ignore legacy-ignore-changes\r\n    ignore_changes";
    assert_eq!(sandbox.read("main.tf"), before.replace("    ignore_changes", comment));
    sandbox.tfmod("check").exits(0);
}

#[test]
fn an_edit_is_checked_and_can_be_corrected() {
    let sandbox = Sandbox::with([("main.tf", instance("one", SAFE))]);
    let mut prompt = Prompt::open(&sandbox);
    prompt.shown();
    for (change, complaint) in [
        ("s/ami]/ami/", "main.tf:"),
        ("s/ami$/ami tags]/", "main.tf:3"),
        ("s/ami tags/no_such_argument/", "no_such_argument"),
        ("d", "saved empty"),
    ] {
        sandbox.write("editor", format!("sed -i.old '{change}' \"$1\""));
        prompt.send('e');
        assert_shows(&prompt.shown(), &["error: ", complaint]);
    }
    sandbox.write("editor", "sed -i.old s/no_such_argument/wrong/ \"$1\"; exit 1");
    prompt.send('e');
    assert_shows(&prompt.shown(), &["the editor failed"]);
    sandbox.write("editor", "sed -i.old 's/no_such_argument/ami, user_data/' \"$1\"");
    prompt.send('e');
    assert_shows(&prompt.exits(0), &["Fixed 1 finding"]);
    assert_eq!(sandbox.read("main.tf"), instance("one", "ami, user_data"));
}

#[test]
fn ctrl_c_writes_nothing_and_restores_the_terminal() {
    let sandbox = sandbox();
    let before = sandbox.files();
    let script = "trap : INT; was=$(stty -g); tfmod apply -i; code=$?; [ $was = $(stty -g) ] && exit $code";
    let mut prompt = Prompt::shell(&sandbox, script);
    prompt.press("yy\x03");
    prompt.exits(130);
    assert_eq!(sandbox.files(), before);
}

#[test]
fn a_dry_run_prints_a_patch_of_the_accepted_hunks() {
    let (sandbox, untouched) = (sandbox(), lists(&sandbox()));
    let mut prompt = Prompt::shell(&sandbox, "tfmod apply -i --dry-run > chosen.patch");
    prompt.press("nyny");
    prompt.exits(1);
    assert_eq!(lists(&sandbox), untouched);
    sandbox.git_apply(sandbox.read("chosen.patch").as_bytes());
    assert_eq!(lists(&sandbox), [r#""ami", "tags""#, "ebs_block_device", SAFE, "ami"]);
}

#[test]
fn findings_are_reported_where_they_are_in_the_untouched_file() {
    let sandbox = sandbox();
    let mut prompt = Prompt::shell(&sandbox, "tfmod apply -i --dry-run --format github > annotations");
    prompt.press("iyq");
    prompt.exits(1);
    assert_shows(
        &sandbox.read("annotations"),
        &["a/main.tf,line=8,endLine=8,col=23,", "a/main.tf,line=13,endLine=13,col=23,"],
    );
}

#[test]
fn a_file_edited_while_the_prompt_is_open_is_not_overwritten() {
    let sandbox = sandbox();
    let mut prompt = Prompt::open(&sandbox);
    prompt.press("yyy");
    sandbox.write("a/main.tf", "# mine\n");
    prompt.press("y");
    assert_shows(&prompt.exits(2), &["a/main.tf: not written: the file changed"]);
    assert_eq!((sandbox.read("a/main.tf"), sandbox.read("b/main.tf")), ("# mine\n".into(), instance("four", "ami")));
}

#[test]
fn control_characters_are_shown_escaped() {
    let sandbox = Sandbox::with([("\x1b[2J.tf", format!("# \x1b]0;title\x07 \r over\n{}", instance("one", SAFE)))]);
    let mut prompt = Prompt::shell(&sandbox, "unset NO_COLOR; tfmod apply -i");
    assert_shows(&prompt.press("n")[0], &[r"\u{1b}[2J.tf", r"# \u{1b}]0;title\u{7} \r over"]);
    prompt.exits(1);
}

#[test]
fn with_no_terminal_it_is_an_error() {
    let sandbox = sandbox();
    let before = sandbox.files();
    sandbox.tfmod("apply -i").exits(2).says("`-i` needs a terminal");
    assert_eq!(sandbox.files(), before);
}

#[test]
fn a_progress_bar_is_drawn_only_on_a_terminal() {
    let sandbox = sandbox();
    assert_shows(&Prompt::shell(&sandbox, "tfmod check").exits(1), &["/2 modules"]);
    assert_eq!(Prompt::shell(&sandbox, "tfmod check --quiet").exits(1), "");
    assert!(!sandbox.tfmod("check").stderr.contains("modules"));
}

#[test]
fn the_end_of_an_escape_sequence_is_no_answer() {
    let sandbox = sandbox();
    let (before, mut prompt) = (sandbox.files(), Prompt::open(&sandbox));
    for sequence in ["\x1b[1;5A", "\x1bOA"] {
        prompt.shown();
        prompt.0.send(sequence).unwrap();
        prompt.0.flush().unwrap();
        prompt.0.exp_string("Press one of those keys").unwrap();
    }
    prompt.shown();
    prompt.send('q');
    prompt.0.exp_eof().unwrap();
    assert_eq!(sandbox.files(), before);
}

#[test]
fn an_upgrade_is_one_question_for_its_tree() {
    use crate::upgrades::{estate, queue, requires};
    let sandbox = estate(&[
        ("a", &[&requires("~> 5.0"), &queue("old_name"), &queue("risky")]),
        ("b", &[&requires("~> 5.0"), &queue("old_name")]),
        ("c", &[&requires("~> 5.0"), &queue("old_name"), &queue("gone")]),
    ]);
    let mut before = sandbox.files();
    let mut prompt = Prompt::shell(&sandbox, "tfmod apply -i -c up.hcl");
    let shown = prompt.press("nueyn");
    assert!(shown[0].contains("1 of 2  upgrade to aws 6  unsafe") && shown[1].contains("2 of 2"), "{shown:?}");
    assert_shows(&shown[3], &["lands as it is shown"]);
    let rest = prompt.exits(1);
    assert!(
        rest.contains("upgraded") && rest.contains("declined") && rest.contains("held by `aws_sqs_queue.gone`"),
        "{rest}"
    );
    let upgraded = sandbox.read("a/main.tf");
    assert!(upgraded.contains("~> 6.2") && !upgraded.contains("risky =") && !upgraded.contains("old_name ="));
    before.insert("a/main.tf".into(), upgraded.into());
    assert_eq!(sandbox.files(), before);
}
