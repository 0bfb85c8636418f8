//! What Terraform cannot express, and what would change others than the one caller.

use super::Refusal;
use super::border::{Border, Direction};
use super::cargo;
use super::draft::Draft;
use crate::model::state::InstanceAddress;
use crate::model::{Declaration, Kind, Launcher, Module, Reach};
use crate::prose::{series, some_of};
use crate::refactor::removal::{fragment_reading, is_sample};
use crate::refactor::rename::unreadable;
use crate::references::Lineage;
use crate::references::launched::AddedCode;
use crate::syntax::Attribute;
use crate::text::seen_from;

/// For the `chosen` blocks of the module `source`.
pub fn of_blocks(draft: &mut Draft, source: &Module, chosen: &[Declaration]) -> Result<(), Refusal> {
    let (context, lineage) = (draft.start, Lineage::of(draft.start.snapshot, source));
    for declaration @ Declaration { address, .. } in chosen {
        cargo::check_file(draft, context.snapshot, source, declaration)?;
        if let Some(problem) = unreadable(&lineage, address) {
            return Err(format!(
                "{} cannot be read ({}); repair that first",
                seen_from(&draft.home.dir, &problem.path),
                problem.message
            ));
        }
        let AddedCode { uses, doubts } = AddedCode::of(context.snapshot, &source.dir, address);
        if let Some(at) = uses.first() {
            return Err(format!(
                "Terragrunt adds the code at {}, which names `{address}`; move it by hand",
                draft.place(at)
            ));
        }
        let fragment =
            matches!(address.kind(), Kind::Local | Kind::Data).then(|| fragment_reading(context, &source.dir, address));
        draft.costs.extend(doubts.into_iter().chain(fragment.flatten()));
    }
    Ok(())
}

pub fn of_border(draft: &mut Draft, border: &Border) -> Result<(), Refusal> {
    let (snapshot, Border { call, child, parent, direction }) = (draft.snapshot.clone(), border);
    let sides = border.sides(draft.context(&snapshot))?;
    if let Some(repetition) = sides.call.repetition() {
        let name = repetition.name();
        return Err(format!(
            "`{call}` has `{name}`, so there is one of each of its blocks for each instance; unset `{name}` first, or move it by hand"
        ));
    }
    if let [_, other, ..] = &sides.parent.declarations(call)[..] {
        return Err(format!("`{call}` is written at {} too; merge the two first", draft.place(&other.name_location())));
    }
    let calls = snapshot
        .possible_calls_to(child)
        .into_iter()
        .filter(|it| it.caller.dir != *parent || it.block.address() != *call);
    let calls = calls.map(|it| format!("`{}` at {}", it.block.address(), draft.place(&it.block.block.header())));
    let tests = snapshot.tests_of(child).into_iter().map(|test| &*test.file.source.path);
    let files = snapshot.launchers_of(child).into_iter().filter(|it| it.is_certain()).map(Launcher::path).chain(tests);
    let own_state = sides.child.has_own_state().then(|| "its own state".to_owned());
    let others: Vec<_> = calls.chain(files.map(|path| seen_from(&draft.home.dir, path))).chain(own_state).collect();
    if !others.is_empty() {
        let change = if *direction == Direction::Down { "gain" } else { "lose" };
        let others = if others.len() > 3 { some_of(others) } else { series(others) };
        return Err(format!(
            "the module of `{call}` also serves {others}, which would {change} what moves; give the call a module of its own first"
        ));
    }
    if let Some(problem) =
        snapshot.unreadable_callers(child, Reach::Repository).first().or(snapshot.unsearched(child).first())
    {
        draft.costs.push(format!(
            "{} cannot be read, and may call the same module",
            seen_from(&draft.home.dir, &problem.path)
        ));
    }
    let lineage = Lineage::of(&snapshot, sides.parent);
    let in_tests = lineage.tests().flat_map(|(test, _)| test.file.body().blocks());
    let mut overrides =
        in_tests.flat_map(|it| it.body.blocks().chain([it])).filter(|it| it.kind() == "override_module");
    let is_call = |target: &Attribute| InstanceAddress::written(target).is_some_and(|it| it.resource == *call);
    if let Some(block) = overrides.find(|block| block.body.attribute("target").is_some_and(is_call)) {
        let at = draft.place(&block.header());
        draft.costs.push(format!("the test at {at} stands in for all of `{call}`, and has to follow by hand"));
    }
    let is_new = draft.start.snapshot.module(child).ok().is_none_or(|module| module.files.is_empty());
    if is_sample(parent, child) && !is_new {
        draft
            .costs
            .push(format!("only an example or a test calls the module of `{call}`, so its users are out of sight"));
    }
    if is_new && !child.starts_with(parent) && !snapshot.launchers_of(parent).is_empty() {
        draft
            .costs
            .push("Terragrunt copies only what is before `//` in `source`, which must hold the new module".to_owned());
    }
    Ok(())
}
