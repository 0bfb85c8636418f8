//! Loads an `add` step.

use std::collections::HashSet;

use super::expressions::Known;
use super::fields::Fields;
use super::selectors::by_address;
use crate::language::add::{Add, Modules, Parent, Piece};
use crate::language::module_step::ModuleStep;
use crate::syntax::{Block, FileKind};
use crate::text::Problem;

/// Each kind of top-level block, with how many labels it has.
const BLOCKS: [(&str, usize); 14] = [
    ("resource", 2),
    ("data", 2),
    ("ephemeral", 2),
    ("action", 2),
    ("module", 1),
    ("variable", 1),
    ("output", 1),
    ("provider", 1),
    ("check", 1),
    ("locals", 0),
    ("terraform", 0),
    ("moved", 0),
    ("import", 0),
    ("removed", 0),
];

pub fn load(block: &Block, known: &Known) -> Result<Box<dyn ModuleStep>, Problem> {
    let fields = Fields::of(block, &["file", "modules", "having", "lacking", "unsafe"], &BLOCKS.map(|(kind, _)| kind))?;
    for inner in block.body.blocks() {
        if let Some((kind, labels)) =
            BLOCKS.iter().find(|(kind, it)| *kind == inner.kind() && *it != inner.labels.len())
        {
            return Err(inner.header().problem(format!("`{kind}` takes {}", crate::prose::count(*labels, "label"))));
        }
    }
    let pieces = Piece::all_in(block, Parent::File, &known.params)?;
    if pieces.is_empty() || !block.labels.is_empty() {
        return Err(block
            .header()
            .problem("`add` takes no label, and holds the blocks to add: `add { variable \"x\" {} }`"));
    }
    let mut names = HashSet::new();
    if let Some(twice) = pieces.iter().map(Piece::name).find(|name| !names.insert(name.clone())) {
        return Err(block.header().problem(format!("this adds `{twice}` twice")));
    }
    let is_plain = |name: &String| {
        FileKind::of(name.as_ref()) == Some(FileKind::Configuration)
            && !name.ends_with(".json")
            && !name.contains(['/', '\\', ':'])
    };
    let address = |key| {
        let selector = fields.string(key)?.map(|address| by_address(&address, None));
        selector.transpose().map_err(|mistake| block.header().problem(mistake))
    };
    let choices = [("all", Modules::All), ("roots", Modules::Roots), ("children", Modules::Children)];
    Ok(Box::new(Add {
        pieces,
        file: fields.typed("file", "a name such as \"data.tf\", with no directory, and no override", |file| {
            file.string().filter(is_plain)
        })?,
        modules: fields.choice("modules", &choices)?.unwrap_or(Modules::All),
        having: address("having")?,
        lacking: address("lacking")?,
        cost: fields.string("unsafe")?,
    }))
}
