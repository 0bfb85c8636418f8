//! Loads a `move`.

use super::expressions::Known;
use super::fields::Fields;
use crate::language::module_step::ModuleStep;
use crate::language::move_step::MoveStep;
use crate::refactor::relocation::Relocation;
use crate::syntax::Block;
use crate::text::Problem;

pub fn load(block: &Block, _: &Known) -> Result<Box<dyn ModuleStep>, Problem> {
    let fields = Fields::of(block, &["to", "new"], &[])?;
    if block.labels.len() != 1 {
        return Err(block.header().problem("`move` takes one address: `move \"aws_subnet.*\" { ... }`"));
    }
    let to = fields.string("to")?.ok_or_else(|| fields.missing("to"))?;
    let relocation = Relocation::new(block.label(0), &to, fields.string("new")?.map(Into::into));
    Ok(Box::new(MoveStep::from(relocation.map_err(|mistake| block.header().problem(mistake))?)))
}
