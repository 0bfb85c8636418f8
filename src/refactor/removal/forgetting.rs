//! Which form of `removed` leaves a module's objects standing.

use crate::model::{Constraint, Context, Module, Reach, Resource, Tool, Version};
use crate::rewrite::moved;

/// Whether the block must have no `lifecycle`, which OpenTofu before 1.10 rejects. Terraform takes such a block to mean
/// "destroy", so it must be certain that only OpenTofu runs the module.
fn is_bare(context: Context, module: &Module) -> bool {
    let ancestry = context.snapshot.ancestry(&module.dir, Reach::Repository);
    let modules = ancestry.keys().filter_map(|dir| context.snapshot.module(dir).ok());
    let allowed = Constraint::all(modules.map(|module| module.requirements().terraform.clone()));
    allowed.allows_at_least(moved::REMOVED_SINCE)
        && !allowed.allows_at_least(moved::REMOVED_SINCE_IN_OPENTOFU)
        && is_only_for_opentofu(context, module)
}

/// Terraform reads none of its files, or it is a private part of roots that only OpenTofu has been run in.
fn is_only_for_opentofu(Context { snapshot, .. }: Context, module: &Module) -> bool {
    let is_hidden = |it: &Module| it.files.iter().all(|file| !it.is_read_by(Tool::Terraform, &file.source.path));
    let is_locked = |root: &Module| {
        let mut locks = root.lock_file.iter().flat_map(|file| file.body().blocks()).peekable();
        locks.peek().is_some() && locks.all(|lock| lock.label(0).starts_with("registry.opentofu.org/"))
    };
    let holds_it = |root: &Module| {
        module.dir.starts_with(&root.dir)
            && snapshot.launchers_of(&root.dir).is_empty()
            && (is_hidden(root) || is_locked(root) && root.readings().is_none())
    };
    is_hidden(module)
        || module.readings().is_none()
            && snapshot
                .roots_of(&module.dir, Reach::Repository)
                .iter()
                .all(|it| snapshot.module(it).is_ok_and(holds_it))
}

/// The first version that reads what [`block`] gives.
pub fn since(context: Context, module: &Module) -> Version {
    if is_bare(context, module) { moved::REMOVED_SINCE } else { moved::forgetting_since(context, module) }
}

pub fn block(context: Context, module: &Module, definition: &Resource) -> String {
    if is_bare(context, module) { moved::forgetting_in_old_opentofu(definition) } else { moved::forgetting(definition) }
}
