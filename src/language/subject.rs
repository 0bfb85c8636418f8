//! What a step works on, and what it can say.

use std::cell::{OnceCell, RefCell};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

use memchr::memmem::Finder;

use super::step::{Step, Upgrade};
use crate::codemod::ignore_changes::Adder;
use crate::eval::Evaluator;
use crate::finding::Safety;
use crate::model::schema::{Object, type_key};
use crate::model::{Address, Constraint, Context, Declaration, Module, Resource, Version};
use crate::references::{Home, Lineage, Mentions, References, Uses, exported};
use crate::syntax::ReferredNames;
use crate::text::{Edit, Location};

/// One codemod's look at one module. What it needs to know is worked out once, when it is first asked for.
pub struct Pass<'m> {
    pub module: &'m Module,
    pub context: Context<'m>,
    pub evaluator: Evaluator<'m>,
    pub adder: Adder<'m>,
    pub upgrade: Option<&'m Upgrade>,
    /// The modules with a definition that a step has traced a value to.
    pub traced_to: RefCell<BTreeSet<PathBuf>>,
    targets: &'m [Resource<'m>],
    /// The targets of each kind and type. Their uses are traced together, and only if a step asks.
    references: OnceCell<HashMap<String, Family<'m>>>,
    referred_names: OnceCell<ReferredNames>,
    definitions: OnceCell<BTreeMap<String, Resource<'m>>>,
    exported: OnceCell<HashSet<Address>>,
    is_root: OnceCell<bool>,
    tops: OnceCell<Vec<PathBuf>>,
    versions_in_use: OnceCell<Constraint>,
}

#[derive(Default)]
struct Family<'m> {
    members: Vec<Resource<'m>>,
    references: OnceCell<References>,
    mentions: OnceCell<Mentions>,
}

/// What the addresses of one kind and type start with.
fn family_of(address: &str) -> &str {
    address.rsplit_once('.').map_or(address, |(family, _)| family)
}

impl<'m> Pass<'m> {
    pub fn new(
        module: &'m Module,
        context: Context<'m>,
        targets: &'m [Resource<'m>],
        upgrade: Option<&'m Upgrade>,
    ) -> Self {
        let (evaluator, adder) = (Evaluator::certain(module, context), Adder::new(module, context));
        let (references, referred_names, definitions, exported, is_root, tops, versions_in_use) = Default::default();
        Self {
            module,
            context,
            evaluator,
            adder,
            upgrade,
            traced_to: RefCell::default(),
            targets,
            references,
            referred_names,
            definitions,
            exported,
            is_root,
            tops,
            versions_in_use,
        }
    }

    pub fn home(&self) -> Home<'m> {
        Home::new(self.context, self.module)
    }

    fn definitions(&self) -> &BTreeMap<String, Resource<'m>> {
        let all = || ["resource", "data", "variable"].iter().flat_map(|kind| self.module.definitions(kind));
        self.definitions.get_or_init(|| all().map(|definition| (definition.address().into(), definition)).collect())
    }

    /// A resource, data source or variable, by its address.
    pub fn definition(&self, address: &str) -> Option<&Resource<'m>> {
        self.definitions().get(address)
    }

    pub fn resources_of(&self, type_name: &str) -> impl Iterator<Item = &Resource<'m>> {
        // `/` is the character after `.`.
        self.definitions().range(format!("{type_name}.")..format!("{type_name}/")).map(|(_, resource)| resource)
    }

    /// False only if nothing in the module or its tests reads anything called `name`.
    fn may_read(&self, name: &[u8]) -> bool {
        let all = || {
            let mut names = ReferredNames::default();
            let tests = self.context.snapshot.tests_of(&self.module.dir).into_iter().map(|test| test.file);
            self.module
                .files
                .iter()
                .map(|file| &**file)
                .chain(tests)
                .for_each(|file| names.add_all(file.referred_names()));
            names
        };
        self.referred_names.get_or_init(all).may_hold(name)
    }

    /// The targets that other modules may read into.
    fn exported(&self) -> &HashSet<Address> {
        self.exported.get_or_init(|| exported(self.context, self.module, self.targets))
    }

    fn family(&self, address: &str) -> Option<&Family<'m>> {
        let families = self.references.get_or_init(|| {
            let mut families: HashMap<_, Family> = HashMap::new();
            for target in self.targets {
                families.entry(family_of(&target.address()).to_owned()).or_default().members.push(target.clone());
            }
            families
        });
        families.get(family_of(address))
    }

    fn uses(&self, address: &str) -> &Uses {
        let Some(Family { members, references, .. }) = self.family(address) else { return Uses::none() };
        references.get_or_init(|| References::of(self.context, self.module, members)).to(address)
    }

    /// Whether Terraform is run here.
    pub fn is_root(&self) -> bool {
        *self.is_root.get_or_init(|| self.context.snapshot.is_root(self.module))
    }

    /// The top of each tree that held the module when the run began.
    pub fn tops(&self) -> &[PathBuf] {
        self.tops.get_or_init(|| self.context.start.tops_of(&self.module.dir))
    }

    /// The versions of the provider being upgraded that the module may have been running on when the run began.
    pub fn versions_in_use(&self) -> &Constraint {
        let of = |upgrade: &Upgrade| self.context.start.versions_of_trees(self.tops(), upgrade.from.provider);
        self.versions_in_use.get_or_init(|| self.upgrade.map(of).unwrap_or_default())
    }

    /// Whether the module may still be on the version that the codemod upgrades from.
    pub fn is_before_upgrade(&self) -> bool {
        let older = |upgrade: &Upgrade| Constraint::below(Version(upgrade.to.version.0, 0, 0));
        self.upgrade.is_some_and(|upgrade| self.versions_in_use().overlaps(older(upgrade)))
    }

    /// The cost of an edit that keeps an old meaning, if the module may be on the new version already.
    pub fn cost_on_new_version(&self) -> Option<&'static str> {
        let cost = "the module allows the new version too, and in code written for that this changes the meaning";
        self.versions_in_use().allows_at_least(Version(self.upgrade?.to.version.0, 0, 0)).then_some(cost)
    }
}

