//! Terraform 0.11 matched entries by prefix, so a quoted key may have stood for longer ones.

use serde_json::Value;

use super::Resolver;

/// How the keys start that other systems put on resources.
const FAMILIES: [&str; 16] = [
    "alpha.eksctl.io/",
    "app.kubernetes.io/",
    "aws:autoscaling:",
    "aws:cloudformation:",
    "eks:",
    "elasticbeanstalk:",
    "elbv2.k8s.aws/",
    "goog-",
    "hidden-link:",
    "hidden-related:",
    "k8s.io/cluster-autoscaler/",
    "k8s.io/role/",
    "karpenter.sh/",
    "kubernetes.io/cluster/",
    "kubernetes.io/created-for/",
    "kubernetes.io/role/",
];

impl Resolver<'_, '_> {
    /// Makes the rewrite unsafe if `key`, of the map so far, may be the start of the keys that were meant.
    pub(super) fn check_prefix(&mut self, key: &str) {
        let Some(sign) = self.sign_of_prefix(key) else { return };
        let cure = match self.has_ignore_tags() {
            true => "`ignore_tags { key_prefixes = [...] }` on the provider still matches by prefix",
            false => "list each key that is meant",
        };
        self.out.may_be_prefix = true;
        self.out.costs.push(format!(
            "Terraform 0.11 matched by prefix and {sign}, but now only this exact key is ignored, so a plan can remove \
             the others; {cure}"
        ));
    }

    pub(super) fn has_ignore_tags(&self) -> bool {
        self.resource.provider_name() == "aws" && self.so_far().starts_with("tags")
    }

    fn sign_of_prefix(&self, key: &str) -> Option<String> {
        let attributes = self.items.iter().filter_map(|item| item.as_attribute());
        let written: Vec<_> = attributes.flat_map(|attribute| self.facts.values.written_keys(attribute)).collect();
        let continues =
            |family: &&str| family.strip_prefix(key).is_some_and(|rest| !rest.starts_with(char::is_alphanumeric));
        if written.contains(&key) {
            None
        } else if let Some(longer) =
            written.into_iter().find(|longer| longer.starts_with(key)).or(FAMILIES.into_iter().find(continues))
        {
            Some(format!("`{key}` begins `{longer}`"))
        } else if key.ends_with(['-', '_']) {
            Some(format!("`{key}` ends in a separator"))
        } else {
            self.state_has_longer(key).then(|| format!("`{key}` begins a longer key in state"))
        }
    }

    fn state_has_longer(&self, key: &str) -> bool {
        let (address, names) = (self.resource.address(), self.out.path.names());
        let rest: String = names[1..].iter().chain([&key]).map(|name| format!(".{name}")).collect();
        let mut instances = self.facts.context.inputs.states.iter().flat_map(|state| state.instances(&address));
        instances.any(|instance| goes_beyond(&instance.attribute(names[0]), &rest))
    }
}

/// Whether `value` has a flat key, without its indexes, that starts with `prefix` and is longer. Flat state is split at
/// every dot, also at those inside a map's key.
fn goes_beyond(value: &Value, prefix: &str) -> bool {
    match value {
        Value::Array(elements) => elements.iter().any(|element| goes_beyond(element, prefix)),
        Value::Object(fields) => fields.iter().any(|(name, field)| {
            let step = format!(".{name}");
            prefix.strip_prefix(&step).map_or(step.starts_with(prefix), |rest| goes_beyond(field, rest))
        }),
        _ => false,
    }
}
