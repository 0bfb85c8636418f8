//! `tfmod rename`: one name, changed in its module, in whatever calls that module, and in their tests. It is one fix.

mod everywhere;
mod history;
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
use crate::finding::{Finding, Fix, Remedy, Safety};
use crate::model::{Address, Context, Kind, Module, Resource};
use crate::prose::{count, series};
use crate::references::launched::Surveys;
use crate::references::{Lineage, Mentions};
use crate::rewrite::moved;
use crate::syntax::FileKind;
use crate::text::{Edit, Location, Problem};
use outputs::Taken;
pub(super) use refusals::unreadable;
pub(super) use sites::Sites;
use variables::Given;

/// It runs on the module that declares the old address, and on no other.
pub struct Rename {
    old: Address,
    new: Address,
}

impl Rename {
    /// Reads the two names as a person types them.
    pub fn new(old: &str, new: &str) -> Result<Self, String> {
        let old = names::old(old)?;
        Ok(Self { new: names::new(&old, new)?, old })
    }

    /// The old one and the new one.
    pub fn addresses(&self) -> [&Address; 2] {
        [&self.old, &self.new]
    }

    fn lineage<'s>(&self, home: &'s Module, context: Context<'s>) -> Lineage<'s> {
        match self.old.kind() {
            Kind::Local | Kind::Ephemeral | Kind::Action => Lineage::alone(context.snapshot, home),
            _ => Lineage::of(context.snapshot, home),
        }
    }

    fn sites<'s>(&'s self, lineage: &'s Lineage<'s>, context: Context<'s>, companions: &'s [PathBuf]) -> Sites<'s> {
        let mut sites = Sites { companions, ..Sites::new(lineage, &self.old, Some(&self.new)) };
        let declarations = lineage.home.declarations(&self.old);
        declarations.iter().for_each(|declaration| sites.rename(declaration.name_location()));
        let mentions = Mentions::of(lineage, self.old.name());
        for mention in mentions.to(&self.old) {
            if mention.is_shared { sites.shared_by_tests(&mention.name) } else { sites.rename(mention.name.clone()) }
        }
        mentions.unparsed.iter().for_each(|code| sites.unparsed(code));
        if self.old.kind() == Kind::Module {
            sites.notes.push("run `terraform init` before the next plan".to_owned());
        }
        history::find(&mut sites);
        Outside::default().find(&mut sites, context);
        sites
    }

    /// The fix, or a finding for each obstacle. `companions` are the modules that get the same rename along with it.
    fn findings(&self, home: &Module, context: Context, companions: &[PathBuf]) -> Vec<Finding> {
        let Some(at) = home.declarations(&self.old).first().map(|declaration| declaration.name_location()) else {
            return Vec::new();
        };
        let lineage = self.lineage(home, context);
        let Sites { names, obstacles, mut costs, notes, .. } = self.sites(&lineage, context, companions);
        let finding = |at: Location, remedy| Finding::new(&self.old, at, format!("becomes `{}`", self.new), remedy);
        if !obstacles.is_empty() {
            let held_back = "nothing was renamed, as a rename is done whole or not at all";
            return obstacles
                .into_iter()
                .map(|(at, advice)| finding(at, Remedy::Manual(advice)).with_note(held_back))
                .collect();
        }

        let mut edits: Vec<_> =
            names.values().map(|name| Edit::replace(&name.file, name.span, self.new.name())).collect();
        let mut parts = vec![format!("write `{}` in {}", self.new.name(), count(edits.len(), "place"))];
        if self.old.kind().is_in_state() {
            let (moves, raises) = (self.moves(home, context), moved::raises(&lineage));
            parts.extend((!moves.is_empty()).then(|| "add a `moved` block".to_owned()));
            if !raises.is_empty() {
                parts.push("raise `required_version` to 1.1".to_owned());
                costs.push(moved::RAISE_COST.to_owned());
            }
            edits.extend(moves.into_iter().chain(raises));
        }
        let summary = if let [first, last] = &parts[..] { format!("{first}, and {last}") } else { series(parts) };
        let safety = costs.into_iter().fold(Safety::Safe, Safety::and_cost);
        vec![Finding { notes, ..finding(at, Remedy::Fix(Fix::new(summary, edits, safety))) }]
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
        let hidden = context.snapshot.unsearched(&sites.lineage.home.dir).first();
        if let Some(hidden) = hidden.filter(|_| matches!(kind, Kind::Variable | Kind::Output)) {
            sites.costs.push(format!("{} {}, and may hold a caller", sites.shown(&hidden.path), hidden.message));
        }
    }
}

impl Codemod for Rename {
    fn name(&self) -> &str {
        "rename"
    }

    fn summary(&self) -> &str {
        "Rename a resource, data source, module call, local, variable or output"
    }

    fn explanation(&self) -> String {
        format!("Renames `{}` to `{}`, with everything that refers to it.", self.old, self.new)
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
        refusals::check(&self.lineage(home, context), &self.old, &self.new)
    }

    fn find(&self, home: &Module, context: Context) -> Vec<Finding> {
        self.findings(home, context, &[])
    }
}
