//! What it takes to delete one declaration that nothing in its module reads, and what that costs.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use super::key::layers;
use super::readers::Reader;
use super::{Choice, forgetting};
use crate::model::{
    Address, Context, Declaration, Kind, Module, ProviderConfig, ProviderMention, ProviderRole, Reach, Resource,
    configures_provider,
};
use crate::refactor::provider_users;
use crate::refactor::rename::{Outside, Sites, unreadable};
use crate::references::launched::{AddedCode, LaunchedInputs, Surveys};
use crate::references::{Lineage, Written};
use crate::rewrite::cursor::Cursor;
use crate::rewrite::{deletion, moved};
use crate::syntax::{Block, ExprKind, File, FileKind, Item, is_configuration};
use crate::text::{Edit, Location, seen_from};

#[derive(Default)]
pub struct Effects {
    pub edits: Vec<Edit>,
    /// How many of those take out a value that it is given.
    pub settings: usize,
    /// Those that are not among the mentions of its address: they follow a value, or are outside Terraform's files.
    pub readers: Vec<Reader>,
    pub obstacle: Option<String>,
    /// The modules that share one of its inputs. With the last of their variables, that goes too.
    pub partners: Vec<PathBuf>,
    pub costs: Vec<String>,
    pub notes: Vec<String>,
}

/// What is worked out once for all the declarations of a module.
#[derive(Default)]
pub struct Shared<'s> {
    outside: Outside<'s>,
    unseen_readers: OnceCell<Option<String>>,
}

