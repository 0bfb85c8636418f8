//! Which provider configuration a block gets, through `providers` and by inheritance.

use std::borrow::Cow;
use std::rc::Rc;

use super::reading::{Frame, Inside, Reading, Side};
use super::term::Meaning;
use crate::model::{Kind, ProviderConfig, configures_provider, passed_providers};
use crate::references::Scope;

impl<'a> Reading<'a> {
    /// For a call, those that it would not inherit if it stood in the top module with no `providers`.
    pub(super) fn providers(&self, Inside { frame, definition, .. }: &Inside<'a>) -> Meaning {
        if definition.address().kind() != Kind::Module {
            let chosen = definition.attribute("provider").map(|chosen| chosen.value_text().into_owned());
            return self
                .configuration(frame, &ProviderConfig::parse(&chosen.unwrap_or_else(|| definition.provider_name())));
        }
        let calls_above = std::iter::successors(frame.caller.as_ref(), |call| call.frame.caller.as_ref());
        let defaults = calls_above
            .flat_map(|call| passed_providers(&call.definition))
            .filter(|[theirs, _]| theirs.alias.is_none());
        let all = defaults.map(|[theirs, _]| [theirs.clone(), theirs]).chain(passed_providers(definition));
        let mut given: std::collections::BTreeMap<_, _> =
            all.map(|[theirs, ours]| (theirs.to_string(), self.configuration(frame, &ours))).collect();
        given.retain(|name, meaning| {
            name.contains('.') || *meaning != self.configuration(&self.top, &ProviderConfig::parse(name))
        });
        self.object_of(given)
    }

    /// The alias of `config` as it is after the moves, or nothing.
    fn alias(&self, frame: &Frame, config: &ProviderConfig) -> String {
        let config = if self.side == Side::Before { self.moves.renamed(&frame.module.dir, config) } else { config };
        config.alias.clone().unwrap_or_default()
    }

    /// The name of a function as it is after the moves. OpenTofu's may hold an alias.
    pub(super) fn function<'n>(&self, frame: &Frame, name: &'n str) -> Cow<'n, str> {
        let parts = name.strip_prefix("provider::").map(|rest| Vec::from_iter(rest.split("::")));
        let Some(&[provider, alias, function]) = parts.as_deref() else { return name.into() };
        let config = ProviderConfig { name: provider.to_owned(), alias: Some(alias.to_owned()) };
        format!("provider::{provider}::{}::{function}", self.alias(frame, &config)).into()
    }

    fn configuration(&self, frame: &Rc<Frame<'a>>, config: &ProviderConfig) -> Meaning {
        let source = frame.module.requirements().provider(&config.name).source;
        let mut blocks = frame.module.blocks("provider").filter(|block| configures_provider(block));
        if let Some(block) = blocks.find(|block| ProviderConfig::of(block).as_ref() == Some(config)) {
            let items = block.body.items.iter().filter(|item| !["alias", "version"].contains(&item.name()));
            let settings = self.settings(frame, items, ["", "provider"], &mut Scope::default());
            return self.meanings.form(&source, vec![self.object_of(settings)]);
        }
        let Some(call) = &frame.caller else {
            return self.meanings.name(&format!("{source} {}", self.alias(frame, config)));
        };
        if let Some([_, ours]) = passed_providers(&call.definition).into_iter().find(|[theirs, _]| theirs == config) {
            return self.configuration(&call.frame, &ours);
        }
        // A default configuration is inherited by its provider's source, whatever each module calls it.
        let requirements = call.frame.module.requirements();
        match requirements.name_of_source(&source).filter(|_| config.alias.is_none()) {
            Some(name) => self.configuration(&call.frame, &ProviderConfig { name, alias: None }),
            None => self.meanings.name(&format!("{source} {}", self.alias(frame, config))),
        }
    }
}
