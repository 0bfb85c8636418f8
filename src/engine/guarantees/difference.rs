//! What changed in one module: the declarations, and within those the expressions. The checks read nothing else
//! unless these lead them to it.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;
use std::path::Path;

use crate::engine::landed::{Breach, Culprit, Landed};
use crate::model::{Address, Declaration, Kind, Module, Resource, Snapshot, Tool, required_providers};
use crate::references::{Place, Role, Scope, Written, walk};
use crate::syntax::{Attribute, File};

/// The code before or after.
pub struct Side<'a> {
    pub snapshot: &'a Snapshot,
    pub module: &'a Module,
    /// Those whose text the other side lacks.
    pub declarations: Vec<Declaration<'a>>,
    /// The attributes in those that the other side lacks.
    pub code: Vec<Code<'a>>,
}

pub struct Code<'a> {
    pub holder: Address,
    pub attribute: &'a Attribute,
    pub written: Written,
}

impl<'a> Code<'a> {
    /// Every attribute in `module`, changed or not.
    pub fn all_in(module: &'a Module) -> Vec<Self> {
        let declarations: Vec<_> = module.blocks_of_files_mentioning("").flat_map(Declaration::all_in).collect();
        places(&declarations).into_iter().map(Self::at).collect()
    }

    fn at((holder, attribute, role, scope): (Address, &'a Attribute, Role, Scope<()>)) -> Self {
        let mut written = Written::default();
        written.add(attribute, role, &scope);
        Self { holder, attribute, written }
    }
}

/// Something that Terraform would reject.
#[derive(PartialEq, Eq, Hash)]
pub struct Fault {
    /// The declarations in which a change may have caused it.
    pub by: Vec<Address>,
    pub word: String,
    /// It follows "it would".
    pub reason: String,
}

impl Fault {
    pub fn new(by: &Address, word: &str, reason: String) -> Self {
        Self { by: vec![by.clone()], word: word.to_owned(), reason }
    }
}

pub struct Difference<'a> {
    pub old: Side<'a>,
    pub new: Side<'a>,
    pub landed: &'a [Landed<'a>],
}

/// Each list without the elements that it has in common with the other.
pub fn without_common<T, K: Hash + Eq>(mut old: Vec<T>, mut new: Vec<T>, key: impl Fn(&T) -> K) -> (Vec<T>, Vec<T>) {
    // Most of a file is as it was, and comparing is quicker than hashing.
    let same_start = old.iter().zip(&new).take_while(|(old, new)| key(old) == key(new)).count();
    let same_end = old[same_start..]
        .iter()
        .rev()
        .zip(new[same_start..].iter().rev())
        .take_while(|(old, new)| key(old) == key(new))
        .count();
    for list in [&mut old, &mut new] {
        list.truncate(list.len() - same_end);
        list.drain(..same_start);
    }
    let mut unmatched: HashMap<K, usize> = HashMap::new();
    old.iter().for_each(|element| *unmatched.entry(key(element)).or_default() += 1);
    let mut take =
        |element: &T| unmatched.get_mut(&key(element)).filter(|left| **left > 0).map(|left| *left -= 1).is_some();
    new.retain(|element| !take(element));
    old.retain(take);
    (old, new)
}

impl<'a> Side<'a> {
    /// The declarations that have no namesake in the same file on the `other` side.
    pub fn only_here<'s>(&'s self, other: &'s Self) -> impl Iterator<Item = &'s Declaration<'a>> {
        let key = |declaration: &'s Declaration| (&declaration.address, declaration.block.file.path.as_os_str());
        let others: HashSet<_> = other.declarations.iter().map(key).collect();
        self.declarations.iter().filter(move |own| own.address.kind() != Kind::Other && !others.contains(&key(own)))
    }
}

