//! `--state` and `--snapshot`: what is read, and what stops the run.

use serde_json::{Value, json};

use crate::support::{Ran, Sandbox, TFMOD};

const ID: &str = "snap-0123456789abcdef0";
const PIN: &str = "apply -c pin-snapshot-id";
const SECRET: &str = "hunter2";

/// The quoted entry is something that a default run would fix.
const CODE: &str = r#"resource "aws_instance" "db" {
  count = 2

  ebs_block_device {
    device_name = "xvdd"
  }

  lifecycle {
    ignore_changes = ["ami"]
  }
}
"#;

fn attributes(snapshot: &str) -> Value {
    json!({ "user_data": SECRET, "ebs_block_device": [{ "device_name": "xvdd", "snapshot_id": snapshot }] })
}

fn state(module: &str, name: &str, snapshot: &str) -> String {
    let instances = [json!({ "index_key": 1, "attributes": attributes(snapshot) })];
    let resource =
        json!({ "module": module, "mode": "managed", "type": "aws_instance", "name": name, "instances": instances });
    json!({ "version": 4, "resources": [resource] }).to_string()
}

fn with_state(state: impl AsRef<[u8]>) -> Sandbox {
    Sandbox::with([("main.tf", CODE.as_bytes()), ("state.json", state.as_ref())])
}

#[track_caller]
fn refused(sandbox: &Sandbox, arguments: &str) -> Ran {
    let before = sandbox.files();
    let ran = sandbox.tfmod(arguments).exits(2);
    assert_eq!(sandbox.files(), before);
    assert!(!ran.stderr.contains(SECRET), "{}", ran.stderr);
    ran
}

#[track_caller]
fn assert_pinned(sandbox: &Sandbox, file: &str, id: &str) {
    let wanted = format!("snapshot_id = lookup({{ \"1\" = \"{id}\" }}, count.index, null)");
    assert!(sandbox.read(file).contains(&wanted), "{}", sandbox.read(file));
}

