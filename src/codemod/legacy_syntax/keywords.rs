//! Terraform's own arguments, which take no ordinary expression, and names that are now invalid.

use bstr::ByteSlice;

use super::notes::{DEPRECATED, Notes, REJECTED, Rule};
use super::variables;
use crate::model::RESERVED_VARIABLES;
use crate::model::{Context, Module, Resource};
use crate::syntax::{AccessKind, Attribute, Block, Expr, ExprKind, is_identifier, lexer, parse_expression};
use crate::text::{Edit, Location, Span};

static REFERENCE: Rule =
    Rule { message: "a reference or keyword is quoted", today: DEPRECATED, instruction: "remove the quotes" };
static DESCRIPTION: Rule =
    Rule { message: "a description holds `${`, which was plain text", today: REJECTED, instruction: "write `$${`" };
static SOURCE: Rule =
    Rule { message: "a local source has no `./`", today: REJECTED, instruction: "start it with `./`" };

/// Whether an argument takes no ordinary expression. `place` has the kinds of the two blocks around it, and its name.
pub fn is_keyword(place: (&str, &str, &str)) -> bool {
    matches!(
        place,
        ("", "variable" | "output", "type")
            | ("", "resource" | "data" | "module" | "output", "depends_on")
            | ("" | "check", "resource" | "data", "provider")
            | ("", "module", "providers" | "source" | "version")
            | ("resource", "provisioner", "when" | "on_failure")
            | ("", "variable", "description")
            | (_, "lifecycle", "ignore_changes")
    )
}

/// `attribute` is such an argument, in `block`.
pub fn check(attribute: &Attribute, block: &Block, notes: &mut Notes) {
    match attribute.name() {
        "type" if block.kind() == "variable" => variables::quoted_type(attribute, block, notes),
        "description" => description(attribute, notes),
        "depends_on" | "provider" | "providers" | "when" | "on_failure" => references(attribute, notes),
        _ => {}
    }
}

pub fn required_version(settings: &Block, module: &Module, notes: &mut Notes) {
    if settings.kind() == "terraform"
        && let Some(version) = settings.body.attribute("required_version")
        && version.file.slice(version.value).contains_str("0.")
        && module.requirements().needs_legacy_syntax()
    {
        let advice = "raise it to the version that you move to, once the other fixes are in";
        notes.manual(version.location(), "`required_version` rules out Terraform 0.12 and later", advice);
    }
}

fn description(attribute: &Attribute, notes: &mut Notes) {
    let file = &attribute.file;
    if memchr::memchr(b'$', file.slice(attribute.value)).is_none() {
        return;
    }
    let openers =
        lexer::tokens(file, attribute.value).filter(|(token, depth)| *depth == 1 && file.slice(token.span) == b"${");
    let names = openers.filter(|(opener, _)| file.bytes[opener.span.end].is_ascii_alphabetic());
    notes.fix(
        &DESCRIPTION,
        attribute.location(),
        names.map(|(opener, _)| Edit::replace(file, opener.span, "$${")).collect(),
    );
}

/// 0.11 took any other source for a directory, but three names for a module in the registry.
pub fn source(call: &Block, module: &Module, context: Context, notes: &mut Notes) {
    let Some(source) = call.body.attribute("source").filter(|_| call.kind() == "module") else { return };
    let Some(path) = source.string() else { return };
    let names: Vec<_> = path.split('/').collect();
    let is_module = || {
        let files = context.files_under(&module.dir.join(&path)).unwrap_or_default();
        files.iter().any(|file| file.extension().is_some_and(|extension| extension == "tf"))
    };
    if names.len() != 3 && names.iter().all(|name| is_identifier(name)) && is_module() {
        notes.fix(&SOURCE, source.location(), vec![Edit::insert(&source.file, source.value.start + 1, "./")]);
    }
}

fn references(attribute: &Attribute, notes: &mut Notes) {
    let file = &attribute.file;
    let Some(value) = file.slice(attribute.value).contains(&b'"').then(|| attribute.expr().ok()).flatten() else {
        return;
    };
    let entries = match value.kind {
        ExprKind::Tuple(_) | ExprKind::Object(_) => value.children(),
        _ => vec![value],
    };
    let mut edits = Vec::new();
    for entry in entries.into_iter().filter(|entry| file.bytes[entry.span.start] == b'"') {
        let inside = match &entry.kind {
            ExprKind::Wrapped(inner) if attribute.name() == "depends_on" => inner.span,
            _ => Span::new(entry.span.start + 1, entry.span.end - 1),
        };
        match parse_expression(file, inside) {
            Ok(reference) if is_static(&reference) => {
                edits.push(Edit::replace(file, entry.span, file.text(reference.span)))
            }
            _ => notes.manual(
                Location::new(file, entry.span),
                format!("`{}` holds a string that is not a plain reference", attribute.name()),
                "name the whole object, with no quotes, splat or interpolation",
            ),
        }
    }
    notes.fix(&REFERENCE, attribute.location(), edits);
}

fn is_static(expr: &Expr) -> bool {
    let is_fixed = |kind: &AccessKind| match kind {
        AccessKind::Attribute(_) | AccessKind::LegacyIndex(_) => true,
        AccessKind::Index(key) => matches!(key.kind, ExprKind::Number(_) | ExprKind::String(_)),
        AccessKind::Splat | AccessKind::LegacySplat => false,
    };
    expr.as_reference().is_some_and(|(_, steps)| steps.iter().all(|step| is_fixed(&step.kind)))
}

/// Only the user can choose a new name.
pub fn name(block: &Block, notes: &mut Notes) {
    let definition = Resource::new(block);
    let name = definition.name();
    let problem = match block.kind() {
        "variable" if RESERVED_VARIABLES.contains(&name) => "is now reserved",
        "variable" | "output" | "module" | "resource" | "data" if !is_identifier(name) => "is no longer a valid name",
        _ => return,
    };
    let advice = format!("choose another with `tfmod rename {} NEW`", shell_words::quote(&definition.address()));
    notes.manual(block.header(), format!("`{name}` {problem}"), advice);
}
