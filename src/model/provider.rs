//! Provider configurations, and the places that name one.

use std::fmt;

use super::{Address, Declaration, Kind, Module, Reach, Resource, Snapshot};
use crate::syntax::{Attribute, Block, ExprKind};
use crate::text::{Location, Span};

/// `aws` or `aws.east`, as one module calls it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProviderConfig {
    pub name: String,
    pub alias: Option<String>,
}

impl ProviderConfig {
    /// The reference may have the quotes of 0.11 or of JSON, and the key of one of OpenTofu's instances.
    pub fn parse(reference: &str) -> Self {
        let plain = reference.trim_matches('"').split('[').next().unwrap_or_default();
        let (name, alias) = plain.split_once('.').map_or((plain, None), |(name, alias)| (name, Some(alias)));
        Self { name: name.to_owned(), alias: alias.map(str::to_owned) }
    }

    /// What `block` declares, if it is a `provider` block.
    pub fn of(block: &Block) -> Option<Self> {
        let text = |alias: &Attribute| alias.string().unwrap_or_else(|| alias.value_text().into_owned());
        (block.kind() == "provider")
            .then(|| Self { name: block.label(0).to_owned(), alias: block.body.attribute("alias").map(text) })
    }

    /// `provider.aws.east`, which tells it from everything else that the module declares.
    pub fn address(&self) -> Address {
        Address::new(Kind::Other, "provider", &self.to_string())
    }
}

impl fmt::Display for ProviderConfig {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.alias {
            Some(alias) => write!(f, "{}.{alias}", self.name),
            None => f.write_str(&self.name),
        }
    }
}