/// The definition that steps run on.
pub struct Subject<'a, 'm> {
    pub pass: &'a Pass<'m>,
    /// It may be a draft, in a file of its own, on which several steps are being tried.
    pub resource: &'a Resource<'a>,
    /// What the module calls it, which for a draft is the address of its original.
    pub address: String,
}

impl<'a, 'm> Subject<'a, 'm> {
    pub fn new(pass: &'a Pass<'m>, resource: &'a Resource<'a>) -> Self {
        Self { pass, resource, address: resource.address().into() }
    }

    pub fn home(&self) -> Home<'a> {
        self.pass.home().within(self.resource.clone())
    }

    /// What tells it from every other definition within a pass. Some kinds of block share an address.
    /// Each local is one by itself, and `at` says which.
    pub fn claim(&self, at: &Location) -> String {
        match self.resource.block.kind() {
            "provider" | "moved" | "import" | "removed" => {
                let Location { file, span } = self.resource.block.header();
                format!("{} in {} at {}", self.address, file.name(), span.start)
            }
            _ => self.address_at(at),
        }
    }

    /// Its address, or in `locals`, that of the local at `at`.
    pub fn address_at(&self, at: &Location) -> String {
        let file = self.pass.module.file(&at.file.path).filter(|_| self.resource.block.kind() == "locals");
        let local = file.and_then(|file| Declaration::at(file, at.span.start));
        local.map_or_else(|| self.address.clone(), |local| local.address.into())
    }

    pub fn uses(&self) -> &'a Uses {
        self.pass.uses(&self.address)
    }

    /// Every place where an address of its type is written, in callers and tests too.
    pub fn mentions_everywhere(&self) -> &'a Mentions {
        static NONE: LazyLock<Mentions> = LazyLock::new(Mentions::default);
        let Pass { context, module, .. } = self.pass;
        let find = || Mentions::of(&Lineage::of(context.snapshot, module), self.resource.type_name());
        self.pass.family(&self.address).map_or(&NONE, |family| family.mentions.get_or_init(find))
    }

    /// `at`, which may be in another module, for a message.
    pub fn place(&self, at: &Location) -> String {
        at.seen_from(&self.pass.module.dir)
    }

    /// False only if `name` is nowhere in the definition's text.
    pub fn mentions(&self, name: &Finder) -> bool {
        self.resource.layers().any(|layer| name.find(layer.file.slice(layer.braces)).is_some())
    }

    /// False only if nothing reads `name` from this definition.
    pub fn may_be_read(&self, name: &Finder) -> bool {
        static SELF: LazyLock<Finder> = LazyLock::new(|| Finder::new("self"));
        let is_read_here = self.pass.may_read(name.needle()) && (self.may_be_referred_to() || self.mentions(&SELF));
        is_read_here || self.pass.exported().contains(&*self.address)
    }

    /// False only if nothing refers to this definition.
    pub fn may_be_referred_to(&self) -> bool {
        self.pass.may_read(self.resource.name().as_bytes())
    }

    pub fn type_key(&self) -> String {
        type_key(self.resource.block.kind(), self.resource.type_name())
    }

    /// Says that `what` could be checked only with the schema of the provider that is in use.
    pub fn leave_without_schema(&self, what: &str) {
        let source = self.pass.module.requirements().provider(&self.resource.provider_name()).source;
        self.pass.context.leave_unchecked(format!(
            "{what}, which needs the schema of the {source} provider in use; save the output of \
             `terraform providers schema -json`, and give it with `--schema FILE`, or try `--schema auto`"
        ));
    }

    /// The same, of whether its type takes the path of `step`.
    pub fn leave_path_unchecked(&self, step: &Step) {
        self.leave_without_schema(&format!("which types take `{}`", step.dotted()));
    }

    /// Whether the provider in use may have names that [`schema`](Self::schema) lacks.
    pub fn schema_may_lag(&self) -> bool {
        let mut candidates = self.pass.context.inputs.schemas.candidates(self.pass.module, self.resource);
        match self.pass.upgrade {
            Some(upgrade) => upgrade.to.may_lag(),
            None => candidates.next().is_some_and(|schema| schema.may_lag),
        }
    }

    /// The schema that the code was written for.
    pub fn old_schema(&self) -> Option<Arc<Object>> {
        let Pass { module, context, upgrade, .. } = self.pass;
        let original = module.definition(&self.address).unwrap_or_else(|| self.resource.clone());
        let upgraded = upgrade.and_then(|it| it.from.load(&type_key(original.block.kind(), original.type_name())));
        upgraded.or_else(|| Some(context.inputs.schemas.candidates(module, &original).next()?.root))
    }

    /// The schema that the result is for.
    pub fn schema(&self) -> Option<Arc<Object>> {
        let upgraded = self.pass.upgrade.and_then(|upgrade| upgrade.to.load(&self.type_key()));
        upgraded
            .or_else(|| Some(self.pass.context.inputs.schemas.candidates(self.pass.module, self.resource).next()?.root))
    }
}