impl Effects {
    pub fn of<'s>(lineage: &'s Lineage<'s>, context: Context, shared: &Shared<'s>, choice: &'s Choice) -> Self {
        let (home, Choice { declaration, forgets, .. }) = (lineage.home, choice);
        let mut effects =
            Self { obstacle: choice.obstacle.clone(), costs: Vec::from_iter(choice.cost.clone()), ..Self::default() };
        let layers = layers(home, declaration);
        for layer in &layers {
            let file = &layer.block.file;
            let mut edit = deletion::of(&Location::new(file, layer.span()), &layer.address);
            if *forgets && FileKind::of(&file.path) != Some(FileKind::Override) {
                edit.text = forgetting::block(context, home, &Resource::new(layer.block)) + "\n";
            }
            effects.edits.push(edit);
            if home.file(&file.path).is_some_and(File::is_json) {
                effects.block(format!("tfmod does not edit JSON; delete it from {} by hand", file.name()));
            }
        }
        if declaration.address.kind() != Kind::Other {
            effects.look_outside(Sites::new(lineage, &declaration.address, None), context, &shared.outside);
        }
        let blocks: Vec<_> = layers.iter().map(|layer| layer.block).collect();
        if *forgets {
            effects.costs.extend(pinned_caller(lineage, context));
        }
        if declaration.address.kind().is_in_state() {
            effects.costs.extend(provider_users::retired(lineage, declaration.block).map(|config| {
                format!(
                    "the last commit has `{config}`, and Terraform cannot plan a state that still names it; apply first"
                )
            }));
        }
        match declaration.block.kind() {
            "resource" if !forgets => effects.destroy(declaration, &blocks),
            "module" => effects.drop_call(home, context, choice),
            "output" => {
                let unseen = shared.unseen_readers.get_or_init(|| unseen_readers(home, context));
                effects.costs.extend(unseen.iter().cloned().chain(lost_check(&blocks)));
            }
            _ if let Some(config) = ProviderConfig::of(declaration.block) => {
                effects.drop_provider(home, context, &config, &blocks)
            }
            _ => effects.costs.extend(history_cost(declaration.block).map(str::to_owned)),
        }
        effects
    }

    fn block(&mut self, advice: String) {
        self.obstacle.get_or_insert(advice);
    }

    /// What a rename would change outside the module either gives the declaration a value, and goes, or reads it.
    fn look_outside<'s>(&mut self, mut sites: Sites<'s>, context: Context, outside: &Outside<'s>) {
        let (lineage, address) = (sites.lineage, sites.old);
        if let Some(problem) = unreadable(lineage, address) {
            let path = sites.shown(&problem.path);
            return self
                .block(format!("{path} may use it and cannot be read ({}); repair that first", problem.message));
        }
        let added = AddedCode::of(context.snapshot, &lineage.home.dir, address).uses;
        self.readers.extend(added.into_iter().map(|at| Reader::named(ADDED_CODE, at)));
        if matches!(address.kind(), Kind::Local | Kind::Data) {
            self.costs.extend(fragment_reading(context, &lineage.home.dir, address));
        }
        outside.find(&mut sites, context);
        if address.kind() == Kind::Variable {
            self.take_inputs(&mut sites, &outside.surveys, address.name());
        }
        for name in sites.names.values() {
            match context.snapshot.file(&name.file.path).ok().and_then(|file| setting_at(file, name, address)) {
                Some(edits) => {
                    self.settings += 1;
                    self.edits.extend(edits);
                }
                None => self.readers.push(Reader::outside(context.snapshot, name.clone())),
            }
        }
        sites.obstacles.iter().for_each(|(at, advice)| self.block(format!("at {}, {advice}", sites.place(at))));
        self.costs.extend(sites.costs);
        self.notes.extend(sites.notes);
    }

    /// Terragrunt passes over an input that a module lacks, so one that something else needs can stay.
    fn take_inputs<'s>(&mut self, sites: &mut Sites<'s>, surveys: &Surveys<'s>, name: &str) {
        let dir = &sites.lineage.home.dir;
        let found = LaunchedInputs::of(sites.lineage.snapshot, surveys, dir, name, &|_| false);
        for input in found.inputs {
            self.partners.extend(input.shared_with.iter().filter_map(|unit| Some(unit.module()?.to_owned())));
            match input.kept_for(dir) {
                Some(why) => self.notes.push(format!("the input at {} stays, as {why}", sites.place(&input.key))),
                None => sites.rename(input.key),
            }
        }
        self.costs.extend(found.doubts);
    }

    fn destroy(&mut self, Declaration { address, .. }: &Declaration, blocks: &[&Block]) {
        self.costs.push(format!("the next apply destroys `{address}`"));
        self.notes.push(FORGET.to_owned());
        self.costs.extend(
            blocks
                .iter()
                .any(|block| has_destroy_provisioner(block))
                .then(|| "its destroy-time provisioner does not run once the block is gone".to_owned()),
        );
        if blocks.iter().any(|block| prevents_destroy(block)) {
            self.block(format!("it has `prevent_destroy`, {PROTECTED}"));
        }
    }

    fn drop_provider(&mut self, home: &Module, context: Context, config: &ProviderConfig, layers: &[&Block]) {
        let ProviderConfig { name, alias } = config;
        if let Some(alias) = alias {
            let added = AddedCode::of(context.snapshot, &home.dir, &Address::new(Kind::Other, name, alias));
            self.readers.extend(added.uses.into_iter().map(|at| Reader::named(ADDED_CODE, at)));
            self.costs.extend(added.doubts);
        }
        // An empty default is what Terraform assumes, but a call can only pass a provider that the module declares.
        if alias.is_some() || layers.iter().any(|block| configures_provider(block)) {
            self.costs.extend(provider_cost(home, context, config));
        } else if home.requirements().provider(name).written.is_empty() {
            let mut mentions = home.provider_mentions().into_iter();
            let passing = mentions.find(|it| it.role == ProviderRole::Passed && it.config == *config);
            let passing = passing.map(|it| it.at.seen_from(&home.dir));
            self.costs.extend(passing.map(|at| format!("{at} may pass it on, which needs it in `required_providers`")));
        }
    }

    fn drop_call(&mut self, home: &Module, context: Context, Choice { declaration, forgets, .. }: &Choice) {
        let (snapshot, address) = (context.snapshot, &declaration.address);
        let tree = snapshot.certain_call(&home.dir, address).map(|call| snapshot.tree_of(&call.callee));
        let inside = |kind| tree.iter().flatten().flat_map(move |module| module.blocks(kind));
        if !forgets {
            self.costs.push(format!("the next apply destroys all that is in `{address}`"));
            self.notes.push(FORGET.to_owned());
            if let Some(block) = inside("resource").find(|block| prevents_destroy(block)) {
                self.block(format!("{} has `prevent_destroy`, {PROTECTED}", block.header().seen_from(&home.dir)));
            }
        }
        // An empty block is the module's own provider too, unless the call fills it.
        let given = ProviderMention::in_block(declaration.block);
        let is_filled = |name| given.iter().any(|it| it.role == ProviderRole::Filled && it.config.name == name);
        if let Some(provider) = inside("provider").find(|it| configures_provider(it) || !is_filled(it.label(0))) {
            self.costs.push(format!(
                "Terraform cannot plan a state that still has its objects without the provider at {}",
                provider.header().seen_from(&home.dir)
            ));
        }
    }
}

const ADDED_CODE: &str = "the code that Terragrunt adds";
const FORGET: &str = "`--forget` leaves what is deployed standing";
const PROTECTED: &str = "which would go with it; take that out first, or use `--forget`";

fn prevents_destroy(resource: &Block) -> bool {
    let setting = resource.body.block("lifecycle").and_then(|lifecycle| lifecycle.body.attribute("prevent_destroy"));
    setting.is_some_and(|setting| setting.value_text().trim_matches('"') != "false")
}

fn has_destroy_provisioner(resource: &Block) -> bool {
    let provisioners = resource.body.blocks().filter(|block| block.kind() == "provisioner");
    provisioners.filter_map(|block| block.body.attribute("when")).any(|when| when.value_text().contains("destroy"))
}

