//! References that 0.11 resolved more loosely, or to another value.

use super::site::Site;
use crate::codemod::legacy_syntax::notes::{REJECTED, Rule};
use crate::codemod::legacy_syntax::types::Target;
use crate::model::schema::Shape;
use crate::syntax::{AccessKind, Attribute, Expr, quote};
use crate::text::Span;

static NO_INDEX: Rule =
    Rule { message: "a resource with `count` is read with no index", today: REJECTED, instruction: "add `[0]`" };
static NO_COUNT: Rule = Rule {
    message: "a resource with no `count` is read with an index",
    today: REJECTED,
    instruction: "remove the `.0`",
};
static COUNT: Rule = Rule { message: "`.count` was removed", today: REJECTED, instruction: "write `length()`" };
static OUTPUTS: Rule =
    Rule { message: "a remote state's output is read directly", today: REJECTED, instruction: "add `.outputs`" };
static WORKSPACE: Rule =
    Rule { message: "environments are now workspaces", today: REJECTED, instruction: "write `workspace`" };
static DOTTED_KEY: Rule =
    Rule { message: "a key with a dot is read as several names", today: REJECTED, instruction: "write `[\"a.b\"]`" };
static SET: Rule = Rule { message: "a set is used as a list", today: REJECTED, instruction: "add `tolist()`" };
static PATH: Rule = Rule {
    message: "a resource keeps a path that was absolute in 0.11",
    today: "the path is relative, so the argument changes",
    instruction: "add `abspath()`",
};

const REMOTE_STATE: &str = "terraform_remote_state";
const SET_ORDER: &str = "0.11 kept a set's elements in another order";
/// The functions that reject a set.
const LIST_FUNCTIONS: [&str; 5] = ["coalescelist", "concat", "element", "index", "slice"];

pub fn check(site: &mut Site, expr: &Expr, calls: &[&str]) {
    match expr.as_reference() {
        Some(("terraform", [step])) if step.name() == Some("env") => {
            site.fix(&WORKSPACE, expr.span, site.replace(step.span, ".workspace"), None)
        }
        _ => {
            let Some(target) = site.types.target(expr) else { return };
            if !instance(site, expr, &target) {
                remote_state(site, expr, &target);
                collections(site, expr, &target, calls);
            }
        }
    }
}

pub fn workspace_argument(site: &mut Site, attribute: &Attribute) {
    if site.block.label(0) == REMOTE_STATE && site.path == ["environment"] {
        match site.block.body.attribute("workspace") {
            None => site.fix(&WORKSPACE, attribute.key.span, site.replace(attribute.key.span, "workspace"), None),
            Some(_) => site.manual(attribute.key.span, WORKSPACE.message, "keep only `workspace`"),
        }
    }
}

/// Whether the reference picks its instance wrongly.
fn instance(site: &mut Site, expr: &Expr, target: &Target) -> bool {
    let is_counted = target.resource.attribute("count").is_some();
    match (target.instance.map(|step| (&step.kind, step.span)), target.rest) {
        _ if target.resource.attribute("for_each").is_some() => return false,
        (None, [only]) if only.name() == Some("count") => {
            if std::ptr::eq(target.resource.block, site.block) {
                site.manual(expr.span, COUNT.message, "a resource cannot refer to itself, so repeat its `count` here");
                return true;
            }
            let closer = site.replace(only.span, if is_counted { ")" } else { "[*])" });
            site.fix(&COUNT, expr.span, [site.enclose(expr.span, "length(", ""), closer].concat(), None);
        }
        // 0.11 resolved it only while the count was 1.
        (None, [_, ..]) if is_counted => {
            site.fix(&NO_INDEX, expr.span, site.enclose(target.name.span, "", "[0]"), None)
        }
        (Some((AccessKind::LegacyIndex(0), span)), _) if !is_counted => {
            site.fix(&NO_COUNT, expr.span, site.replace(span, ""), None)
        }
        _ => return false,
    }
    true
}

fn remote_state(site: &mut Site, expr: &Expr, target: &Target) {
    let Some(first) = target.rest.first().filter(|_| target.resource.type_name() == REMOTE_STATE) else { return };
    let doubt = match first.name() {
        None | Some("outputs" | "backend" | "config" | "defaults" | "workspace") => return,
        Some("id" | "environment") => Some("the data source had an attribute of this name too"),
        Some(_) => None,
    };
    site.fix(&OUTPUTS, expr.span, site.enclose(first.span, ".outputs", ""), doubt);
}

/// 0.11 kept attributes in a flat map of strings, where a set had indexes and a key could hold dots.
fn collections(site: &mut Site, expr: &Expr, target: &Target, calls: &[&str]) {
    let is_splat = target.instance.is_some_and(|it| matches!(it.kind, AccessKind::Splat | AccessKind::LegacySplat));
    let wants_list = calls.last().is_some_and(|name| LIST_FUNCTIONS.contains(name));
    if target.rest.len() < 2 && !wants_list {
        return;
    }
    for (index, shape) in site.types.shapes(target).iter().enumerate() {
        let so_far = Span::new(expr.span.start, target.rest[index].span.end);
        match (shape, &target.rest[index + 1..]) {
            (Shape::Set(_), [next, ..]) if is_splat && matches!(next.kind, AccessKind::LegacyIndex(_)) => {
                return site.manual(
                    expr.span,
                    SET.message,
                    "write a `for` expression, with `tolist()` around each set",
                );
            }
            _ if is_splat => {}
            (Shape::Set(_), []) if wants_list => {
                return site.fix(&SET, expr.span, site.enclose(so_far, "tolist(", ")"), Some(SET_ORDER));
            }
            (Shape::Set(_), [next, ..]) if matches!(next.kind, AccessKind::Index(_) | AccessKind::LegacyIndex(_)) => {
                return site.fix(&SET, expr.span, site.enclose(so_far, "tolist(", ")"), Some(SET_ORDER));
            }
            (Shape::Map(each), keys @ [first, .., last])
                if each.0.is_scalar() && keys.iter().all(|it| it.is_dotted()) =>
            {
                let span = first.span.to(last.span);
                let key = quote(site.file.text(span).trim_start_matches('.'));
                return site.fix(&DOTTED_KEY, expr.span, site.replace(span, format!("[{key}]")), None);
            }
            _ => {}
        }
    }
}

pub fn path(site: &mut Site, expr: &Expr, calls: &[&str]) {
    if !matches!(expr.as_reference(), Some(("path", [step])) if step.name() != Some("cwd")) {
        return;
    }
    let is_consumed = calls.iter().any(|name| name.starts_with("file") || ["abspath", "templatefile"].contains(name));
    if site.block.kind() == "resource" && !["provisioner", "connection"].contains(&site.path[0]) && !is_consumed {
        let doubt = "the argument goes on changing with the place of the checkout";
        site.restore(&PATH, expr.span, site.enclose(expr.span, "abspath(", ")"), Some(doubt));
    }
}
