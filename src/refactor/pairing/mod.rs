//! `tfmod moved`: pairs what has vanished since a revision with what has appeared, and writes the `moved` blocks.

mod addresses;
mod findings;
mod likely;
mod likeness;
mod object;
mod readers;
mod round;
mod safe;
mod search;
mod trail;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::{Arc, OnceLock};

use findings::Findings;
use object::Object;
use search::Search;

use crate::codemod::Codemod;
use crate::finding::Finding;
use crate::model::{Context, Module, Move, Reach, Snapshot};
use crate::syntax::is_configuration;
use crate::text::{Problem, SourceFile, seen_from};

pub const NAME: &str = "moved";

pub struct Pairing {
    since: String,
    /// Each file that has changed, as it was. One that is new is absent.
    old_texts: Vec<Arc<SourceFile>>,
    past: OnceLock<Past>,
}

struct Past {
    snapshot: Snapshot,
    /// The modules that have changed, and those that lead to them.
    affected: BTreeSet<PathBuf>,
}

/// A move that the code does not state.
struct Pair {
    moved: Move,
    /// The first of the objects that it moves.
    old: Rc<Object>,
    is_safe: bool,
    /// It holds for the values that the repository gives the module's variables, and perhaps for no others.
    assumes_values: bool,
    evidence: String,
}

impl Pair {
    fn safe(moved: Move, old: &Rc<Object>) -> Self {
        let evidence = "it is the one match, and no argument that could identify it differs".to_owned();
        Self { is_safe: true, ..Self::likely(moved, old, evidence) }
    }

    fn likely(moved: Move, old: &Rc<Object>, evidence: String) -> Self {
        Self { moved, old: old.clone(), is_safe: false, assumes_values: false, evidence }
    }
}

impl Pairing {
    pub fn new(since: &str, old_texts: Vec<Arc<SourceFile>>) -> Self {
        Self { since: since.to_owned(), old_texts, past: OnceLock::new() }
    }

    /// `now` is the code on disk.
    fn past(&self, now: &Snapshot) -> &Past {
        self.past.get_or_init(|| {
            let (source, mut texts) = (now.source(), BTreeMap::new());
            // A symlink to a changed file has changed with it, though git does not say so.
            for text in self.old_texts.iter().filter(|it| source.real_path(&it.path).is_ok_and(|real| real == it.path))
            {
                let links = source.other_names(&text.path).into_iter();
                texts.extend(links.map(|link| (link.clone(), SourceFile::new(link, text.bytes.clone()))));
            }
            texts.extend(self.old_texts.iter().map(|text| (text.path.clone(), text.clone())));
            let module_of = |path: &'_ PathBuf| {
                let is_module =
                    |dir: &&Path| is_configuration(path) || now.module(dir).is_ok_and(|it| !it.files.is_empty());
                path.ancestors().skip(1).find(is_module).map(Path::to_owned)
            };
            let mut pending: Vec<_> = texts.keys().filter_map(module_of).collect();
            let mut affected = BTreeSet::new();
            while let Some(dir) = pending.pop() {
                if affected.insert(dir.clone()) {
                    pending.extend(now.calls_to(&dir, Reach::Repository).iter().map(|call| call.caller.dir.clone()));
                }
            }
            Past { snapshot: now.with(texts.into_values()), affected }
        })
    }
}

/// Why some of the tree of `top` cannot be read.
fn unreadable(snapshot: &Snapshot, top: &Path) -> Option<Problem> {
    snapshot.tree_of(top).into_iter().find_map(|module| {
        let callees = snapshot.calls_from(&module.dir).into_iter().map(|call| call.callee);
        let mut present = callees.filter(|dir| snapshot.source().real_path(dir).is_ok());
        let own = module.files.iter().find_map(|file| file.problem().cloned());
        own.or_else(|| present.find_map(|dir| snapshot.module(&dir).err().cloned()))
    })
}

impl Codemod for Pairing {
    fn name(&self) -> &str {
        NAME
    }

    fn summary(&self) -> &str {
        "Write the `moved` blocks that edits made by hand need"
    }

    fn explanation(&self) -> String {
        self.summary().to_owned()
    }

    fn triggers(&self) -> Vec<String> {
        Vec::new()
    }

    fn chooses_modules(&self) -> bool {
        true
    }

    fn chosen_modules(&self, snapshot: &Snapshot) -> BTreeSet<PathBuf> {
        self.past(snapshot).affected.clone()
    }

    fn check_start(&self, module: &Module, context: Context) -> Result<(), Problem> {
        unreadable(context.snapshot, &module.dir).map_or(Ok(()), Err)
    }

    fn find(&self, module: &Module, context: Context) -> Vec<Finding> {
        let (Past { snapshot, affected }, since) = (self.past(context.start), &*self.since);
        if let Some(problem) = unreadable(snapshot, &module.dir) {
            let path = seen_from(context.repository, &problem.path);
            context.leave_unchecked(format!(
                "{path} cannot be read as {since} has it; name another revision with `--since`"
            ));
            return Vec::new();
        }
        if module.readings().is_some() {
            let dir = seen_from(context.repository, &module.dir);
            context.leave_unchecked(format!(
                "in `{dir}`, `.tofu` files that stand in for `.tf` files; look at OpenTofu's plan"
            ));
        }
        let outcome =
            Search::new([Context { snapshot, start: snapshot, ..context }, context], affected).run(&module.dir);
        Findings { module, context, since }.of(&outcome)
    }
}
