//! `tfmod ignore`: one `ignore_changes` entry, for every resource whose address matches a pattern.

use std::sync::atomic::{AtomicBool, Ordering};

use globset::{Glob, GlobMatcher};

use super::Codemod;
use super::ignore_changes::Adder;
use crate::finding::Finding;
use crate::model::{Context, Module};
use crate::rewrite::ignore_changes::Entry;

pub struct Ignore {
    address: GlobMatcher,
    entry: Entry,
    matched: AtomicBool,
}

impl Ignore {
    pub fn new(address: &str, entry: &str) -> Result<Self, String> {
        let pattern = address.strip_prefix("resource.").unwrap_or(address);
        if pattern.starts_with("data.") {
            return Err(format!("`{address}` is a data source, and only a resource has `ignore_changes`"));
        } else if pattern.starts_with("module.") {
            return Err(format!(
                "only a resource has `ignore_changes`; in place of `{address}`, give TYPE.NAME and the module's own \
                 directory as PATH"
            ));
        } else if pattern.contains('[') {
            return Err(format!("`ignore_changes` holds for every instance, so drop the brackets from `{address}`"));
        }
        let glob = Glob::new(pattern).map_err(|error| format!("`{address}` is not a pattern: {}", error.kind()))?;
        let parsed = Entry::parse(entry);
        if parsed.segments.is_empty() || parsed.text == "all" {
            return Err(format!(
                "`{entry}` is not the path of one argument, such as desired_count, tags[\"Name\"] or rules[*].subnets"
            ));
        }
        Ok(Self { address: glob.compile_matcher(), entry: parsed, matched: AtomicBool::new(false) })
    }

    /// Whether any resource seen so far has the address. It tells a mistyped one from an entry that is there already.
    pub fn has_matched(&self) -> bool {
        self.matched.load(Ordering::Relaxed)
    }

    /// Text that the file of every matching resource holds.
    fn literal(&self) -> &str {
        let start = self.address.glob().glob().split(['*', '?', '{', '\\', '.']).next();
        start.filter(|start| !start.is_empty()).unwrap_or("resource")
    }
}

impl Codemod for Ignore {
    fn name(&self) -> &str {
        "ignore"
    }

    fn summary(&self) -> &str {
        "Add an entry to ignore_changes"
    }

    fn explanation(&self) -> String {
        format!("Makes every resource that matches `{}` ignore `{}`.", self.address.glob(), self.entry.text)
    }

    fn triggers(&self) -> Vec<String> {
        vec![self.literal().to_owned()]
    }

    fn find(&self, module: &Module, context: Context) -> Vec<Finding> {
        let mut resources = module.definitions_mentioning("resource", self.literal());
        resources.retain(|resource| self.address.is_match(&*resource.address()));
        self.matched.fetch_or(!resources.is_empty(), Ordering::Relaxed);
        let adder = Adder::new(module, context);
        resources.iter().filter_map(|resource| adder.ensure(resource, &self.entry)).collect()
    }
}
