#![no_main]

use tfmod::syntax::{Body, File, lexer};
use tfmod::text::SourceFile;

fn parse_expressions(body: &Body) {
    body.attributes().for_each(|attribute| _ = attribute.expr().map(tfmod::eval::constant));
    body.blocks().for_each(|block| parse_expressions(&block.body));
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let native = File::new(SourceFile::new("main.tf", bytes), true);
    // The quick check must never refuse what the outline reads.
    assert!(native.problem().is_some() || lexer::check_balance(&native.source).is_ok());
    parse_expressions(native.body());
    parse_expressions(File::new(SourceFile::new("main.tf.json", bytes), true).body());
    tfmod_fuzz::apply(&tfmod::catalogue::built_in(), "main.tf", bytes);
});
