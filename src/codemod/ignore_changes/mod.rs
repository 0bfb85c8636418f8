//! The three default codemods. They share one entry parser and one resolver, and each reports its own kind of defect.

mod add;
mod defect;
mod entries;
mod entry;
mod expressions;
mod marker;
mod placement;
mod resolve;
mod review;

pub use add::Adder;
pub use entry::Entry;
pub use marker::patterns as marker_patterns;

use super::Codemod;
use crate::eval::Expander;
use crate::finding::Finding;
use crate::model::{Context, Module, Resource};
use crate::rewrite::List;
use review::Review;

pub const ATTRIBUTE: &str = "ignore_changes";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Concern {
    Legacy,
    Invalid,
    Expand,
}

/// The resource's `ignore_changes` lists: that of its base block, then those of its overrides.
pub fn lists<'m>(resource: &Resource<'m>) -> Vec<List<'m>> {
    let lifecycles =
        resource.layers().flat_map(|layer| layer.body.blocks()).filter(|block| block.kind() == "lifecycle");
    lifecycles.filter_map(|lifecycle| Some(List::new(lifecycle, lifecycle.body.attribute(ATTRIBUTE)?))).collect()
}

/// Whether the list is the keyword `all`.
pub fn is_all(list: &List) -> bool {
    list.attribute.value_text() == "all"
}

impl Codemod for Concern {
    fn name(&self) -> &str {
        match self {
            Self::Legacy => "legacy-ignore-changes",
            Self::Invalid => "invalid-ignore-changes",
            Self::Expand => "expand-ignore-changes",
        }
    }

    fn summary(&self) -> &str {
        match self {
            Self::Legacy => "Rewrite quoted and flatmap entries from Terraform 0.11",
            Self::Invalid => "Repair entries that fail, do nothing or hide too much",
            Self::Expand => "Expand wildcards such as rules.*.subnets, and keep them current",
        }
    }

    fn explanation(&self) -> String {
        match self {
            Self::Legacy => include_str!("legacy.txt"),
            Self::Invalid => include_str!("invalid.txt"),
            Self::Expand => include_str!("expand.txt"),
        }
        .to_owned()
    }

    fn triggers(&self) -> Vec<String> {
        vec![ATTRIBUTE.to_owned()]
    }

    fn find(&self, module: &Module, context: Context) -> Vec<Finding> {
        let expander = Expander::new(module, context);
        let mut findings = Vec::new();
        for resource in module.definitions_mentioning("resource", ATTRIBUTE) {
            if *self == Self::Invalid {
                findings.extend(placement::in_resource(module, context, &resource));
            }
            let lists = lists(&resource);
            if *self == Self::Expand {
                findings.extend(marker::strays(&resource, &lists));
            }
            for list in lists.iter().filter(|list| !is_all(list)) {
                let review = Review::new(module, context, &expander, &resource, list);
                findings.extend(review.findings(*self));
                if *self == Self::Expand {
                    findings.extend(marker::findings(&review));
                }
            }
        }
        if *self == Self::Invalid {
            findings.extend(placement::outside_resources(module));
        }
        findings
    }
}