#[test]
fn every_kind_of_state_gives_the_same_pin() {
    let stored = state("", "db", ID);
    let shown = |snapshot, deposed: Option<&str>| json!({ "mode": "managed", "type": "aws_instance", "name": "db", "index": 1, "deposed_key": deposed, "values": attributes(snapshot) });
    let resources = [shown(ID, None), shown("snap-0deadbee", Some("0a"))];
    let values = json!({ "format_version": "1.0", "values": { "root_module": { "resources": resources } } });
    let plan = json!({ "format_version": "1.2", "prior_state": values });
    let from_powershell = format!("\u{feff}{stored}\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [format!("\u{feff}{stored}"), stored, values.to_string(), plan.to_string()];
    for bytes in texts.into_iter().map(String::into_bytes).chain([from_powershell]) {
        let sandbox = Sandbox::with([("main.tf", CODE)]);
        let ran = Ran::of(sandbox.command(TFMOD).args(PIN.split(' ')).args(["--state", "-"]), &bytes).exits(0);
        assert!(!ran.says("in standard input").stderr.contains(SECRET));
        assert_pinned(&sandbox, "main.tf", ID);
    }
}

#[test]
fn a_file_that_is_not_usable_state_names_its_cause() {
    let whole = state("", "db", ID);
    let cases = [
        ("", "this is empty", "terraform state pull"),
        (&whole[..whole.len() - 9], "state.json:1: EOF", "terraform state pull"),
        ("PK\x03\x04tfplan", "binary plan file", "terraform show -json PLAN"),
        (r#"{"meta": {}, "encrypted_data": "hunter2", "encryption_version": "v0"}"#, "encrypted", "tofu show -json"),
        (
            "{\"@level\":\"info\"}\n{\"@level\":\"info\"}\n",
            "log of `terraform plan -json`",
            "terraform show -json PLAN",
        ),
        (r#"{"version": 3, "backend": {"type": "s3"}}"#, "only backend settings", "terraform state pull"),
        (r#"{"version": 2, "modules": []}"#, "version 2 is not read", "terraform show -json"),
        (r#"{"version": 4, "resources": "hunter2"}"#, "wrong type", "terraform state pull"),
        (r#"{"password": {"value": "hunter2"}}"#, "this is not state", "terraform state pull"),
        (r#"{"format_version": "1.0"}"#, "holds no resources", "terraform state pull"),
        (&state("", "web", ID), "such as aws_instance.web, is in the scanned", "terraform state pull"),
    ];
    for (text, cause, command) in cases {
        for codemods in ["apply", PIN] {
            refused(&with_state(text), &format!("{codemods} --state state.json")).says(cause).says(command);
        }
    }
}

#[test]
fn one_state_that_matches_nothing_stops_the_others() {
    let sandbox = with_state(state("", "db", ID));
    sandbox.write("other.json", state("", "web", ID));
    refused(&sandbox, &format!("{PIN} -c default --state state.json --state other.json"))
        .says("other.json: no resource");
}

#[test]
fn a_module_that_cannot_be_read_is_named_when_nothing_matches() {
    let sandbox = with_state(state("", "db", ID));
    sandbox.write("main.tf", &CODE[..CODE.len() - 2]);
    refused(&sandbox, "apply --state state.json").says("main.tf:1");
}

#[test]
fn a_state_with_nothing_to_pin_says_how_to_get_the_id() {
    let run = |state: String| refused(&with_state(state), &format!("{PIN} -c default --state state.json"));
    run(state("", "db", "")).says("only once it is refreshed").says("terraform show -json PLAN");
    run(state("", "db", SECRET)).says("not a snapshot's id");
    run(state("module.other", "db", ID)).says("module.other.aws_instance.db[1] is not in the scanned modules");
    refused(&with_state(""), PIN).says("no snapshots are given");
}

#[test]
fn a_state_that_fits_two_root_modules_pins_neither() {
    let sandbox =
        Sandbox::with([("prod/main.tf", CODE), ("staging/main.tf", CODE), ("state.json", &state("", "db", ID))]);
    refused(&sandbox, &format!("{PIN} --state state.json")).says("more than one module").says("staging");
    refused(&sandbox, &format!("{PIN} --snapshot aws_instance.db[1]:xvdd={ID}")).says("more than one module");
    sandbox.tfmod(&format!("{PIN} prod --state state.json")).exits(0);
    assert_pinned(&sandbox, "prod/main.tf", ID);
    assert_eq!(sandbox.read("staging/main.tf"), CODE);
}

#[test]
fn a_child_module_outside_the_paths_is_asked_for() {
    let root = format!("{CODE}module \"db\" {{\n  source = \"../db\"\n}}\n");
    let sandbox =
        Sandbox::with([("prod/main.tf", &*root), ("db/main.tf", CODE), ("state.json", &state("module.db", "db", ID))]);
    refused(&sandbox, &format!("{PIN} prod --state state.json")).says("db, which was not scanned");
    sandbox.tfmod(&format!("{PIN} prod db --state state.json")).exits(0);
    assert_pinned(&sandbox, "db/main.tf", ID);
    assert_eq!(sandbox.read("prod/main.tf"), root);
}

#[test]
fn a_snapshot_flag_that_is_wrong_or_unused_stops_the_run() {
    let sandbox = with_state("");
    let good = format!("--snapshot aws_instance.db[0]:xvdd={ID}");
    let cases = [
        ("aws_instance.db[1]:xvdd=vol-0123456789abcdef0", "aws ec2 describe-volumes"),
        ("aws_instance.db[1]:xvdd=snap-0123456789abcdef", "8 or 17"),
        ("aws_instance.db[blue]:xvdd=ID", "needs its double quotes"),
        ("aws_instance.db=ID", "expected ADDRESS:DEVICE=ID"),
        ("aws_instance.web:xvdd=ID", "aws_instance.web is not in the scanned modules"),
        ("aws_instance.db:xvdd=ID", "its instances have indexes"),
        ("aws_instance.db[2]:xvdd=ID", "does not reach that index"),
        ("aws_instance.db[1]:/dev/xvdd=ID", "must match exactly, and the code has `xvdd`"),
        ("aws_instance.db[0]:xvdd=snap-0123abcd", "given two snapshots"),
    ];
    for (flag, cause) in cases {
        refused(&sandbox, &format!("{PIN} {good} --snapshot {}", flag.replace("ID", ID))).says(cause);
    }
    refused(&sandbox, &format!("apply {good}")).says("add `-c pin-snapshot-id`");
}

#[test]
fn a_snapshot_flag_wins_over_state() {
    let sandbox = with_state(state("", "db", ID));
    sandbox.tfmod(&format!("{PIN} --state state.json --snapshot aws_instance.db[1]:xvdd=snap-0123abcd")).exits(0);
    assert_pinned(&sandbox, "main.tf", "snap-0123abcd");
}

#[test]
fn a_snapshot_flag_alone_does_not_pin_a_module_that_repeats() {
    let root = "module \"db\" {\n  source = \"./db\"\n  count  = 2\n}\n";
    let sandbox = Sandbox::with([("main.tf", root), ("db/main.tf", CODE)]);
    let ran = sandbox.tfmod(&format!("{PIN} --snapshot module.db[0].aws_instance.db[1]:xvdd={ID}"));
    ran.exits(1).says("called more than once");
    assert_eq!(sandbox.read("db/main.tf"), CODE);
}

#[test]
fn code_with_workspaces_is_not_pinned_from_one_state() {
    let sandbox = with_state(state("", "db", ID));
    sandbox.write("locals.tf", "locals {\n  environment = terraform.workspace\n}\n");
    sandbox.tfmod(&format!("{PIN} --state state.json")).exits(1).says("in any other workspace");
    assert_eq!(sandbox.read("main.tf"), CODE);

    sandbox.write("smaller.json", state("", "db", "").replace("\"index_key\":1", "\"index_key\":0"));
    sandbox.tfmod(&format!("{PIN} --state state.json --state smaller.json")).exits(0);
    assert_pinned(&sandbox, "main.tf", ID);
}

#[test]
fn the_entry_goes_with_the_pin_even_when_it_could_be_widened() {
    let sandbox = with_state(state("", "db", ID));
    sandbox.write("main.tf", CODE.replace("ami", "ebs_block_device.snapshot_id"));
    sandbox.tfmod("check").exits(1).says("-c pin-snapshot-id");
    sandbox.tfmod("apply --unsafe -c default -c pin-snapshot-id --state state.json").exits(0);
    assert_pinned(&sandbox, "main.tf", ID);
    assert!(!sandbox.read("main.tf").contains("ignore_changes"), "{}", sandbox.read("main.tf"));
}

#[test]
fn a_pin_that_rests_on_an_unreadable_input_is_not_called_clean() {
    let code = "variable \"ids\" {}\nresource \"aws_instance\" \"db\" {\n  ebs_block_device {\n    device_name = \"xvdd\"\n    \
        snapshot_id = \"snap-0123abcd\"\n  }\n  ebs_block_device {\n    device_name = \"xvde\"\n    snapshot_id = var.ids.e\n  }\n}\n";
    let volumes = json!([{ "device_name": "xvdd", "snapshot_id": "snap-0123abcd" }, { "device_name": "xvde" }]);
    let instances = json!([{ "attributes": { "ebs_block_device": volumes } }]);
    let resource = json!({ "mode": "managed", "type": "aws_instance", "name": "db", "instances": instances });
    let state = json!({ "version": 4, "resources": [resource] }).to_string();
    let sandbox = Sandbox::with([("main.tf", code), ("state.json", &state), ("terraform.tfvars", "ids = {\n")]);
    let command = "check -c pin-snapshot-id --state state.json";
    sandbox.tfmod(command).says("stays null for `xvde`").says("--var-file");
    sandbox.write("terraform.tfvars", "ids = { e = null }\n");
    sandbox.tfmod(command).exits(0).says("Nothing to fix");
}
