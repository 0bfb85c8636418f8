//! `tfmod moved`: pairs what has vanished since a revision with what has appeared, and writes the `moved` blocks.

mod addresses;
mod displaced;
mod findings;
mod inputs;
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

use bstr::ByteSlice;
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
    changes: OnceLock<Changes>,
    past: OnceLock<Past>,
}

/// How the code differs from a revision.
#[derive(Default)]
pub struct Changes {
    /// Each configuration or variable file that has changed, as it was. One that is new is absent.
    pub old_texts: Vec<Arc<SourceFile>>,
    /// A line for each change whose earlier code is out of reach.
    pub unchecked: Vec<String>,
}

struct Past {
    snapshot: Snapshot,
    /// The modules that have changed, and those that lead to them.
    affected: BTreeSet<PathBuf>,
    /// The directories of the modules that have moved elsewhere with no other change, and where each is now.
    relocated: Relocated,
    /// The root modules that are gone, each as its checkout names it.
    gone_roots: Vec<String>,
}

type Relocated = BTreeMap<PathBuf, PathBuf>;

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
    pub fn new(since: &str) -> Self {
        Self { since: since.to_owned(), changes: OnceLock::new(), past: OnceLock::new() }
    }

    /// For another thread to call, so that modules are read while git works. Planning waits for it.
    pub fn learn(&self, changes: Changes) {
        self.changes.get_or_init(|| changes);
    }

    /// `now` is the code on disk.
    fn past(&self, now: &Snapshot) -> &Past {
        self.past.get_or_init(|| {
            let (source, old_texts, mut texts) = (now.source(), &self.changes.wait().old_texts, BTreeMap::new());
            // A symlink to a changed file has changed with it, though git does not say so.
            for text in old_texts.iter().filter(|it| source.real_path(&it.path).is_ok_and(|real| real == it.path))
            {
                let links = source.other_names(&text.path).into_iter();
                texts.extend(links.map(|link| (link.clone(), SourceFile::new(link, text.bytes.clone()))));
            }
            texts.extend(old_texts.iter().map(|text| (text.path.clone(), text.clone())));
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
            let snapshot = now.with(texts.into_values());
            let (gone, new) = (only_in(&snapshot, now, &affected), only_in(now, &snapshot, &affected));
            let copy = |old: &&Module| match new.iter().filter(|new| code_of(old) == code_of(new)).collect::<Vec<_>>()[..] {
                [new] => Some((old.dir.clone(), new.dir.clone())),
                _ => None,
            };
            let relocated: Relocated = gone.iter().filter_map(copy).collect();
            let roots = gone.iter().filter(|it| it.has_own_state() && !relocated.contains_key(&it.dir));
            let gone_roots = roots.filter_map(|it| Some(seen_from(&source.checkout_of(&it.dir)?, &it.dir))).collect();
            Past { snapshot, affected, relocated, gone_roots }
        })
    }
}

fn module_in<'s>(snapshot: &'s Snapshot, dir: &Path) -> Option<&'s Module> {
    snapshot.module(dir).ok().filter(|module| !module.files.is_empty())
}

/// The modules in `dirs` that `one` has and `other` lacks.
fn only_in<'s>(one: &'s Snapshot, other: &Snapshot, dirs: &BTreeSet<PathBuf>) -> Vec<&'s Module> {
    dirs.iter().filter(|dir| module_in(other, dir).is_none()).filter_map(|dir| module_in(one, dir)).collect()
}

/// The lines of each file, since git may have changed their ends.
fn code_of(module: &Module) -> Vec<Vec<&[u8]>> {
    module.files.iter().map(|file| file.source.bytes.lines().collect()).collect()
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

    fn unmatched(&self) -> Vec<String> {
        let gone = self.past.get().into_iter().flat_map(|past| &past.gone_roots);
        let line =
            |dir| format!("the root module `{dir}` is gone; if its state has another directory now, look at a plan");
        gone.map(line).chain(self.changes.wait().unchecked.iter().cloned()).collect()
    }

    fn check_start(&self, module: &Module, context: Context) -> Result<(), Problem> {
        unreadable(context.snapshot, &module.dir).map_or(Ok(()), Err)
    }

    fn find(&self, module: &Module, context: Context) -> Vec<Finding> {
        let (past @ Past { snapshot, .. }, since) = (self.past(context.start), &*self.since);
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
        let outcome = Search::new([Context { snapshot, start: snapshot, ..context }, context], past).run(&module.dir);
        Findings { module, context, since }.of(&outcome)
    }
}
