//! The bulk edit after `--`, as a campaign.

use anyhow::{Result, bail};
use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Args, CommandFactory, FromArgMatches};

use crate::bot::campaign::{Branch, Edit};
use crate::cli::edit::{self, RunArgs};
use crate::model::Floor;
use crate::report::printable;

#[derive(clap::Parser)]
#[command(name = "tfmod bot --", bin_name = "tfmod bot --", no_binary_name = true, disable_help_subcommand = true)]
struct Line {
    #[command(subcommand)]
    command: edit::Command,
}

/// The edit, and the title and the branch that it has by default. `own` are the bot's arguments.
pub fn parse(words: &[String], own: &clap::Command) -> Result<(Edit, String, Branch)> {
    let mut line = Line::command();
    let matches = line.try_get_matches_from_mut(words).unwrap_or_else(|error| error.exit());
    let (mut command, mut given, mut names) = (&line, &matches, Vec::new());
    while let Some((name, inner)) = given.subcommand() {
        (command, given) = (command.find_subcommand(name).expect("it was just parsed"), inner);
        names.push(name.to_owned());
    }
    let is_given = |argument: &&Arg| given.value_source(argument.get_id().as_str()) == Some(ValueSource::CommandLine);
    let arguments: Vec<_> = command.get_arguments().filter(is_given).collect();
    arguments.iter().try_for_each(|argument| refuse_if_local(argument, own))?;

    let recipe = Line::from_arg_matches(&matches)?.command.into_parts()?.0;
    recipe.load()?;
    let (title, branch) = (printable(&recipe.title), branch(names, &arguments, given));
    let edit =
        Edit { words: shell_words::join(words), load: Box::new(move || recipe.load()), no_match: edit::no_match };
    Ok((edit, title, branch))
}

/// What says where and how to run an edit is the bot's business.
fn refuse_if_local(argument: &Arg, own: &clap::Command) -> Result<()> {
    let local = RunArgs::augment_args(clap::Command::new("run"));
    match argument.get_long() {
        _ if local.get_arguments().all(|known| known.get_id() != argument.get_id()) => Ok(()),
        None => bail!(
            "the bot edits whole repositories, so the command takes no path; put a value that has blanks in quotes, \
             and leave files out with `--exclude` before `--`"
        ),
        Some(long) if own.get_arguments().any(|known| known.get_long() == Some(long)) => {
            bail!("`--{long}` is an option of the bot, so put it before `--`")
        }
        Some(long) => bail!("the bot cannot take `--{long}`; try the command by itself in a checkout for that"),
    }
}

/// It comes from the arguments alone, whatever their order, so that it is the same in every version of tfmod.
fn branch(mut words: Vec<String>, arguments: &[&Arg], given: &ArgMatches) -> Branch {
    let (is_bump, mut version) = (words[0] == "bump", None);
    for argument in arguments {
        let id = argument.get_id().as_str();
        let values = given.get_raw(id).into_iter().flatten().filter(|_| argument.get_action().takes_values());
        let mut values = values.map(|value| value.to_string_lossy().into_owned());
        match id {
            // An operator alone is an edit of its own, and supersedes no version.
            "version" if is_bump && values.clone().all(|value| Floor::parse(&value).is_none()) => {
                version = values.next()
            }
            // A run that adds it mends the comments in the pull request that is open.
            "tag" if is_bump => {}
            _ => words.extend(argument.get_long().map(|long| format!("--{long}")).into_iter().chain(values)),
        }
    }
    Branch::of_command(&words, version.as_deref())
}
