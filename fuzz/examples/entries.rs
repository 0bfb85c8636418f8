#![no_main]

libfuzzer_sys::fuzz_target!(|list: &str| {
    for kind in ["aws_launch_template", "no_schema"] {
        let blocks = "tags = { a = 1 }\nblock_device_mappings {\nebs {}\n}\nblock_device_mappings {\nname = \"a\"\n}";
        let text = format!("resource \"{kind}\" \"a\" {{\n{blocks}\nlifecycle {{\nignore_changes = {list}\n}}\n}}\n");
        tfmod_fuzz::apply(&tfmod::internals::defaults(), text.as_bytes());
    }
});