/// The edits that take out the argument, block or field whose name is at `name`. None if a read is there.
fn setting_at(file: &File, name: &Location, address: &str) -> Option<Vec<Edit>> {
    let item = file.body().enclosing(name.span.start).last()?;
    let attribute = match item {
        Item::Attribute(attribute) if attribute.value.contains(name.span) => attribute,
        _ => return Some(vec![deletion::of(&Location::new(&name.file, item.span()), address)]),
    };
    let mut edits = None;
    attribute.expr().ok()?.walk_scoped(&mut |part, _| {
        let ExprKind::Object(fields) = &part.kind else { return };
        let keys = fields.iter().map(|(key, _)| key).filter(|key| key.span.contains(name.span));
        if let Some(key) = keys.filter_map(|key| key.unwrapped().as_str()).next() {
            edits = Cursor::Value(&attribute.file, part).remove(key);
        }
    });
    Some(edits?.into_iter().map(|edit| deletion::for_address(edit, address)).collect())
}

/// Why the module's outputs may be read from out of sight.
fn unseen_readers(home: &Module, context: Context) -> Option<String> {
    let snapshot = context.snapshot;
    if home.has_own_state() || snapshot.is_root(home) {
        return Some("it leaves the state, where other configurations and scripts may read it".to_owned());
    }
    let calls = snapshot.calls_to(&home.dir, Reach::Repository);
    if calls.iter().any(|call| !is_sample(&call.caller.dir, &home.dir)) || !snapshot.launchers_of(&home.dir).is_empty()
    {
        return None;
    }
    let callers = if calls.is_empty() { "nothing in the repository calls" } else { "only examples and tests call" };
    Some(format!("{callers} this module, so whatever reads it is out of sight"))
}

/// Whether `caller` is where the module in `dir` is shown and tried. The users of such a module are elsewhere.
pub fn is_sample(caller: &Path, dir: &Path) -> bool {
    let mut own_part = caller.ancestors().take_while(|above| !dir.starts_with(above));
    own_part.any(|above| ["example", "examples", "test", "tests", "wrappers"].iter().any(|name| above.ends_with(name)))
}

fn lost_check(output: &[&Block]) -> Option<String> {
    let has_one = output.iter().any(|block| block.body.block("precondition").is_some());
    has_one.then(|| "its precondition no longer stops a plan".to_owned())
}

/// A caller whose Terraform is too old for a `removed` block in the module.
fn pinned_caller(lineage: &Lineage, context: Context) -> Option<String> {
    lineage.callers().find_map(|caller| {
        let is_opentofu = context.snapshot.is_run_by_opentofu(&caller.dir);
        let since = if is_opentofu { forgetting::since(context, lineage.home) } else { moved::REMOVED_SINCE };
        let dir = seen_from(&lineage.home.dir, &caller.dir);
        (!caller.requirements().terraform.allows_at_least(since))
            .then(|| format!("`removed` needs version {since}, which the `required_version` in `{dir}` rules out"))
    })
}

/// A default provider is used without being named, and any provider is needed until its objects have left the state.
fn provider_cost(home: &Module, context: Context, config: &ProviderConfig) -> Option<String> {
    let is_default = config.alias.is_none();
    let uses_it = |block: &&Block| provider_users::uses(block, config);
    if let Some(user) = home.files.iter().flat_map(|file| file.body().blocks()).filter(|_| is_default).find(uses_it) {
        return Some(format!(
            "{} may use it, and would take the provider's settings from a caller or the environment",
            user.header()
        ));
    }
    let user = provider_users::earlier(context, home, |block| uses_it(&block))?;
    Some(format!("Terraform needs it while a state still has {}", provider_users::objects_of(home, user)))
}

/// The cost of deleting a block that is about the state.
fn history_cost(block: &Block) -> Option<&'static str> {
    let has = |kinds: &[&str]| block.body.blocks().any(|inner| kinds.contains(&inner.kind()));
    Some(match block.kind() {
        "moved" => "where it is not applied yet, the object is destroyed and made again",
        "import" => "where it is not applied yet, a second object is created",
        "removed" => "where it is not applied yet, the object is destroyed",
        "terraform" if has(&["backend", "cloud", "state_store"]) => "Terraform no longer finds the state",
        "terraform" if has(&["encryption"]) => "OpenTofu can no longer read the encrypted state",
        "terraform" if has(&["required_providers"]) => "other providers, or other versions of them, may be installed",
        _ => return None,
    })
}

/// The cost of losing `address`, if code that may be put into the module in `dir` reads it.
pub fn fragment_reading(context: Context, dir: &Path, address: &Address) -> Option<String> {
    let reads_it = |path: &&PathBuf| {
        // What stands beside a unit goes into that unit's module, and is followed there.
        let is_loose = path.parent().is_some_and(|dir| context.snapshot.unit_in(dir).is_none());
        let written = |file: &File| Written::in_blocks(file.body().blocks(), address).reads().any(|it| it == *address);
        !is_configuration(path) || is_loose && context.snapshot.file(path).is_ok_and(|file| written(file))
    };
    let path = context.snapshot.fragments_with(dir, address).find(reads_it)?;
    Some(format!("{} reads a `{address}`, and may be rendered or copied into this module", seen_from(dir, path)))
}
