#![no_main]

use tfmod::internals::{built_in, check_balance, constant};
use tfmod::syntax::{Body, File};
use tfmod::text::SourceFile;

fn parse_expressions(body: &Body) {
    tfmod_fuzz::attributes(body).iter().for_each(|attribute| _ = attribute.expr().map(constant));
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let native = File::new(SourceFile::new("main.tf", bytes), true);
    // The quick check must never refuse what the outline reads.
    assert!(native.problem().is_some() || check_balance(&native.source).is_ok());
    parse_expressions(native.body());
    parse_expressions(File::new(SourceFile::new("main.tf.json", bytes), true).body());
    tfmod_fuzz::apply(&built_in(), bytes);
});
