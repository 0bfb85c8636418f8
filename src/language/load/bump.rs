//! Loads `bump`.

use super::expressions::Known;
use super::fields::Fields;
use crate::language::bump::{ModuleBump, ProviderBump, TerraformBump};
use crate::language::module_step::ModuleStep;
use crate::syntax::{Attribute, Block, Expr, ExprKind, unquote};
use crate::text::Problem;

const FORMS: &str = "write `bump \"provider\" \"NAME\"`, `bump \"module\" \"SOURCE\"` or `bump \"terraform\"`";

pub fn load(block: &Block, known: &Known) -> Result<Box<dyn ModuleStep>, Problem> {
    let labels = block.labels.iter().map(|label| {
        let written = block.file.text(label.span);
        unquote(&written).unwrap_or_else(|| written.into_owned())
    });
    let labels: Vec<_> = labels.collect();
    let arguments = if block.label(0) == "module" { &["to", "from", "tag"][..] } else { &["to", "from"] };
    let fields = Fields::of(block, arguments, &[])?;
    let optional = |key| fields.get(key).map(|value| text(value, known)).transpose().map(Option::flatten);
    let to = text(fields.required("to")?, known)?;
    let step = match &labels.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["terraform"] => TerraformBump::new(to, optional("from")?).map(boxed),
        ["provider", name] => ProviderBump::new(name, to, optional("from")?).map(boxed),
        ["module", source] => ModuleBump::new(source, to, optional("from")?, optional("tag")?).map(boxed),
        _ => Err(FORMS.to_owned()),
    };
    step.map_err(|mistake| block.header().problem(mistake))
}

fn boxed(step: impl ModuleStep + 'static) -> Box<dyn ModuleStep> {
    Box::new(step)
}

/// A string, an input, or a template of those. There is none while an input has no value.
fn text(value: &Attribute, known: &Known) -> Result<Option<String>, Problem> {
    let mut is_given = true;
    let mut part = |part: &Expr| match (part.unwrapped().as_str(), part.unwrapped().as_reference()) {
        (Some(text), _) => Some(text.to_owned()),
        (_, Some(("param", [name]))) => {
            let code = known.params.get(name.name()?)?;
            is_given &= !code.starts_with("param.");
            Some(unquote(code).unwrap_or_else(|| code.clone()))
        }
        _ => None,
    };
    let expr = known.code(value, &[])?.expr;
    let text: Option<String> = match &expr.kind {
        ExprKind::Template(parts) => parts.iter().map(&mut part).collect(),
        _ => part(&expr),
    };
    let mistake = || value.location().problem(format!("`{}` must be a string, or `param.NAME`", value.name()));
    Ok(Some(text.ok_or_else(mistake)?.trim().to_owned()).filter(|_| is_given))
}
