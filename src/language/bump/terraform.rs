//! `bump "terraform"`: each `required_version`.

use std::path::Path;

use super::constraint::{Rewrite, Wanted, action};
use super::from::FromFilter;
use crate::finding::Finding;
use crate::language::module_step::{ModuleStep, Unmatched};
use crate::language::subject::Pass;
use crate::model::{Dialect, Tool, Version};
use crate::rewrite::requirement::TERRAFORM;
use crate::text::Location;

const ARGUMENT: &str = "required_version";
/// The first version with today's syntax.
const NEW_SYNTAX: Version = Version(0, 12, 0);

pub struct TerraformBump {
    to: Option<Wanted>,
    from: FromFilter,
}

impl TerraformBump {
    pub fn new(to: Option<String>, from: Option<String>) -> Result<Self, String> {
        let to = to.map(|to| Wanted::parse(&to, Dialect::Terraform)).transpose()?;
        if to.as_ref().is_some_and(Wanted::names_prerelease) {
            return Err(format!("`{ARGUMENT}` cannot name a pre-release; give its release, which lets it run too"));
        }
        Ok(Self { to, from: FromFilter::new(from) })
    }
}

fn add_syntax_cost(rewrite: &mut Rewrite) {
    let Rewrite { old, new, .. } = &*rewrite;
    let is_demanded = (Version(0, 0, 1)..NEW_SYNTAX).contains(&old.lowest) && new.lowest >= NEW_SYNTAX;
    if is_demanded || !old.allows_at_least(NEW_SYNTAX) && new.allows_at_least(NEW_SYNTAX) {
        let advice = "`tfmod apply -c legacy-syntax` rewrites the code first";
        rewrite
            .add_cost(format!("Terraform 0.12 and later may read this code in another way, or not at all; {advice}"));
    }
}

impl ModuleStep for TerraformBump {
    fn action(&self) -> String {
        action(&format!("Terraform{}", self.from.clause()), self.to.as_ref())
    }

    fn words(&self) -> Vec<String> {
        vec![ARGUMENT.to_owned()]
    }

    fn find(&self, pass: &Pass) -> Vec<Finding> {
        let settings = pass.module.blocks_of_files_mentioning(ARGUMENT).filter(|block| block.kind() == TERRAFORM);
        // A pass sees only the files of one tool.
        let whole = pass.context.snapshot.module(&pass.module.dir).unwrap_or(pass.module);
        let is_for_terraform = |path: &Path| whole.is_read_by(Tool::Terraform, path);
        let has_terraforms = whole.files_mentioning(ARGUMENT).any(|file| is_for_terraform(&file.source.path));
        let findings = settings.filter_map(|block| block.body.attribute(ARGUMENT)).filter_map(|version| {
            let (to, place) = (self.to.as_ref()?, Location::new(&version.file, version.value));
            let judge = |rewrite: &mut Rewrite| {
                add_syntax_cost(rewrite);
                if has_terraforms && !is_for_terraform(&version.file.path) {
                    rewrite.add_cost("only OpenTofu reads this one, and it numbers its releases by itself".to_owned());
                }
            };
            to.is_for(&place, &self.from).then(|| to.finding(TERRAFORM, place, &self.from, judge))?
        });
        findings.collect()
    }

    fn unmatched(&self) -> Option<Unmatched> {
        let message = || format!("no module has a `{ARGUMENT}`; `tfmod set terraform {ARGUMENT} VALUE` adds one");
        let left_out = self.from.unmatched(&format!("`{ARGUMENT}`"));
        left_out.or_else(|| (self.to.is_some() && !self.from.has_matched()).then(|| Unmatched::Other(message())))
    }
}