/// Whether it is a `provider` block with settings, of which `version` is one. One with none stands for the caller's.
pub fn configures_provider(block: &Block) -> bool {
    block.kind() == "provider" && block.body.items.iter().any(|item| item.name() != "alias")
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProviderRole {
    /// By a `provider` block. The place is its `alias`, or else its header.
    Declared,
    /// In `configuration_aliases`.
    Expected,
    /// By `provider =`, in a resource, an `import` or a query.
    Chosen,
    /// A value in `providers`.
    Passed,
    /// A key in `providers`. It is the name that the *other* module has for it.
    Filled,
    /// In OpenTofu's `provider::NAME::ALIAS::FUNCTION`. The place is `NAME::ALIAS`.
    Called,
}

pub struct ProviderMention {
    pub config: ProviderConfig,
    pub role: ProviderRole,
    pub at: Location,
}

impl ProviderMention {
    /// Those in the meta-arguments of `block`, which holds a declaration or is a test's `run`.
    pub fn in_block(block: &Block) -> Vec<Self> {
        use ProviderRole::*;
        let at = |span| Location::new(&block.file, span);
        let written = |role, span| Self { config: ProviderConfig::parse(&block.file.text(span)), role, at: at(span) };
        match block.kind() {
            _ if let Some(config) = ProviderConfig::of(block) => {
                let at = block.body.attribute("alias").map_or_else(|| block.header(), |alias| at(alias.value));
                vec![Self { config, role: Declared, at }]
            }
            "terraform" => {
                let lists = required_providers(block).filter_map(|it| it.expr().ok()?.field("configuration_aliases"));
                lists.flat_map(|list| list.children()).map(|alias| written(Expected, alias.span)).collect()
            }
            "module" | "run" => match block.body.attribute("providers").and_then(|map| Some(&map.expr().ok()?.kind)) {
                Some(ExprKind::Object(pairs)) => pairs
                    .iter()
                    .flat_map(|(theirs, ours)| [written(Filled, theirs.span), written(Passed, ours.span)])
                    .collect(),
                _ => Vec::new(),
            },
            "locals" => Vec::new(),
            _ => Vec::from_iter(block.body.attribute("provider").map(|chosen| written(Chosen, chosen.value))),
        }
    }

    /// Whether it needs the configuration to be declared or expected in its own module.
    pub fn is_use(&self) -> bool {
        matches!(self.role, ProviderRole::Chosen | ProviderRole::Passed | ProviderRole::Called)
    }
}

/// Each configuration that `call` passes, by its module's name for it and by the caller's.
pub fn passed_providers(call: &Resource) -> Vec<[ProviderConfig; 2]> {
    let in_force = call.layers().rfind(|layer| layer.body.attribute("providers").is_some());
    let configs: Vec<_> = in_force.into_iter().flat_map(ProviderMention::in_block).map(|it| it.config).collect();
    configs.as_chunks().0.to_vec()
}

/// The entries of `required_providers` in a `terraform` block.
pub fn required_providers(settings: &Block) -> impl Iterator<Item = &Attribute> {
    let lists = settings.body.blocks().filter(|list| list.kind() == "required_providers");
    lists.flat_map(|list| list.body.attributes())
}

impl Module {
    /// Every mention in its own files, overridden ones too. Its `Lineage` adds those outside.
    pub(crate) fn provider_mentions(&self) -> Vec<ProviderMention> {
        let declarations = self.blocks_of_files_mentioning("provider").flat_map(Declaration::all_in);
        let mut mentions: Vec<_> = declarations.flat_map(|it| ProviderMention::in_block(it.block)).collect();
        for source in self.files.iter().map(|file| &file.source) {
            for start in memchr::memmem::find_iter(&source.bytes, "provider::").map(|at| at + "provider::".len()) {
                let line = source.text(Span::new(start, source.line(start).end));
                if let [name, alias, _] = line.split('(').next().unwrap_or_default().split("::").collect::<Vec<_>>()[..]
                {
                    let at = Location::new(source, Span::new(start, start + name.len() + "::".len() + alias.len()));
                    let config = ProviderConfig { name: name.to_owned(), alias: Some(alias.to_owned()) };
                    mentions.push(ProviderMention { config, role: ProviderRole::Called, at });
                }
            }
        }
        mentions
    }
}

impl Snapshot {
    /// Whether `module` has the default `config` only by inheritance from some caller. It then cannot name it in `providers`.
    pub(crate) fn only_inherits(&self, module: &Module, config: &ProviderConfig) -> bool {
        let passes = |call: &Resource| passed_providers(call).iter().any(|[theirs, _]| theirs == config);
        config.alias.is_none()
            && !module.blocks("provider").any(|block| ProviderConfig::of(block).as_ref() == Some(config))
            && self.calls_to(&module.dir, Reach::Repository).iter().any(|call| call.is_certain && !passes(&call.block))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::File;
    use crate::text::SourceFile;

    #[test]
    fn every_way_to_name_a_configuration_is_listed() {
        let code = r#"
            terraform {
              required_providers {
                aws = { configuration_aliases = [aws.a] }
              }
            }
            provider "aws" { alias = "b" }
            provider "google" {}
            resource "aws_vpc" "x" { provider = "aws.c" }
            import { provider = aws.d[each.key] }
            check "x" {
              data "aws_vpc" "x" { provider = aws }
            }
            module "x" { providers = { aws.e = aws.f } }
            locals { provider = provider::aws::g::arn_parse(provider::aws::arn_build()) }
        "#;
        let module = Module::new("", vec![File::new(SourceFile::new("main.tf", code), true)], None);
        let shown = |it: ProviderMention| format!("{:?} {} at {}", it.role, it.config, it.at.text());
        assert_eq!(
            Vec::from_iter(module.provider_mentions().into_iter().map(shown)),
            [
                "Expected aws.a at aws.a",
                "Declared aws.b at \"b\"",
                "Declared google at provider \"google\"",
                "Chosen aws.c at \"aws.c\"",
                "Chosen aws.d at aws.d[each.key]",
                "Chosen aws at aws",
                "Filled aws.e at aws.e",
                "Passed aws.f at aws.f",
                "Called aws.g at aws::g",
            ]
        );
    }
}
