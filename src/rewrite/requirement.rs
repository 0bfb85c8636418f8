//! Raising the version of Terraform or of a provider that a module requires.

use super::{body, layout};
use crate::model::{Constraint, Module, Version};
use crate::syntax::{Block, quote};
use crate::text::{Edit, Location};

/// The name that stands for Terraform itself.
pub const TERRAFORM: &str = "terraform";

/// The edits after which `name` must be at least `floor`; none if it already must. Where the module has no
/// `terraform` block, one goes above `first_user`.
pub fn raise(module: &Module, name: &str, floor: Version, first_user: &Block) -> Vec<Edit> {
    let requirements = module.requirements();
    let provider = requirements.provider(name);
    let (current, written) = match name {
        TERRAFORM => (requirements.terraform, &requirements.terraform_written),
        _ => (provider.constraint, &provider.written),
    };
    if current.lowest >= floor {
        return Vec::new();
    }
    let rules_it_out = |place: &&Location| {
        Constraint::parse(place.text().trim_matches('"')).is_some_and(|old| !old.allows_at_least(floor))
    };
    // One constraint that demands the floor is enough, as long as no other forbids it.
    let places = written.first().into_iter().chain(written.iter().skip(1).filter(rules_it_out));
    let edits: Vec<_> = places
        .map(|place| Edit::replace(&place.file, place.span, quote(&raised(place.text().trim_matches('"'), floor))))
        .collect();
    if edits.is_empty() { declare(module, name, &quote(&raised("", floor)), first_user) } else { edits }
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

fn declare(module: &Module, name: &str, constraint: &str, first_user: &Block) -> Vec<Edit> {
    let settings: Vec<_> = module.blocks(TERRAFORM).collect();
    let providers = settings.iter().find_map(|block| block.body.block("required_providers"));
    let unit = layout::indent_unit(&settings.first().copied().unwrap_or(first_user).file);
    let entry =
        layout::block(&format!("{name} ="), &format!("source = \"hashicorp/{name}\"\nversion = {constraint}"), unit);
    let setting = if name == TERRAFORM {
        format!("required_version = {constraint}")
    } else {
        layout::block("required_providers", &entry, unit)
    };
    match (providers.filter(|_| name != TERRAFORM), settings.first()) {
        (Some(providers), _) => match providers.body.attribute(name).and_then(crate::syntax::outline_object) {
            Some(existing) => body::add_attribute(&existing, &format!("version = {constraint}")),
            None => body::add_attribute(providers, &entry),
        },
        (None, Some(settings)) if name == TERRAFORM => body::add_attribute(settings, &setting),
        (None, Some(settings)) => body::add_block(settings, &setting),
        (None, None) => {
            let file = &first_user.file;
            let first = module
                .file(&file.path)
                .and_then(|file| file.body().items.first())
                .map_or(first_user.span(), |item| item.span());
            vec![Edit::insert(
                file,
                layout::leading_start(file, first.start),
                layout::block(TERRAFORM, &setting, unit) + "\n\n",
            )]
        }
    }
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