impl<'a> Difference<'a> {
    /// `files` are the changed ones in `dir`, each before and after.
    pub fn of(
        before: &'a Snapshot,
        after: &'a Snapshot,
        dir: &Path,
        files: &[[Option<&'a File>; 2]],
        landed: &'a [Landed<'a>],
    ) -> Option<Self> {
        let side = |snapshot: &'a Snapshot| {
            Some(Side { snapshot, module: snapshot.module(dir).ok()?, declarations: Vec::new(), code: Vec::new() })
        };
        let (mut old, mut new) = (side(before)?, side(after)?);
        for pair in files {
            let [was, is] = pair.map(|file| file.iter().flat_map(|file| file.body().blocks()).collect::<Vec<_>>());
            let (was, is) = without_common(was, is, |block| block.file.slice(block.span()));
            let [was, is] = [was, is].map(|blocks| blocks.into_iter().flat_map(Declaration::all_in).collect());
            let (was, is) = without_common(was, is, |declaration: &Declaration<'a>| {
                declaration.block.file.slice(declaration.span())
            });
            let (erased, written) = without_common(places(&was), places(&is), |(holder, attribute, role, scope)| {
                (holder.clone(), attribute.file.slice(attribute.value), *role, scope.clone())
            });
            for (side, declarations, places) in [(&mut old, was, erased), (&mut new, is, written)] {
                side.declarations.extend(declarations);
                side.code.extend(places.into_iter().map(Code::at));
            }
        }
        Some(Self { old, new, landed })
    }

    pub fn dir(&self) -> &Path {
        &self.new.module.dir
    }

    /// The programs for which this module must go on working.
    pub fn tools(&self) -> &'static [Tool] {
        [self.old.module.tools(), self.new.module.tools()]
            .into_iter()
            .max_by_key(|tools| tools.len())
            .unwrap_or_default()
    }

    /// Whether a `provider` block or an entry of `required_providers` is not as it was.
    pub fn changes_providers(&self) -> bool {
        let texts = |side: &Side<'a>| {
            let parts = side.declarations.iter().flat_map(|&Declaration { block, .. }| {
                match block.kind() {
                    "provider" => vec![block.span()],
                    "terraform" => required_providers(block).map(Attribute::span).collect(),
                    _ => Vec::new(),
                }
                .into_iter()
                .map(move |span| (block.file.path.as_os_str(), block.file.slice(span)))
            });
            Vec::from_iter(parts)
        };
        texts(&self.old) != texts(&self.new)
    }

    /// The addresses that `tool` found declared before, and does not now.
    pub fn gone(&self, tool: Tool) -> Vec<&Address> {
        let addresses = self.old.only_here(&self.new).map(|declaration| &declaration.address);
        addresses
            .filter(|address| !self.new.module.declares(tool, address) && self.old.module.declares(tool, address))
            .collect()
    }

    /// Whether all that changed is code that went elsewhere, whose meaning has been compared already.
    pub fn is_relocation(&self) -> bool {
        let edits = self.landed.iter().flat_map(|fix| &fix.edits).map(|(edit, _)| edit);
        edits.filter(|edit| edit.file.path.parent() == Some(self.dir())).all(|edit| edit.relocates)
    }

    /// The addresses that a fix deleted outright.
    pub fn deleted(&self) -> HashSet<&str> {
        let edits = self.landed.iter().flat_map(|fix| &fix.edits).map(|(edit, _)| edit);
        edits
            .filter_map(|edit| edit.deletes.as_deref().filter(|_| edit.file.path.parent() == Some(self.dir())))
            .collect()
    }

    /// The addresses that are repeated in another way than before, with the argument that did and that does it.
    pub fn reshaped(&self) -> Vec<(&Address, [Option<&'a str>; 2])> {
        let by = |declaration: &Declaration<'a>| Resource::new(declaration.block).repetition().map(Attribute::name);
        let blocks = self.old.declarations.iter().filter(|declaration| declaration.local.is_none());
        let before: HashMap<_, _> = blocks.map(|declaration| (&declaration.address, by(declaration))).collect();
        let edited = self.new.declarations.iter().filter(|declaration| declaration.local.is_none());
        let edited =
            edited.filter(|declaration| before.get(&declaration.address).is_some_and(|old| *old != by(declaration)));
        let shapes = |declaration: &'_ Declaration| {
            let [old, new] = [self.old.module, self.new.module].map(|module| module.definition(&declaration.address));
            Some([old?, new?].map(|definition| definition.repetition().map(Attribute::name)))
                .filter(|[old, new]| old != new)
        };
        edited.filter_map(|declaration| Some((&declaration.address, shapes(declaration)?))).collect()
    }

    /// The breaches for the `faults` that only the new side has.
    pub fn added(&self, faults: impl Fn(&Side<'a>) -> Vec<Fault>) -> Vec<Breach> {
        let after = faults(&self.new);
        let before = if after.is_empty() { Vec::new() } else { faults(&self.old) };
        let known: HashSet<_> = before.iter().collect();
        // One that was there already may have been renamed.
        let fresh = after.iter().filter(|fault| after.len() > before.len() && !known.contains(fault));
        fresh.map(|Fault { by, word, reason }| self.breach(&Vec::from_iter(by), word, reason.clone())).collect()
    }

    /// A breach by whichever fix changed one of `addresses`. `reason` follows "it would".
    pub fn breach(&self, addresses: &[&Address], word: &str, reason: String) -> Breach {
        let addresses = addresses.iter().copied().cloned().collect();
        Breach::of(Culprit::Editor { dir: self.dir().to_owned(), addresses, word: word.to_owned() }, reason)
    }
}

fn places<'a>(declarations: &[Declaration<'a>]) -> Vec<(Address, &'a Attribute, Role, Scope<()>)> {
    let mut places = Vec::new();
    for declaration in declarations {
        walk(declaration, &mut Scope::default(), &mut |Place { attribute, role, .. }, scope: &mut Scope<()>| {
            places.push((declaration.address.clone(), attribute, role, scope.clone()));
        });
    }
    places
}
