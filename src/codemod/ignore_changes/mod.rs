//! The three default codemods. They share one entry parser and one resolver, and each reports its own kind of defect.

mod add;
mod advice;
mod defect;
mod entries;
mod expressions;
mod facts;
mod marker;
mod nested;
mod placement;
mod resolve;
mod review;
mod values;

pub use add::Adder;
pub use defect::Concern;

use super::Codemod;
use crate::finding::Finding;
use crate::model::{Context, Module};
use crate::rewrite::ignore_changes::{ATTRIBUTE, IgnoreChanges};
use facts::ModuleFacts;
use review::Review;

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
        let facts = ModuleFacts::new(module, context);
        let mut findings = Vec::new();
        for resource in module.definitions_mentioning("resource", ATTRIBUTE) {
            if *self == Self::Invalid {
                findings.extend(placement::in_resource(&facts, &resource));
            }
            let ignored = IgnoreChanges::of(&resource);
            if *self == Self::Expand {
                findings.extend(marker::strays(&resource, &ignored.lists));
            }
            for list in ignored.lists.iter().filter(|list| !list.is_all()) {
                let review = Review::new(&facts, &resource, &ignored, list);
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
