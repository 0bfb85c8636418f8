//! A provider's alias: where it is declared or expected, chosen and passed, and what stands in for it in tests.

use std::path::Path;

use super::change::Change;
use super::sites::Sites;
use super::{refusals, test_files};
use crate::meaning::Moves;
use crate::model::{
    Address, Context, Kind, Launcher, Module, ProviderConfig, ProviderMention, ProviderRole, Reach, Test,
};
use crate::prose::did_you_mean;
use crate::refactor::provider_users;
use crate::references::Lineage;
use crate::references::launched::AddedCode;
use crate::syntax::Block;
use crate::text::{Location, Problem, Span};

/// The configuration that `provider.NAME.ALIAS` names.
fn config(address: &Address) -> ProviderConfig {
    ProviderConfig::parse(address.strip_prefix("provider.").unwrap_or(address))
}

fn declared(module: &Module) -> impl Iterator<Item = ProviderMention> {
    let mentions = module.provider_mentions().into_iter();
    mentions.filter(|it| matches!(it.role, ProviderRole::Declared | ProviderRole::Expected))
}

/// Where `module` declares or expects it.
pub fn declarations(module: &Module, address: &Address) -> Vec<Location> {
    let wanted = config(address);
    declared(module).filter(|it| it.config == wanted).map(|it| it.at).collect()
}

pub fn check(lineage: &Lineage, old: &Address, new: &Address) -> Result<(), Problem> {
    let home = lineage.home;
    refusals::unreadable(lineage, old).map_or(Ok(()), Err)?;
    refusals::check_names([old, new], |address| declarations(home, address), || missing(home, old))?;
    let (old, new) = (config(old), config(new));
    let mentions = lineage.provider_mentions();
    // One in JSON was changed by hand, as advised.
    let mut filled = mentions.iter().filter(|it| it.role == ProviderRole::Filled && !it.at.file.is_json());
    filled.find(|it| it.config == new).map_or(Ok(()), |it| {
        Err(it.at.problem(format!("this passes `{new}` already; remove it, or choose another name for `{old}`")))
    })
}

fn missing(home: &Module, old: &Address) -> Problem {
    let name = config(old).name;
    let aliases: Vec<_> = declared(home).filter(|it| it.config.name == name).filter_map(|it| it.config.alias).collect();
    refusals::missing_among(old, home, did_you_mean(old.name(), aliases.iter().map(String::as_str)))
}

pub fn change(sites: &mut Sites, new: &Address, at: &Location, context: Context) -> Change {
    let (lineage, old) = (sites.lineage, sites.old);
    let (wanted, home) = (config(old), lineage.home);
    let mentions: Vec<_> = lineage.provider_mentions().into_iter().filter(|it| it.config == wanted).collect();
    mentions.iter().for_each(|mention| rename(sites, mention));
    lineage.snapshot.tests_of(&home.dir).iter().for_each(|test| in_test(sites, test, new));
    in_callers(sites);
    in_launchers(sites, new);
    // State names the configuration that has the settings, never one that a module only expects.
    if mentions.iter().any(|it| it.role == ProviderRole::Declared) {
        let objects = provider_users::departed(context, home, &wanted);
        sites.costs.extend(objects.map(|it| format!("Terraform needs `{wanted}` while a state still has {it}")));
    }

    let edits = sites.edits();
    let mut moves = Moves::default();
    moves.add_alias(&home.dir, [wanted, config(new)]);
    let callers = lineage.snapshot.calls_to(&home.dir, Reach::Repository).into_iter().map(|call| call.caller);
    let is_filled = mentions.iter().any(|it| it.role == ProviderRole::Filled);
    let is_half_done = lineage.provider_mentions().iter().any(|it| it.config == config(new));
    let tops = [home].into_iter().chain(callers.filter(|_| is_filled)).filter(|_| !is_half_done);
    sites.compare(at, context, tops, &moves, &edits);
    Change::writing(new.name(), edits)
}

fn rename(sites: &mut Sites, ProviderMention { config, role, at }: &ProviderMention) {
    let (text, alias) = (at.text(), sites.old.name());
    let skipped = match role {
        ProviderRole::Declared => 0,
        _ => text.find(&config.name).map_or(0, |start| start + config.name.len()),
    };
    match text[skipped..].find(alias).map(|start| at.span.start + skipped + start) {
        Some(start) => sites.rename(Location::new(&at.file, Span::new(start, start + alias.len()))),
        None => sites.block(at, format!("write `{alias}` plainly here, then run this again")),
    }
}

