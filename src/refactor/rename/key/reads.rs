//! The places that pick an instance, or a field of a local, by its key.

use crate::model::state::Key;
use crate::model::{Address, Declaration, Kind};
use crate::refactor::rename::sites::Sites;
use crate::references::launched::AddedCode;
use crate::references::{Form, Hop, Mentions};
use crate::syntax::is_identifier;
use crate::text::Edit;

/// The edits to each place that picks the old key from `address`.
pub fn edits(sites: &mut Sites, address: &Address, [old, new]: &[Key; 2]) -> Vec<Edit> {
    let (lineage, mut edits) = (sites.lineage, Vec::new());
    let mentions = Mentions::of(lineage, address.name());
    mentions.unparsed.iter().for_each(|code| sites.unparsed(code));
    for (mention, hop) in mentions.to(address).iter().filter_map(|it| Some((it, it.next.as_ref()?))) {
        let at = &hop.location;
        match key_of(hop, address) {
            Some(key) if key != *old => {}
            Some(_) if mention.is_shared => sites.shared_by_tests(at),
            Some(_) if at.file.is_json() => {
                sites.block(at, format!("tfmod does not edit JSON; write the key {new} here by hand"))
            }
            Some(_) => edits.push(Edit::replace(&at.file, at.span, picking(hop, new))),
            None => {
                let holder =
                    lineage.snapshot.file(&at.file.path).ok().and_then(|it| Declaration::at(it, at.span.start));
                if hop.form == Form::Index && holder.is_some_and(|holder| holder.block.kind() == "import") {
                    let at = sites.place(at);
                    sites.costs.push(format!("the `import` at {at} works its key out, and must no longer give {old}"));
                }
            }
        }
    }
    let AddedCode { uses, doubts } = AddedCode::of(lineage.snapshot, &lineage.home.dir, address);
    let uses: Vec<_> = uses.iter().map(|at| sites.place(at)).collect();
    let uses = uses.iter().map(|at| format!("Terragrunt adds what is in {at}, so check how that reads `{address}`"));
    sites.costs.extend(uses.chain(doubts));
    edits
}

fn key_of(hop: &Hop, address: &Address) -> Option<Key> {
    match hop.form {
        Form::Key => hop.name.clone().map(Key::Name),
        Form::Dot if matches!(address.kind(), Kind::Module | Kind::Local) => hop.name.clone().map(Key::Name),
        _ => hop.index().map(Key::Index),
    }
}

fn picking(hop: &Hop, key: &Key) -> String {
    match key {
        Key::Name(name) if hop.form == Form::Dot && is_identifier(name) => format!(".{name}"),
        _ => format!("[{key}]"),
    }
}
