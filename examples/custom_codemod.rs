//! A codemod written in Rust, run through the library: it prints a patch that marks secret outputs as sensitive.
//!
//! Run it with `cargo run --example custom_codemod -- DIR`.

use std::io::Write;
use std::sync::Arc;

use tfmod::codemod::Codemod;
use tfmod::engine::up_to;
use tfmod::finding::{Finding, Fix, Level, Remedy, Safety};
use tfmod::model::{Context, Module};
use tfmod::report::{Mode, Report, patch};
use tfmod::syntax::Block;
use tfmod::text::Edit;
use tfmod::workspace::{Options, Workspace};

struct SensitivePasswords;

impl Codemod for SensitivePasswords {
    fn name(&self) -> &str {
        "sensitive-passwords"
    }

    fn summary(&self) -> &str {
        "Hide outputs that are named as passwords"
    }

    fn explanation(&self) -> String {
        "Turns `sensitive = false` into `sensitive = true` in each output whose name ends in `password`.".to_owned()
    }

    fn triggers(&self) -> Vec<String> {
        vec!["password".to_owned()]
    }

    fn find(&self, module: &Module, _: Context) -> Vec<Finding> {
        module.blocks("output").filter(|output| output.label(0).ends_with("password")).filter_map(exposed).collect()
    }
}

fn exposed(output: &Block) -> Option<Finding> {
    let flag = output.body.attribute("sensitive").filter(|flag| flag.value_text() == "false")?;
    let edit = Edit::replace(&flag.file, flag.value, "true");
    let cost = "a caller that passes it on must mark its own output".to_owned();
    let fix = Fix::new("write `sensitive = true`", vec![edit], Safety::Unsafe { cost });
    Some(Finding::new(format!("output.{}", output.label(0)), flag.location(), "is shown in plans", Remedy::Fix(fix)))
}

fn main() -> anyhow::Result<()> {
    let paths = std::env::args_os().skip(1).map(Into::into).collect();
    let workspace =
        Workspace::open(&Options { paths, codemods: vec![Arc::new(SensitivePasswords)], ..Options::default() });
    let plan = workspace.plan(&up_to(Level::Unsafe), &|| {});
    if let Some(problem) = plan.problems.first() {
        anyhow::bail!("{problem}");
    }
    let base = std::env::current_dir()?;
    let report = Report::new(&plan, Mode::DryRun, &base);
    Ok(std::io::stdout().write_all(&patch::patch(report))?)
}
