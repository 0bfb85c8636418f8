//! What the project's own tests, fuzz targets and maintenance programs need beyond the API. It may change at any time.

use std::path::Path;
use std::sync::Arc;

pub use crate::catalogue::{built_in, defaults, shipped_names};
pub use crate::eval::{Evaluator, Expander, Scope, Value, Variables, constant};
pub use crate::model::path::{AttrPath, Step};
pub use crate::model::schema::{Bundled, Field, Object, Shape, bundled, pack, read_provider_json, type_key};
pub use crate::model::terms::Dialect;
pub use crate::model::version::{Constraint, Version};
pub use crate::rewrite::requirement::rewritten;
pub use crate::syntax::lexer::{check_balance, comments};
pub use crate::syntax::lower::parse_expression;
pub use crate::syntax::outline::outline;

use crate::codemod::Codemod;
use crate::engine::{self, Job, Policy};
use crate::language::{self, CodemodFile, Declarative, Params};
use crate::model::{InMemory, Inputs, Snapshot, Unchecked};
use crate::text::{Problem, SourceFile};

/// The module of the one file `source` after the fixes that `accept` wants, with no disk involved.
pub fn fixed(
    codemods: &[Arc<dyn Codemod>],
    source: &Arc<SourceFile>,
    accept: Policy,
) -> Result<Arc<SourceFile>, Problem> {
    let before = Snapshot::new(Arc::new(InMemory::from_iter([source.clone()])));
    let (dir, inputs, unchecked) =
        (source.path.parent().unwrap_or(Path::new("")), Inputs::default(), Unchecked::default());
    let job = Job { dir, codemods, inputs: &inputs, repository: dir, unchecked: &unchecked, waiting: None };
    Ok(engine::run(&[job], &before, accept)?.snapshot.text(&source.path))
}

/// The codemods in `source`, which can include only shipped packs.
pub fn load(source: &Arc<SourceFile>, params: &Params) -> Result<Vec<Declarative>, Problem> {
    let file = CodemodFile { source: source.clone(), real_path: source.path.clone(), is_shipped: false };
    language::load(&file, params, &crate::catalogue::included)
}
