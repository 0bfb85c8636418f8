//! Loads the `rename` that stands in a codemod by itself.

use super::expressions::Known;
use super::fields::Fields;
use crate::language::module_step::ModuleStep;
use crate::language::rename_everywhere::RenameEverywhere;
use crate::refactor::rename::Rename;
use crate::syntax::{Block, unquote};
use crate::text::Problem;

pub fn load(block: &Block, _: &Known) -> Result<Box<dyn ModuleStep>, Problem> {
    let fields = Fields::of(block, &["to"], &[])?;
    if block.labels.len() != 1 {
        return Err(block
            .header()
            .problem("outside a selector, `rename` takes one address: `rename \"var.old\" { ... }`"));
    }
    let to = fields.string("to")?.ok_or_else(|| fields.missing("to"))?;
    let label = block.label(0);
    let from = unquote(&format!("\"{label}\"")).unwrap_or_else(|| label.to_owned());
    let rename = Rename::new(&from, &to).map_err(|mistake| block.header().problem(mistake))?;
    Ok(Box::new(RenameEverywhere::from(rename)))
}
