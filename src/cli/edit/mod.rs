//! The commands that make one edit in bulk. Each only writes a codemod, which then runs as any other does.

mod bump;
mod recipe;
mod remove;
mod rename;
mod replace;
mod set;

use std::sync::Arc;

use anyhow::{Result, bail};
pub use recipe::Recipe;

use super::apply::LandingArgs;
use super::codemod_args::InputArgs;
use super::output;
use super::scan_args::ScanArgs;
use crate::codemod::Codemod;
use crate::language::Unmatched;
use crate::prose::did_you_mean;
use crate::workspace::{Options, Workspace};

#[derive(clap::Subcommand)]
pub enum Command {
    #[command(subcommand)]
    Bump(bump::Bump),
    Set(set::Set),
    Unset(set::Unset),
    Remove(remove::Remove),
    Replace(replace::Replace),
    Rename(rename::Rename),
}

/// What every such command takes after its own arguments.
#[derive(clap::Args)]
pub struct RunArgs {
    #[command(flatten)]
    scan: ScanArgs,

    /// Print the codemod file that would do this, and change nothing
    #[arg(long)]
    print_codemod: bool,

    #[command(flatten)]
    landing: LandingArgs,
    #[command(flatten, next_help_heading = "Inputs")]
    inputs: InputArgs,
}

impl Command {
    pub fn into_parts(self) -> Result<(Recipe, RunArgs)> {
        match self {
            Self::Bump(bump) => Ok(bump.into_parts()),
            Self::Set(set) => Ok((set.recipe()?, set.run)),
            Self::Unset(unset) => Ok((unset.recipe()?, unset.run)),
            Self::Remove(remove) => Ok((remove.recipe()?, remove.run)),
            Self::Replace(replace) => Ok((replace.recipe()?, replace.run)),
            Self::Rename(rename) => Ok((rename.recipe()?, rename.run)),
        }
    }
}

pub fn run(recipe: &Recipe, args: RunArgs) -> Result<u8> {
    let codemod = Arc::new(recipe.load()?);
    if args.print_codemod {
        return output::to_stdout(recipe.text().as_bytes()).map(|()| 0);
    }
    let options = Options { codemods: vec![codemod.clone()], ..args.inputs.load()? };
    let workspace = args.scan.open(options, &args.landing.program)?;
    let (mut plan, unmatched) = (args.landing.plan(&workspace), codemod.unmatched());
    plan.unchecked.retain(|line| !unmatched.contains(line));
    match codemod.missed().into_iter().next().map(|missed| no_match(missed, &workspace)) {
        Some(message) if plan.problems.is_empty() => bail!(message),
        // What could not be read may hold the match, and has its own error.
        Some(message) => args.landing.output.note(&message),
        // A pattern stops matching once it is replaced.
        None => unmatched.iter().for_each(|line| args.landing.output.note(line)),
    }
    args.landing.land(&workspace, plan)
}

pub fn no_match(missed: Unmatched, workspace: &Workspace) -> String {
    match missed {
        Unmatched::Address(address) => {
            let hint = did_you_mean(&address, workspace.addresses().iter().map(|known| &**known));
            let hint = if hint.is_empty() { "; check its spelling, and the paths" } else { &hint };
            format!("nothing matches `{address}`{hint}")
        }
        Unmatched::Name { message, name, names_in } => {
            let hint = did_you_mean(&name, workspace.names(names_in).iter().map(String::as_str));
            message + if hint.is_empty() { "; check its spelling, and the paths" } else { &hint }
        }
        Unmatched::Other(message) => message,
    }
}
