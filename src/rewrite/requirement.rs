//! Raising the version of Terraform or of a provider that a module requires.

use std::ops::Range;

use super::code::Code;
use super::cursor::Cursor;
use super::{body, layout};
use crate::finding::{Finding, Fix, Remedy, Stage};
use crate::model::{Dialect, Module, Terms, Version};
use crate::syntax::{Block, quote};
use crate::text::{Edit, Location};

/// The name that stands for Terraform itself.
pub const TERRAFORM: &str = "terraform";

/// How a constraint on `name` is read.
pub(crate) fn dialect(name: &str) -> Dialect {
    if name == TERRAFORM { Dialect::Terraform } else { Dialect::Provider }
}

/// The edits after which `name` must be at least `floor`; none if it already must. Where the module has no
/// `terraform` block, one goes at the top of the file of `first_user`.
pub fn raise(module: &Module, name: &str, floor: Version, first_user: &Block) -> Vec<Edit> {
    raise_all(module, &[(name, floor)], first_user)
}

/// [`raise`] for several names at once, which may have to share new blocks.
pub fn raise_all(module: &Module, floors: &[(&str, Version)], first_user: &Block) -> Vec<Edit> {
    let ranges: Vec<_> = floors.iter().map(|&(name, floor)| (name, floor..Version::MAX)).collect();
    confine(module, &ranges, first_user)
}

/// [`raise_all`], and what is written allows nothing past its range either.
pub(crate) fn confine(module: &Module, ranges: &[(&str, Range<Version>)], first_user: &Block) -> Vec<Edit> {
    if let Some(readings) = module.readings() {
        let mut edits: Vec<_> = readings.iter().flat_map(|reading| confine(reading, ranges, first_user)).collect();
        edits.sort_by(|a, b| (&a.file.path, a.span).cmp(&(&b.file.path, b.span)));
        edits.dedup_by(|a, b| a.is_same_as(b));
        return edits;
    }
    let (requirements, mut edits, mut undeclared) = (module.requirements(), Vec::new(), Vec::new());
    for (name, range) in ranges {
        let dialect = dialect(name);
        let written = match dialect {
            Dialect::Terraform => requirements.terraform_written.clone(),
            Dialect::Provider => requirements.provider(name).written,
        };
        if written.is_empty() {
            undeclared.push((*name, Terms::none(dialect).raised(range.start).capped(range.end).to_string()));
        }
        edits.extend(rewritten(name, &written, range.clone(), dialect));
    }
    let mut declared = if undeclared.is_empty() { Vec::new() } else { declare(module, &undeclared, first_user) };
    if let Some(first) = declared.first_mut() {
        first.constraints = undeclared.into_iter().map(|(name, terms)| (name.to_owned(), terms)).collect();
    }
    [edits, declared].concat()
}

/// The edits to the constraint strings of `name` after which they demand `range`. One that cannot be read is left alone.
pub fn rewritten(name: &str, written: &[Location], range: Range<Version>, dialect: Dialect) -> Vec<Edit> {
    let readable: Vec<_> = written.iter().filter_map(|place| Some((place, Terms::at(place, dialect)?))).collect();
    // One constraint that demands the floor is enough, as long as no other forbids it.
    let is_demanded = readable.iter().any(|(_, terms)| terms.constraint().lowest >= range.start);
    let changed = readable
        .iter()
        .enumerate()
        .filter(|(index, (_, terms))| *index == 0 && !is_demanded || terms.constraint().end <= range.start);
    let edit = |(_, (place, terms)): (_, &(&Location, Terms))| {
        let terms = terms.raised(range.start).capped(range.end).to_string();
        let edit = Edit::replace(&place.file, place.span, quote(&terms));
        Edit { constraints: vec![(name.to_owned(), terms)], ..edit }
    };
    changed.map(edit).collect()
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

/// What is said of an `edit` that writes `terms` for `name`. `fix` gets its summary here.
pub(crate) fn finding(edit: &Edit, name: &str, terms: &str, fix: Fix) -> Finding {
    let subject = if name == TERRAFORM { name.to_owned() } else { format!("provider.{name}") };
    let floor = Terms::parse(terms, dialect(name)).map(|terms| terms.constraint().lowest).unwrap_or_default();
    let remedy = Remedy::Fix(Fix { summary: format!("write {}", quote(terms)), ..fix });
    let at = Location::new(&edit.file, edit.span);
    Finding {
        stage: Stage::Constraint,
        notes: Vec::from_iter((name != TERRAFORM).then(|| "`terraform init -upgrade` updates a lock file".to_owned())),
        ..Finding::new(subject, at, format!("versions before {floor} are allowed"), remedy)
    }
}
