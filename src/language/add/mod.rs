//! The `add` step: top-level blocks for each module that lacks them.

mod piece;
mod placement;

pub use piece::{Parent, Piece};

use super::module_step::{ModuleStep, Unmatched};
use super::selector::Selector;
use super::subject::Pass;
use super::targets;
use crate::finding::{Finding, Fix, Remedy, Safety};
use crate::model::{Module, Reach};
use crate::prose::series;
use crate::rewrite::top_level;
use crate::text::Location;
use placement::Placement;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Modules {
    All,
    Roots,
    Children,
}

pub struct Add {
    pub pieces: Vec<Piece>,
    pub file: Option<String>,
    pub modules: Modules,
    pub having: Option<Selector>,
    pub lacking: Option<Selector>,
    pub cost: Option<String>,
}

impl Add {
    fn is_for(&self, Pass { module, context, .. }: &Pass) -> bool {
        // What an earlier step added, such as a provider, does not make a module a root.
        let is_root = || context.start.is_root(context.start.module(&module.dir).unwrap_or(module));
        self.having.as_ref().is_none_or(|wanted| has(module, wanted))
            && self.lacking.as_ref().is_none_or(|unwanted| !has(module, unwanted))
            && (self.modules == Modules::All || is_root() == (self.modules == Modules::Roots))
    }
}

fn has(module: &Module, selector: &Selector) -> bool {
    let candidates = targets::of_kind(module, selector.kind, selector.words().first().copied().unwrap_or_default());
    candidates.iter().any(|definition| selector.matches(definition, definition.type_name()))
}

fn names<'p>(pieces: impl IntoIterator<Item = &'p Piece>) -> String {
    series(pieces.into_iter().map(|piece| format!("`{}`", piece.name())))
}

impl ModuleStep for Add {
    fn action(&self) -> String {
        let modules = match self.modules {
            Modules::All => "module",
            Modules::Roots => "root module",
            Modules::Children => "child module",
        };
        let clause =
            |word, selector: &Option<Selector>| Some(format!(" {word} `{}`", selector.as_ref()?.address.as_ref()?));
        let clauses: String =
            [clause("with", &self.having), clause("without", &self.lacking)].into_iter().flatten().collect();
        format!("add {} to each {modules}{clauses}", names(&self.pieces))
    }

    fn words(&self) -> Vec<String> {
        let word = self.having.as_ref().and_then(|having| having.words().first().copied());
        vec![word.unwrap_or_default().to_owned()]
    }

    fn find(&self, pass: &Pass) -> Vec<Finding> {
        let (module, snapshot) = (pass.module, pass.context.snapshot);
        let selected = module
            .files
            .iter()
            .filter(|file| file.selected)
            .min_by_key(|file| file.is_json())
            .filter(|_| self.is_for(pass));
        let Some(selected) = selected else { return Vec::new() };
        let missing: Vec<_> = self.pieces.iter().filter(|piece| !piece.is_in(module)).collect();
        let Some(first) = missing.first() else { return Vec::new() };

        let (names, edits) =
            (names(missing.iter().copied()), Placement::edits(snapshot, module, self.file.as_deref(), &missing));
        // A finding must be in a file that is there, and selected.
        let edited = edits.iter().flatten().filter_map(|edit| module.file(&edit.file.path)).find(|file| file.selected);
        let file = &edited.or_else(|| top_level::open_files(snapshot, module).next()).unwrap_or(selected).source;
        let remedy = match edits {
            Ok(edits) => {
                let mut files: Vec<_> = edits.iter().map(|edit| edit.file.name().into_owned()).collect();
                files.sort();
                files.dedup();
                let mut written = edits.iter().filter_map(|edit| module.file(&edit.file.path));
                let generated = written.find(|file| top_level::obstacle(snapshot, module, file).is_some());
                let undone = generated
                    .map(|file| format!("{} is generated, so its generator needs the change too", file.source.name()));
                let is_called = || !snapshot.calls_to(&module.dir, Reach::Repository).is_empty();
                let inherited = missing.iter().find(|piece| piece.is_default_provider() && is_called());
                let inherited =
                    inherited.map(|it| format!("the module would no longer use its callers' `{}`", it.name()));
                let safety = self.cost.iter().chain(&undone).chain(&inherited).fold(Safety::Safe, Safety::and_cost);
                let fix = Fix::new(format!("add {names} to {}", series(files)), edits, safety);
                // Two steps that both start a file or a block must see each other's result.
                Remedy::Fix(Fix { claims: vec!["add".to_owned()], ..fix })
            }
            Err(why) => Remedy::Manual(format!("{why}, so add {names} by hand")),
        };
        vec![Finding::new(first.name(), Location::new(file, file.line(0)), "the module lacks it", remedy)]
    }

    fn unmatched(&self) -> Option<Unmatched> {
        self.having.as_ref().filter(|having| !having.has_matched())?.address.clone().map(Unmatched::Address)
    }
}
