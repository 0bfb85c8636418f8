//! What the fuzz targets share.

use std::sync::Arc;

use tfmod::codemod::Codemod;
use tfmod::engine::{Engine, up_to};
use tfmod::finding::Level;
use tfmod::model::{Context, Inputs, Module, NoSurroundings};
use tfmod::syntax::File;
use tfmod::text::SourceFile;

/// Applies every fix to a module of one file. The engine may refuse it, but must not panic.
pub fn apply(codemods: &[Arc<dyn Codemod>], name: &str, bytes: &[u8]) {
    let module = Module::new("", vec![File::new(SourceFile::new(name, bytes), true)], None);
    let context = Context { inputs: &Inputs::default(), surroundings: &NoSurroundings };
    _ = Engine { codemods, context }.run(&module, &up_to(Level::Unsafe));
}
