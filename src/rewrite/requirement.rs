//! Raising the version of Terraform or of a provider that a module requires.

use super::code::Code;
use super::cursor::Cursor;
use super::{body, layout};
use crate::model::{Dialect, Module, Terms, Version};
use crate::syntax::{Block, quote};
use crate::text::{Edit, Location};

/// The name that stands for Terraform itself.
pub const TERRAFORM: &str = "terraform";

/// The edits after which `name` must be at least `floor`; none if it already must. Where the module has no
/// `terraform` block, one goes at the top of the file of `first_user`.
pub fn raise(module: &Module, name: &str, floor: Version, first_user: &Block) -> Vec<Edit> {
    raise_all(module, &[(name, floor)], first_user)
}

/// [`raise`] for several names at once, which may have to share new blocks.
pub fn raise_all(module: &Module, floors: &[(&str, Version)], first_user: &Block) -> Vec<Edit> {
    if let Some(readings) = module.readings() {
        let mut edits: Vec<_> = readings.iter().flat_map(|reading| raise_all(reading, floors, first_user)).collect();
        edits.sort_by(|a, b| (&a.file.path, a.span).cmp(&(&b.file.path, b.span)));
        edits.dedup_by(|a, b| a.is_same_as(b));
        return edits;
    }
    let (requirements, mut edits, mut undeclared) = (module.requirements(), Vec::new(), Vec::new());
    for &(name, floor) in floors {
        let (written, dialect) = match name {
            TERRAFORM => (requirements.terraform_written.clone(), Dialect::Terraform),
            _ => (requirements.provider(name).written, Dialect::Provider),
        };
        if written.is_empty() {
            undeclared.push((name, Terms::none(dialect).raised(floor).to_string()));
        }
        edits.extend(rewritten(&written, floor, dialect));
    }
    if undeclared.is_empty() { edits } else { [edits, declare(module, &undeclared, first_user)].concat() }
}

/// The edits to constraint strings after which they demand `floor`. One that cannot be read is left alone.
pub fn rewritten(written: &[Location], floor: Version, dialect: Dialect) -> Vec<Edit> {
    let readable: Vec<_> = written.iter().filter_map(|place| Some((place, Terms::at(place, dialect)?))).collect();
    if readable.iter().any(|(_, terms)| terms.constraint().lowest >= floor) {
        return Vec::new();
    }
    // One constraint that demands the floor is enough, as long as no other forbids it.
    let changed = readable
        .iter()
        .enumerate()
        .filter(|(index, (_, terms))| *index == 0 || !terms.constraint().allows_at_least(floor));
    changed
        .map(|(_, (place, terms))| Edit::replace(&place.file, place.span, quote(&terms.raised(floor).to_string())))
        .collect()
}

/// Adds each name with its constraint.
fn declare(module: &Module, constraints: &[(&str, String)], first_user: &Block) -> Vec<Edit> {
    let settings: Vec<_> = module.blocks(TERRAFORM).collect();
    let lists: Vec<_> = settings.iter().filter_map(|block| block.body.block("required_providers")).collect();
    let unit = layout::indent_unit(&settings.first().copied().unwrap_or(first_user).file);
    let (mut edits, mut entries, mut required_version) = (Vec::new(), Vec::new(), None);
    for (name, constraint) in constraints {
        let constraint = Code::string(constraint);
        match lists.iter().find_map(|list| Cursor::Block(list).get(name)) {
            _ if *name == TERRAFORM => required_version = Some(format!("required_version = {}", constraint.text())),
            Some(entry) => edits.extend(entry.set("version", &constraint).into_iter().flatten()),
            None => {
                let fields = format!("source = \"hashicorp/{name}\"\nversion = {}", constraint.text());
                entries.push(layout::block(&format!("{name} ="), &fields, unit));
            }
        }
    }
    let new_list = match lists.first() {
        _ if entries.is_empty() => None,
        Some(list) => {
            edits.extend(body::add_attribute(list, &entries.join("\n")));
            None
        }
        None => Some(layout::block("required_providers", &entries.join("\n"), unit)),
    };
    let add = if required_version.is_some() { body::add_attribute } else { body::add_block };
    let code = required_version.into_iter().chain(new_list).collect::<Vec<_>>().join("\n\n");
    match settings.first() {
        _ if code.is_empty() => {}
        Some(settings) => edits.extend(add(settings, &code)),
        None => edits.extend(new_settings(module, first_user, &layout::block(TERRAFORM, &code, unit))),
    }
    edits
}

/// Puts `block` at the top of the file of `first_user`, or of another file if this reading of the module lacks that.
fn new_settings(module: &Module, first_user: &Block, block: &str) -> Option<Edit> {
    let files = module.file(&first_user.file.path).into_iter().chain(module.files.iter().map(|file| &**file));
    let first = files.filter_map(|file| file.body().items.first()).next()?;
    Some(Edit::insert(first.file(), layout::leading_start(first.file(), first.span().start), format!("{block}\n\n")))
}
