//! Judges `tfmod moved` by two plans: one with the blocks that the refactorings wrote, and one with its own instead.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use anyhow::{Result, bail};
use regex::{Captures, Regex};
use serde_json::{Value, json};

use super::module::FORMER;

/// Takes out the `moved` blocks that the generator did not write, and has the others end where they first did.
pub fn without_new_blocks(code: &str) -> String {
    static BLOCK: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?m)^moved \{\s+from += (\S*)[^}]*\}").unwrap());
    let keep_old = |block: &Captures| match &block[1] {
        from if from.contains(FORMER) => format!("moved {{\n  from = {from}\n  to = {}\n}}", from.replace(FORMER, "")),
        _ => String::new(),
    };
    BLOCK.replace_all(code, keep_old).into_owned()
}

/// An object that is not found again is planned with the provider that state names, whose alias may have been renamed.
pub fn without_aliases(state: &str) -> String {
    static ALIAS: LazyLock<Regex> = LazyLock::new(|| Regex::new(r#"("provider": *"provider\[[^\]]*\])[^"]*"#).unwrap());
    ALIAS.replace_all(state, "$1").into_owned()
}

struct Fate<'a> {
    address: &'a str,
    is_deleted: bool,
}

/// What `plan` does with each managed object, by its address in the state.
fn fates(plan: &Value) -> BTreeMap<&str, Fate<'_>> {
    let changes = plan["resource_changes"].as_array().into_iter().flatten();
    let in_state = changes.filter(|it| it["mode"] == "managed" && it["change"]["actions"] != json!(["create"]));
    in_state
        .map(|it| {
            let address = it["address"].as_str().unwrap();
            let is_deleted = it["change"]["actions"] == json!(["delete"]);
            (it["previous_address"].as_str().unwrap_or(address), Fate { address, is_deleted })
        })
        .collect()
}

/// Whether it takes a new block to get from `old` to `new`. Terraform adds and drops a resource's `[0]` by itself.
fn needs_block(old: &str, new: &str) -> bool {
    let plain = |address: &str| address.strip_suffix("[0]").unwrap_or(address).replace(FORMER, "");
    plain(old) != plain(new)
}

/// The end of an address, after its calls.
fn resource(address: &str) -> &str {
    &address[address.rmatch_indices('.').nth(1).map_or(0, |(dot, _)| dot + 1)..]
}

/// The names and keys in `address`, less what changes with no new block.
fn parts(address: &str) -> impl Iterator<Item = &str> {
    address.split(['.', '[', ']']).filter(|part| !["", "0"].contains(part)).map(|part| part.trim_start_matches(FORMER))
}

/// How many objects of the `right` plan need a new block. One that changes its type is never paired, and does not count.
pub fn moved_objects(right: &Value) -> usize {
    let type_of = |address| resource(address).split('.').next();
    fates(right).iter().filter(|(old, it)| needs_block(old, it.address) && type_of(old) == type_of(it.address)).count()
}

/// How many of those `plan` takes to the same place. It is an error if it takes an object anywhere else.
pub fn found_objects(right: &Value, plan: &Value) -> Result<usize> {
    let (right, mut found) = (fates(right), 0);
    for (old, Fate { address, is_deleted }) in fates(plan) {
        let went_to = right[old].address;
        // An object gets part of the way, or stays, and is deleted there if one of its moves was not found.
        let is_on_the_way = parts(address).all(|part| parts(old).chain(parts(went_to)).any(|known| known == part));
        let is_left = is_deleted && is_on_the_way || !needs_block(old, address);
        if address == went_to {
            found += usize::from(needs_block(old, address));
        } else if !is_left {
            bail!("{old} went to {went_to}, and is now moved to {address}");
        }
    }
    Ok(found)
}

/// Whether `plan` has each object where the `right` one has it. One that is lost may change those that read it.
pub fn is_complete(right: &Value, plan: &Value) -> bool {
    let right = fates(right);
    fates(plan).iter().all(|(old, fate)| right[old].address == fate.address)
}

#[test]
fn a_swap_is_wrong_and_a_missing_block_is_not() {
    let plan = |moves: [(&str, &str, &str); 2]| {
        let change = |(old, new, action)| json!({ "mode": "managed", "previous_address": old, "address": new, "change": { "actions": [action] } });
        json!({ "resource_changes": moves.map(change) })
    };
    let right = plan([("x.a", "x.c", "no-op"), ("x.b", "x.d", "no-op")]);
    assert!(found_objects(&right, &plan([("x.a", "x.d", "no-op"), ("x.b", "x.c", "no-op")])).is_err());
    assert!(found_objects(&right, &plan([("x.a", "x.e", "delete"), ("x.b", "x.d", "no-op")])).is_err());
    assert_eq!(found_objects(&right, &plan([("x.a", "x.a", "delete"), ("x.b", "x.d", "no-op")])).unwrap(), 1);

    let right = plan([("module.m.x.a", "module.n.x.c", "no-op"), ("x.b", "x.b", "no-op")]);
    let ending_at = |end| found_objects(&right, &plan([("module.m.x.a", end, "delete"), ("x.b", "x.b", "no-op")]));
    assert!(ending_at("module.m.x.c").is_ok() && ending_at("module.n.x.a").is_ok());
    assert!(ending_at("module.other.x.a").is_err());
}
