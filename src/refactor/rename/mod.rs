//! `tfmod rename`: one name, changed in its module, in whatever calls that module, and in their tests. It is one fix.

mod alias;
mod change;
mod everywhere;
mod history;
mod key;
mod launchers;
mod names;
mod outputs;
mod refusals;
mod sites;
mod test_files;
mod variables;

use std::cell::OnceCell;
use std::path::PathBuf;

use crate::codemod::Codemod;
use crate::finding::{Finding, Remedy};
use crate::meaning::Moves;
use crate::model::state::Key;
use crate::model::{Address, Context, Kind, Module, Resource};
use crate::references::launched::Surveys;
use crate::references::{Lineage, Mentions};
use crate::rewrite::moved;
use crate::syntax::FileKind;
use crate::text::{Edit, Location, Problem};
use change::Change;
use outputs::Taken;
pub(super) use refusals::unreadable;
pub(super) use sites::Sites;
use variables::Given;

/// It runs on the module that declares the old address, and on no other.
pub struct Rename {
    old: Address,
    new: Address,
    /// The old and the new key, where one instance is renamed and its block is not.
    keys: Option<[Key; 2]>,
}

/// Where `module` declares or overrides `address`, which may be that of a provider's alias.
fn declarations(module: &Module, address: &Address) -> Vec<Location> {
    match address.kind() {
        Kind::Other => alias::declarations(module, address),
        _ => module.declarations(address).iter().map(|declaration| declaration.name_location()).collect(),
    }
}

impl Rename {
    /// Reads the two names as a person types them.
    pub fn new(old: &str, new: &str) -> Result<Self, String> {
        names::read(old, new)
    }

    /// The old one and the new one, each with its key.
    pub fn addresses(&self) -> [String; 2] {
        match &self.keys {
            Some(keys) => keys.each_ref().map(|key| format!("{}[{key}]", self.old)),
            None => [&self.old, &self.new].map(String::from),
        }
    }

    /// A word that every module which declares the old address has.
    pub fn word(&self) -> &str {
        self.old.name()
    }

    fn finding(&self, at: Location, remedy: Remedy) -> Finding {
        let [old, new] = self.addresses();
        Finding::new(old, at, format!("becomes `{new}`"), remedy)
    }

    fn lineage<'s>(&self, home: &'s Module, context: Context<'s>) -> Lineage<'s> {
        match self.old.kind() {
            Kind::Local | Kind::Ephemeral | Kind::Action => Lineage::alone(context.snapshot, home),
            _ => Lineage::of(context.snapshot, home),
        }
    }