#[derive(Clone)]
pub struct Change {
    pub at: Location,
    pub message: String,
    pub summary: String,
    pub edits: Vec<Edit>,
    pub safety: Safety,
    pub notes: Vec<String>,
    /// The lowest Terraform that loads the result.
    pub terraform: Option<Version>,
    /// The same for each calling root that it writes in.
    pub roots: Vec<(PathBuf, Version)>,
    /// What its selector requires beyond the codemod.
    pub requires: Vec<(String, Version)>,
    /// See [`Fix::retires`](crate::finding::Fix::retires).
    pub retires: Option<String>,
    /// See [`Fix::suits_legacy_syntax`](crate::finding::Fix::suits_legacy_syntax).
    pub suits_legacy_syntax: bool,
}

impl Change {
    pub fn new(at: Location, message: String, summary: String, edits: Vec<Edit>) -> Self {
        Self {
            at,
            message,
            summary,
            edits,
            safety: Safety::Safe,
            notes: Vec::new(),
            terraform: None,
            roots: Vec::new(),
            requires: Vec::new(),
            retires: None,
            suits_legacy_syntax: false,
        }
    }
}

pub struct Remark {
    pub at: Location,
    pub message: String,
    pub advice: String,
}

pub enum Observation {
    Change(Change),
    /// What a `report` step says, or a schema shows and no step dealt with.
    Report(Remark),
    /// A step declined.
    Unhandled(Remark),
}

impl Observation {
    pub fn location(&self) -> &Location {
        match self {
            Self::Change(Change { at, .. }) | Self::Report(Remark { at, .. }) | Self::Unhandled(Remark { at, .. }) => {
                at
            }
        }
    }
}