/// A test's own block takes the place of the module's configuration of that name, in each run without `providers`.
fn in_test(sites: &mut Sites, test: &Test, new: &Address) {
    let (lineage, old) = (sites.lineage, sites.old);
    if test.file.is_json() {
        return test_files::in_json(sites, test.file);
    }
    let by_name = test.runs.iter().filter(|(run, _)| run.body.attribute("providers").is_none());
    let by_name = by_name.map(|(_, dir)| dir.as_deref()).chain(test.runs.is_empty().then_some(Some(test.owner)));
    let served: Vec<_> = by_name.collect();
    if !served.contains(&Some(&lineage.home.dir)) {
        return;
    }
    let own = |address: &Address| {
        let wanted = config(address);
        test.shared().filter_map(stand_in).filter(move |it| it.config == wanted)
    };
    for taken in own(new) {
        sites.block(&taken.at, format!("this would stand in for the module's `{}`; choose another name", taken.config));
    }
    let has_it = |dir: &Path| lineage.snapshot.module(dir).is_ok_and(|module| !declarations(module, old).is_empty());
    let mut modules = served.iter().copied().chain(test.rival.map(Some));
    let is_shared = modules.any(|dir| dir.is_none_or(|dir| dir != lineage.home.dir && has_it(dir)));
    for block in own(old) {
        if is_shared {
            sites.block(&block.at, "another module that this file runs may use it too; give those runs `providers`");
        }
        let passed = test.runs.iter().flat_map(|(run, _)| ProviderMention::in_block(run));
        passed.filter(|it| it.is_use() && it.config == block.config).for_each(|it| rename(sites, &it));
        rename(sites, &block);
    }
}

fn stand_in(block: &Block) -> Option<ProviderMention> {
    let alias = block.body.attribute("alias").filter(|_| matches!(block.kind(), "provider" | "mock_provider"))?;
    let config = ProviderConfig { name: block.label(0).to_owned(), alias: alias.string() };
    Some(ProviderMention { config, role: ProviderRole::Declared, at: Location::new(&block.file, alias.value) })
}

/// What may fill the configuration, and cannot be followed.
fn in_callers(sites: &mut Sites) {
    let (Lineage { snapshot, home, .. }, alias) = (sites.lineage, sites.old.name());
    for call in snapshot.calls_to(&home.dir, Reach::Repository).iter().chain(&snapshot.possible_calls_to(&home.dir)) {
        let Some(passed) = call.block.attribute("providers").filter(|it| it.value_text().contains(alias)) else {
            continue;
        };
        if passed.expr().is_err() {
            sites.unparsed(&Location::new(&passed.file, passed.value));
        }
        let cost =
            format!("the `source` of {} may or may not name this module", sites.place(&call.block.block.header()));
        if !call.is_certain && !sites.costs.contains(&cost) {
            sites.costs.push(cost);
        }
    }
    sites.doubt_unsearched();
}

fn in_launchers(sites: &mut Sites, new: &Address) {
    let (Lineage { snapshot, home, .. }, old) = (sites.lineage, config(sites.old));
    for launcher in snapshot.launchers_of(&home.dir) {
        let Launcher::Component { block, .. } = launcher else { continue };
        let Some(passed) = block.body.attribute("providers") else { continue };
        let keys = passed.expr().into_iter().flat_map(|map| map.children()).step_by(2);
        for key in keys.filter(|key| ProviderConfig::parse(&block.file.text(key.span)) == old) {
            let advice = format!("write `{}` in this component by hand, then run this again", config(new));
            sites.block(&Location::new(&block.file, key.span), advice);
        }
    }
    for (address, advice) in [(sites.old, "so change it there too"), (new, "so it may be taken")] {
        let written = Address::new(Kind::Other, &old.name, address.name());
        let AddedCode { uses, doubts } = AddedCode::of(snapshot, &home.dir, &written);
        let uses: Vec<_> = uses.iter().map(|at| sites.place(at)).collect();
        let uses = uses.iter().map(|at| format!("Terragrunt adds what is in {at}, which has `{written}`, {advice}"));
        sites.costs.extend(uses.chain(doubts.into_iter().filter(|_| address != new)));
    }
}