    fn sites<'s>(&'s self, lineage: &'s Lineage<'s>, context: Context<'s>, companions: &'s [PathBuf]) -> Sites<'s> {
        let mut sites = Sites { companions, ..Sites::new(lineage, &self.old, Some(&self.new)) };
        declarations(lineage.home, &self.old).into_iter().for_each(|name| sites.rename(name));
        let mentions = Mentions::of(lineage, self.old.name());
        for mention in mentions.to(&self.old) {
            if mention.is_shared { sites.shared_by_tests(&mention.name) } else { sites.rename(mention.name.clone()) }
        }
        mentions.unparsed.iter().for_each(|code| sites.unparsed(code));
        if self.old.kind() == Kind::Module {
            sites.notes.push("run `terraform init` before the next plan".to_owned());
        }
        history::find(&mut sites, context);
        Outside::default().find(&mut sites, context);
        sites
    }

    /// The fix, or a finding for each obstacle. `companions` are the modules that get the same rename along with it.
    fn findings(&self, home: &Module, context: Context, companions: &[PathBuf]) -> Vec<Finding> {
        let Some(at) = declarations(home, &self.old).into_iter().next() else { return Vec::new() };
        let lineage = self.lineage(home, context);
        let mut sites = Sites::new(&lineage, &self.old, Some(&self.new));
        let change = match &self.keys {
            Some(keys) => key::change(&mut sites, keys, &at, context),
            None if self.old.kind() == Kind::Other => Some(alias::change(&mut sites, &self.new, &at, context)),
            None => {
                sites = self.sites(&lineage, context, companions);
                Some(self.change(&mut sites, &at, context))
            }
        };
        change.map_or_else(Vec::new, |change| sites.findings(&at, |at, remedy| self.finding(at, remedy), change))
    }

    fn change(&self, sites: &mut Sites, at: &Location, context: Context) -> Change {
        let (lineage, kind) = (sites.lineage, self.old.kind());
        let mut change = Change::writing(self.new.name(), sites.edits());
        // What uses the new name already, as JSON that was changed by hand does, has no meaning to compare with.
        let is_compared = !matches!(kind, Kind::Variable | Kind::Output)
            && Mentions::of(lineage, self.new.name()).to(&self.new).is_empty();
        let moves = Moves::from_iter((kind != Kind::Local).then(|| history::whole_move(&self.old, &self.new)));
        sites.compare(at, context, is_compared.then_some(lineage.home), &moves, &change.edits);
        if kind.is_in_state() {
            let blocks = self.moves(lineage.home, context);
            change.record(
                sites,
                usize::from(!blocks.is_empty()),
                blocks,
                history::way_back(lineage, &self.old, &self.new),
            );
        }
        change
    }

    /// A `moved` block after each declaration. There are two where a `.tofu` file stands in for a `.tf` file.
    fn moves(&self, home: &Module, context: Context) -> Vec<Edit> {
        if home.blocks("moved").any(|block| refusals::records(block, &self.old, &self.new)) {
            return Vec::new();
        }
        let blocks = home.declarations(&self.old).into_iter().map(|declaration| declaration.block);
        let primary = blocks.filter(|block| FileKind::of(&block.file.path) != Some(FileKind::Override));
        let own = primary.map(|block| moved::add(context, home, &Resource::new(block), &self.new));
        own.chain(moved::add_implied_inside(context, home, &self.old)).collect()
    }
}

/// What the callers of one module give it and take from it, worked out once for all its variables and outputs.
#[derive(Default)]
pub(super) struct Outside<'s> {
    given: OnceCell<Given<'s>>,
    taken: OnceCell<Vec<Taken>>,
    pub surveys: Surveys<'s>,
}

impl<'s> Outside<'s> {
    /// Finds what names the address other than by a reference to it: in callers, variable files, launchers and tests.
    pub fn find(&self, sites: &mut Sites<'s>, context: Context) {
        let kind = sites.old.kind();
        match kind {
            Kind::Variable => variables::find(sites, self.given.get_or_init(|| Given::of(sites.lineage))),
            Kind::Output => {
                outputs::find(sites, self.taken.get_or_init(|| Taken::from_module(sites.lineage.home, context)))
            }
            _ => {}
        }
        launchers::find(sites, &self.surveys);
        test_files::find(sites);
        if matches!(kind, Kind::Variable | Kind::Output) {
            sites.doubt_unsearched();
        }
    }
}

impl Codemod for Rename {
    fn name(&self) -> &str {
        "rename"
    }

    fn summary(&self) -> &str {
        "Rename a resource, data source, module call, local, variable, output, provider alias or instance key"
    }

    fn explanation(&self) -> String {
        let [old, new] = self.addresses();
        format!("Renames `{old}` to `{new}`, with everything that refers to it.")
    }

    /// Any module has the empty word, so that one without the name is refused and not passed over.
    fn triggers(&self) -> Vec<String> {
        vec![String::new()]
    }

    fn is_refactoring(&self) -> bool {
        true
    }

    fn suits_legacy_syntax(&self) -> bool {
        true
    }

    fn check_start(&self, home: &Module, context: Context) -> Result<(), Problem> {
        let lineage = self.lineage(home, context);
        match &self.keys {
            Some(keys) => key::check(&lineage, &self.old, keys, context),
            None if self.old.kind() == Kind::Other => alias::check(&lineage, &self.old, &self.new),
            None => refusals::check(&lineage, &self.old, &self.new),
        }
    }

    fn find(&self, home: &Module, context: Context) -> Vec<Finding> {
        self.findings(home, context, &[])
    }
}
