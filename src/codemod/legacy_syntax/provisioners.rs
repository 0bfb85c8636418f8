//! What provisioners could leave out, or refer to, in 0.11.

use super::notes::Notes;
use crate::syntax::{Attribute, Block};
use crate::text::Location;

/// `provisioner` is in `resource`, which no other file overrides.
pub fn check(provisioner: &Block, resource: &Block, notes: &mut Notes) {
    let name = provisioner.label(0);
    if ["chef", "habitat", "puppet", "salt-masterless"].contains(&name) {
        let advice = "run the tool from `remote-exec` or from the machine's user data";
        return notes.manual(provisioner.header(), format!("the `{name}` provisioner was removed"), advice);
    }
    let items = || [provisioner, resource].into_iter().flat_map(|block| block.body.named("connection"));
    let Some(connections) = items().map(|item| item.as_block()).collect::<Option<Vec<_>>>() else { return };
    if ["file", "remote-exec"].contains(&name) && connections.iter().all(|it| it.body.attribute("host").is_none()) {
        let advice = "0.11 let the provider choose it; set `host` in a `connection` block, such as `self.public_ip`";
        notes.manual(provisioner.header(), format!("the `{name}` provisioner has no host"), advice);
    }
    if provisioner.runs_on_destroy() {
        let mut arguments = [provisioner].into_iter().chain(connections).flat_map(|block| block.body.attributes());
        if let Some(reference) = arguments.find_map(outside_reference) {
            let advice = "keep the value in the resource, as in `triggers`, and read it through `self`";
            notes.manual(reference, "a destroy-time provisioner refers to another object", advice);
        }
    }
}

fn outside_reference(attribute: &Attribute) -> Option<Location> {
    let (mut found, mut allowed) = (None, vec!["self", "count", "each", "path", "terraform"]);
    attribute.expr().ok()?.walk(&mut |part| match (&part.kind, part.as_reference()) {
        (crate::syntax::ExprKind::For(each), _) => {
            allowed.extend(each.key_name.iter().chain([&each.value_name]).map(String::as_str))
        }
        (_, Some((root, [_, ..]))) if !allowed.contains(&root) => _ = found.get_or_insert(part.span),
        _ => {}
    });
    found.map(|span| Location::new(&attribute.file, span))
}
