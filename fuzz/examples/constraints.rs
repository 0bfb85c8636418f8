#![no_main]

use tfmod::internals::{Constraint, Dialect, Version, rewritten};
use tfmod::text::{Location, SourceFile};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (file, floor) = (SourceFile::new("versions.tf", text), Version(6, 1, 0));
    _ = Version::parse(text).map(Constraint::exactly);
    for edit in
        rewritten("aws", &[Location::new(&file, file.whole())], floor..Version(u32::MAX, 0, 0), Dialect::Provider)
    {
        let raised = Constraint::parse(edit.text.trim_matches('"')).expect("a raised constraint can be read");
        assert!(raised.lowest == floor && raised.end > floor);
    }
});
