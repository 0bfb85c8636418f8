//! The architecture: imports go only downward, and nothing below `workspace` touches the world.

mod support;

use std::path::Path;

use regex::Regex;

/// From the top.
const LAYERS: [&str; 19] = [
    "cli",
    "bot",
    "workspace",
    "report",
    "engine",
    "catalogue",
    "language",
    "refactor",
    "codemod",
    "rewrite",
    "meaning",
    "eval",
    "references",
    "model",
    "syntax",
    "finding",
    "text",
    "prose",
    "limits",
];

/// Each source file's layer, its path, and its text without its tests.
fn sources() -> Vec<(usize, String, String)> {
    let files = support::files_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    let code = files.into_iter().filter(|(path, _)| {
        path.extension().is_some_and(|extension| extension == "rs")
            && !["lib.rs", "main.rs", "internals.rs"].iter().any(|top| path == *top)
    });
    let source = |(path, bytes): (std::path::PathBuf, Vec<u8>)| {
        let top = Path::new(path.iter().next().unwrap()).file_stem().unwrap();
        let layer = LAYERS
            .iter()
            .position(|layer| top == *layer)
            .unwrap_or_else(|| panic!("{top:?} has no place in the layers"));
        (
            layer,
            path.display().to_string(),
            String::from_utf8(bytes).unwrap().split("#[cfg(test)]").next().unwrap().to_owned(),
        )
    };
    code.map(source).collect()
}

#[test]
fn a_module_imports_only_from_the_layers_below_it() {
    let import = Regex::new(r"(?:pub use )?crate::(\{[^;]*|\w+)").unwrap();
    for (layer, path, text) in sources() {
        for used in import
            .captures_iter(&text)
            // A re-export only gives users of the library another path.
            .filter(|found| !found[0].starts_with("pub"))
            .flat_map(|found| found[1].split(|c: char| !c.is_alphanumeric()).map(str::to_owned).collect::<Vec<_>>())
        {
            assert!(!LAYERS[..layer].contains(&used.as_str()), "{path} imports from {used}");
        }
    }
}

#[test]
fn only_the_top_layers_touch_disk_network_clock_or_terminal() {
    let world = r"\b(fs|net|process|env|time|thread)::|\b(ureq|anyhow|console|walkdir|tempfile|dunce)\b::|println!|std(in|out|err)\(|\.(exists|is_dir|is_file|read_dir|canonicalize)\(";
    let world = Regex::new(world).unwrap();
    let line = LAYERS.iter().position(|layer| *layer == "workspace").unwrap();
    for (_, path, text) in sources().into_iter().filter(|(layer, ..)| *layer > line) {
        assert_eq!(world.find(&text).map(|found| found.as_str()), None, "in {path}");
    }
}
