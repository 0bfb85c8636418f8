#![no_main]

use std::sync::Arc;

use tfmod::codemod::Codemod;
use tfmod::internals::load;
use tfmod::text::SourceFile;

const MODULE: &[u8] = include_bytes!("../../testdata/language/verbs/main.tf");

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for codemod in load(&SourceFile::new("codemod.hcl", bytes), &Default::default()).unwrap_or_default() {
        codemod.explanation();
        tfmod_fuzz::apply(&[Arc::new(codemod) as Arc<dyn Codemod>], MODULE);
    }
});
