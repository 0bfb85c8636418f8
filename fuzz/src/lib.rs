//! What the fuzz targets share.

use std::collections::BTreeSet;
use std::sync::Arc;

use tfmod::codemod::Codemod;
use tfmod::engine::up_to;
use tfmod::finding::Level;
use tfmod::internals::{comments, fixed, outline};
use tfmod::syntax::{Attribute, Body};
use tfmod::text::SourceFile;

/// Applies the fixes of each level to a module of one file. The engine may refuse it. What it lets through is checked
/// here again, by other means than its own.
pub fn apply(codemods: &[Arc<dyn Codemod>], bytes: &[u8]) {
    let before = SourceFile::new("/module/main.tf", bytes);
    for level in [Level::Safe, Level::Unsafe] {
        let Ok(after) = fixed(codemods, &before, &up_to(level)) else { continue };
        if after.bytes == before.bytes {
            continue;
        }
        let again = fixed(codemods, &after, &up_to(level)).expect("the result can be read");
        assert!(again.bytes == after.bytes, "a second run changes something");

        let [old, new] = [&before, &after].map(|file| outline(file).expect("a file that was changed has an outline"));
        let parses = |body| attributes(body).iter().all(|attribute| attribute.expr().is_ok());
        assert!(parses(&new) || !parses(&old), "an expression no longer parses");
        let accounted = resources(&new).into_iter().chain(moved(&new)).collect();
        assert!(resources(&old).is_subset(&accounted), "a resource lost its address");

        let squeezed = |text: &str| text.split_whitespace().collect::<String>();
        let all = squeezed(&after.text(after.whole()));
        let mut said = comments(&before, before.whole()).map(|comment| squeezed(&before.text(comment)));
        assert!(
            level > Level::Safe || said.all(|text| text.contains("tfmod:") || all.contains(&text)),
            "a comment is lost"
        );
    }
}

pub fn attributes(body: &Body) -> Vec<&Attribute> {
    body.attributes().chain(body.blocks().flat_map(|block| attributes(&block.body))).collect()
}

fn resources(body: &Body) -> BTreeSet<String> {
    let blocks = body.blocks().filter(|block| block.kind() == "resource" && !block.labels.is_empty());
    blocks.map(|block| format!("{}.{}", block.label(0), block.label(1))).collect()
}

fn moved(body: &Body) -> impl Iterator<Item = String> {
    let blocks = body.blocks().filter(|block| matches!(block.kind(), "moved" | "removed"));
    blocks.filter_map(|block| Some(block.body.attribute("from")?.value_text().into_owned()))
}
