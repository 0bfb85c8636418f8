//! `-c applied-moves`.

use serde_json::{Value, json};

use crate::refactor::refuses;
use crate::support::Sandbox;

const PRUNE: &str = "apply -c applied-moves";
const CODE: &str = "resource \"terraform_data\" \"c\" {}\n";

/// Each object is a name, with its module before a `/` and its key after a `:`.
fn state(objects: &str) -> String {
    let resource = |object: &str| {
        let (module, object) = object.split_once('/').unwrap_or(("", object));
        let (name, key) = object.split_once(':').map_or((object, Value::Null), |(name, key)| (name, key.into()));
        let instances = json!([{ "index_key": key, "attributes": {} }]);
        json!({ "mode": "managed", "module": module, "type": "terraform_data", "name": name, "instances": instances })
    };
    json!({ "version": 4, "resources": Vec::from_iter(objects.split_whitespace().map(resource)) }).to_string()
}

fn moved(from: &str, to: &str) -> String {
    format!("\nmoved {{\n  from = terraform_data.{from}\n  to   = terraform_data.{to}\n}}\n")
}

/// Whether `block` goes, given the states of two workspaces.
#[track_caller]
fn goes(block: &str, [default, other]: [&str; 2]) -> bool {
    let sandbox = Sandbox::with([
        ("main.tf", CODE.to_owned() + block),
        ("terraform.tfstate", state(default)),
        ("terraform.tfstate.d/other/terraform.tfstate", state(other)),
    ]);
    sandbox.tfmod(PRUNE).exits(0);
    sandbox.read("main.tf") == CODE
}

#[test]
fn a_block_goes_once_every_workspace_is_past_it() {
    let import = "\nimport {\n  to = terraform_data.c\n  id = 1\n}\n";
    let each = "\nimport {\n  for_each = { x = 1, y = 2 }\n  to = terraform_data.c[each.key]\n  id = each.value\n}\n";
    let removed = "\nremoved {\n  from = module.m\n}\n";
    for (block, applied, pending) in [
        (&*moved("a", "c"), ["c", ""], ["c", "a"]),
        (import, ["c", "c"], ["c", ""]),
        (each, ["c:x c:y"; 2], ["c:x c:y", "c:x"]),
        (removed, ["c", "c"], ["c", "module.m[0]/c"]),
    ] {
        assert!(goes(block, applied) && !goes(block, pending), "{block}");
    }
}

#[test]
fn a_chain_stays_from_where_an_object_is() {
    let chain = [CODE, &moved("z", "a"), &moved("a", "b"), &moved("b", "c")].concat().replace('\n', "\r\n");
    let sandbox = Sandbox::with([("main.tf", &chain), ("main.tofu", &chain), ("terraform.tfstate", &state("a"))]);
    sandbox.tfmod(PRUNE).exits(0);
    let expected = [CODE, &moved("a", "b"), &moved("b", "c")].concat().replace('\n', "\r\n");
    assert_eq!([sandbox.read("main.tf"), sandbox.read("main.tofu")], [expected.clone(), expected]);
}

#[test]
fn what_the_states_cannot_show_is_never_safe() {
    let code = CODE.to_owned() + &moved("a", "c");
    let sandbox = Sandbox::with([("main.tf", &code)]);
    let leaves = |arguments: &str, message| {
        let before = sandbox.files();
        sandbox.tfmod(&format!("{PRUNE} {arguments}")).says(message);
        assert_eq!(sandbox.files(), before);
    };
    leaves("", "there is no state");
    sandbox.write("terraform.tfstate", state("other"));
    leaves("", "no state has anything at `terraform_data.c`");
    sandbox.write("terraform.tfstate", state("c"));
    sandbox.write("terraform.tfstate.d/other/terraform.tfstate", r#"{"encrypted_data": "x"}"#);
    leaves("", "other/terraform.tfstate cannot be read");
    sandbox.write("backend.tf", "terraform {\n  backend \"s3\" {}\n}\n");
    leaves("", "there is no state");
    let resources = json!([{ "mode": "managed", "type": "terraform_data", "name": "c", "values": {} }]);
    let plan =
        json!({ "format_version": "1.2", "prior_state": { "values": { "root_module": { "resources": resources } } } });
    sandbox.write("plan.json", plan.to_string());
    leaves("--state plan.json", "is a plan");

    let call = "module \"m\" {\n  source = \"./m\"\n}\n";
    let sandbox = Sandbox::with([("main.tf", call), ("m/main.tf", &code), ("terraform.tfstate", &state("module.m/a"))]);
    refuses(&sandbox, &format!("{PRUNE} --unsafe"), 0, "");
    sandbox.write("terraform.tfstate", state("module.m/c"));
    refuses(&sandbox, PRUNE, 1, "whoever calls this module");
    sandbox.tfmod(&format!("{PRUNE} --unsafe")).exits(0);
    assert_eq!(sandbox.read("m/main.tf"), CODE);
}

#[test]
fn a_state_is_never_taken_for_that_of_a_root_with_like_code() {
    let code = CODE.to_owned() + &moved("a", "c");
    let sandbox = Sandbox::with([("dev/main.tf", &code), ("prod/main.tf", &code), ("dev.json", &state("c"))]);
    refuses(&sandbox, &format!("{PRUNE} --state dev.json"), 2, "alike; run this on one root at a time");
    sandbox.tfmod(&format!("{PRUNE} --state dev.json dev")).exits(0);
    assert_eq!([sandbox.read("dev/main.tf"), sandbox.read("prod/main.tf")], [CODE, &code]);
    refuses(&sandbox, &format!("{PRUNE} --state dev.json"), 2, "alike");
}
