//! The declarations that move, and their text.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::Path;

use super::Refusal;
use super::draft::Draft;
use crate::model::state::InstanceAddress;
use crate::model::{Address, Declaration, Kind, Module, Snapshot, normalise};
use crate::prose::names_in;
use crate::references::Written;
use crate::rewrite::{align, deletion, layout, top_level};
use crate::syntax::{Block, Item};
use crate::text::Edit;

/// Declarations that stand together, with their comments.
pub struct Stretch {
    /// It takes them out.
    pub cut: Edit,
    /// They are some of the locals of a block.
    is_in_block: bool,
}

pub fn stretches(module: &Module, declarations: &[Declaration]) -> Vec<Stretch> {
    let starts: HashSet<_> = declarations.iter().map(|it| (&it.block.file.path, it.span().start)).collect();
    let mut found = Vec::new();
    for file in &module.files {
        let is_chosen = |item: &Item| starts.contains(&(&file.source.path, item.span().start));
        let is_locals = |block: &&Block| block.kind() == "locals" && !block.body.items.is_empty();
        let goes_whole = |item: &Item| {
            is_chosen(item) || item.as_block().filter(is_locals).is_some_and(|it| it.body.items.iter().all(is_chosen))
        };
        let staying =
            file.body().items.iter().filter(|item| !goes_whole(item)).filter_map(Item::as_block).filter(is_locals);
        let inner = staying.flat_map(|block| deletion::with_own_comments(file, &block.body.items, is_chosen));
        found.extend(inner.map(|cut| Stretch { cut, is_in_block: true }));
        let outer = deletion::with_own_comments(file, &file.body().items, goes_whole);
        found.extend(outer.into_iter().map(|cut| Stretch { cut, is_in_block: false }));
    }
    found
}

/// The text of `stretches`, with those of `edits` that are inside them, which it takes out of that list.
pub fn text(stretches: &[Stretch], edits: &mut Vec<Edit>) -> String {
    let (mut locals, mut blocks) = (Vec::new(), Vec::new());
    for Stretch { cut, is_in_block } in stretches {
        let own =
            edits.extract_if(.., |edit| edit.file.path == cut.file.path && cut.span.contains(edit.span)).collect();
        let text = align::lifted(&cut.file, cut.span, own);
        if *is_in_block { locals.push(text) } else { blocks.push(text) }
    }
    let locals = (!locals.is_empty()).then(|| layout::block("locals", &locals.join("\n"), "  "));
    Vec::from_iter(locals.map(|code| align::aligned(&code)).into_iter().chain(blocks)).join("\n\n")
}

/// Moves `chosen`, which are in `module`, to the end of the file at `path`.
pub fn to_file(draft: &mut Draft, module: &Module, chosen: &[Declaration], path: &Path) -> Result<(), Refusal> {
    let (path, snapshot) = (normalise(path), draft.start.snapshot);
    chosen.iter().try_for_each(|it| check_file(draft, snapshot, module, it))?;
    let other = path.with_extension(if path.extension().is_some_and(|it| it == "tf") { "tofu" } else { "tf" });
    if module.file(&other).is_some() || chosen.iter().any(|it| it.block.file.path.extension() != path.extension()) {
        return Err(
            "Terraform and OpenTofu would no longer read the same blocks as before; choose another file".to_owned()
        );
    }
    let addresses: BTreeSet<_> = chosen.iter().map(|it| &it.address).collect();
    let files: BTreeSet<_> = chosen.iter().map(|it| &it.block.file.path).collect();
    let leads_to_chosen = |it: &Declaration| {
        let end = it.block.body.attribute("to").filter(|_| matches!(it.block.kind(), "moved" | "import"));
        let first = end.and_then(InstanceAddress::written).and_then(|end| Some(end.parts().next()?.0.clone()));
        let file = &it.block.file.path;
        first.is_some_and(|it| addresses.contains(&it))
            && files.contains(file)
            && file.file_stem().is_some_and(|stem| stem != top_level::usual_name(it.block.kind()))
    };
    let all: Vec<_> = chosen.iter().cloned().chain(module.all_declarations().filter(leads_to_chosen)).collect();
    // The file is made first, since a module's last file stays even when it is empty.
    let stretches = stretches(module, &all);
    draft.append_to(&path, "", &text(&stretches, &mut Vec::new()))?;
    let target = draft.snapshot.file(&path).map_err(|problem| problem.to_string())?.source.clone();
    let changes_heredoc = |cut: &&Edit| {
        cut.file.text(cut.span).contains("<<")
            && cut.file.line_end_at(cut.span.start) != target.line_end_at(target.bytes.len())
    };
    if let Some(cut) = stretches.iter().map(|stretch| &stretch.cut).find(changes_heredoc) {
        let (from, to) = (cut.file.name(), target.name());
        return Err(format!(
            "{from} and {to} have other line ends, which would change a heredoc's value; choose another file"
        ));
    }
    draft.apply(stretches.into_iter().map(|stretch| stretch.cut).collect())
}

/// Whether code can be taken out of the file of `declaration`.
pub fn check_file(
    draft: &Draft,
    snapshot: &Snapshot,
    module: &Module,
    declaration: &Declaration,
) -> Result<(), Refusal> {
    let (Declaration { address, block, .. }, at) = (declaration, draft.place(&declaration.name_location()));
    let Some(file) = module.file(&block.file.path) else { return Ok(()) };
    match top_level::obstacle(snapshot, module, file) {
        Some(why) => Err(format!("`{address}` is at {at}, which {why}; move it by hand")),
        None if file.body().enclosing(block.key.span.start).count() > 1 => {
            Err(format!("`{address}` is a part of the `check` at {at}"))
        }
        None => Ok(()),
    }
}

/// `chosen`, and the locals of `module` that nothing else reads.
pub fn with_own_locals(snapshot: &Snapshot, module: &Module, chosen: &[Address]) -> Vec<Address> {
    let mut readers: HashMap<Address, Vec<Option<Address>>> = HashMap::new();
    let tests = snapshot.tests_of(&module.dir);
    let in_tests =
        tests.iter().flat_map(|test| test.file.body().blocks()).flat_map(Declaration::all_in).map(|it| (None, it));
    for (holder, declaration) in module.all_declarations().map(|it| (Some(it.address.clone()), it)).chain(in_tests) {
        let written = Written::in_declarations([declaration], "local");
        let unparsed = written
            .unparsed
            .iter()
            .flat_map(|code| Vec::from_iter(names_in(&code.text()).map(|name| Address::new(Kind::Local, "", name))));
        for local in written.reads().filter(|it| it.kind() == Kind::Local).chain(unparsed) {
            readers.entry(local).or_default().push(holder.clone());
        }
    }
    let can_go = |local: &Address| match &module.declarations(local)[..] {
        [only] => {
            module.file(&only.block.file.path).is_some_and(|file| top_level::obstacle(snapshot, module, file).is_none())
        }
        _ => false,
    };
    let (mut cargo, mut next) = (chosen.to_vec(), 0);
    let mut known: HashSet<_> = chosen.iter().cloned().collect();
    while let Some(address) = cargo.get(next) {
        for local in Written::in_declarations(module.declarations(address), "local").reads() {
            let is_own = readers
                .get(&local)
                .is_some_and(|all| all.iter().all(|it| it.as_ref().is_some_and(|it| known.contains(it))));
            if is_own && can_go(&local) && known.insert(local.clone()) {
                cargo.push(local);
            }
        }
        next += 1;
    }
    cargo
}
