//! Raising the version of Terraform or of a provider that a module requires.

use super::{body, layout};
use crate::model::{Constraint, Module, Version};
use crate::syntax::{Block, outline_object, quote};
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
    let (mut edits, mut undeclared) = (Vec::new(), Vec::new());
    for &(name, floor) in floors {
        let requirements = module.requirements();
        match if name == TERRAFORM {
            requirements.terraform_written.clone()
        } else {
            requirements.provider(name).written
        } {
            written if written.is_empty() => undeclared.push((name, quote(&raised("", floor)))),
            written => edits.extend(rewritten(&written, floor)),
        }
    }
    if undeclared.is_empty() { edits } else { [edits, declare(module, &undeclared, first_user)].concat() }
}

/// The edits to constraint strings after which they demand `floor`.
pub fn rewritten(written: &[Location], floor: Version) -> Vec<Edit> {
    let constraint = |place: &Location| Constraint::parse(place.text().trim_matches('"')).unwrap_or_default();
    if written.iter().any(|place| constraint(place).lowest >= floor) {
        return Vec::new();
    }
    // One constraint that demands the floor is enough, as long as no other forbids it.
    let places =
        written.iter().enumerate().filter(|(index, place)| *index == 0 || !constraint(place).allows_at_least(floor));
    places
        .map(|(_, place)| Edit::replace(&place.file, place.span, quote(&raised(place.text().trim_matches('"'), floor))))
        .collect()
}

/// `old` with its lower bound at `floor`. It keeps its style, and an upper bound where it had one.
fn raised(old: &str, floor: Version) -> String {
    let shown = if floor.2 == 0 { format!("{}.{}", floor.0, floor.1) } else { floor.to_string() };
    let constraint = Constraint::parse(old).unwrap_or_default();
    let next_major = Version(floor.0 + 1, 0, 0);
    match constraint.end {
        end if end == Constraint::default().end => format!(">= {shown}"),
        end if end > floor && end != next_major => format!(">= {shown}, < {end}"),
        _ if floor.2 == 0 && !old.contains('<') => format!("~> {shown}"),
        _ => format!(">= {shown}, < {next_major}"),
    }
}

/// Adds each name with its quoted constraint.
fn declare(module: &Module, constraints: &[(&str, String)], first_user: &Block) -> Vec<Edit> {
    let settings: Vec<_> = module.blocks(TERRAFORM).collect();
    let providers = settings.iter().find_map(|block| block.body.block("required_providers"));
    let unit = layout::indent_unit(&settings.first().copied().unwrap_or(first_user).file);
    let (mut edits, mut entries, mut new_settings) = (Vec::new(), Vec::new(), Vec::new());
    for (name, constraint) in constraints {
        match providers.and_then(|providers| providers.body.attribute(name)).and_then(outline_object) {
            _ if *name == TERRAFORM => new_settings.push(format!("required_version = {constraint}")),
            Some(entry) => edits.extend(body::add_attribute(&entry, &format!("version = {constraint}"))),
            None => entries.push(layout::block(
                &format!("{name} ="),
                &format!("source = \"hashicorp/{name}\"\nversion = {constraint}"),
                unit,
            )),
        }
    }
    match providers {
        _ if entries.is_empty() => {}
        Some(providers) => edits.extend(body::add_attribute(providers, &entries.join("\n"))),
        None => new_settings.push(layout::block("required_providers", &entries.join("\n"), unit)),
    }
    match (settings.first(), new_settings.join("\n\n")) {
        (_, code) if code.is_empty() => {}
        (Some(settings), code) if code.starts_with("required_version") => {
            edits.extend(body::add_attribute(settings, &code))
        }
        (Some(settings), code) => edits.extend(body::add_block(settings, &code)),
        (None, code) => {
            let file = &first_user.file;
            let first = module
                .file(&file.path)
                .and_then(|file| file.body().items.first())
                .map_or(first_user.span(), |item| item.span());
            edits.push(Edit::insert(
                file,
                layout::leading_start(file, first.start),
                layout::block(TERRAFORM, &code, unit) + "\n\n",
            ));
        }
    }
    edits
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_raised_constraint_keeps_its_style() {
        let to_six = |old| raised(old, Version(6, 0, 0));
        assert_eq!(to_six(">= 4.2"), ">= 6.0");
        assert_eq!(to_six("~> 5.31"), "~> 6.0");
        assert_eq!(to_six("5.31.0"), "~> 6.0");
        assert_eq!(to_six(">= 5, < 6"), ">= 6.0, < 7.0.0");
        assert_eq!(to_six(">= 5, < 6.5"), ">= 6.0, < 6.5.0");
    }
}
