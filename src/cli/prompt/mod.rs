//! `apply -i`: one question for each hunk. Answers change only a plan in memory.

mod dialogue;
mod draft;
mod editor;
mod offer;
mod review;

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;

use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result, ensure};
use console::{Key, Term};

use super::output::{self, to_stderr};
use crate::engine::Plan;
use crate::finding::Level;
use crate::report::hunk::View;
use crate::report::{human, relative};
use crate::text::Problem;
use crate::workspace::Workspace;
use dialogue::{Answer, Dialogue};
use review::Hunk;

const QUESTION: Style = AnsiColor::Blue.on_default().bold();

const HELP: &str = "\
y  accept this fix
n  skip this fix
a  accept it and the file's other safe fixes (with --unsafe, all of them)
d  skip it and the file's other fixes
A  accept every remaining safe fix; unsafe ones are still asked about
e  edit the result in $EDITOR, and accept that
i  ignore it for good, with a `# tfmod:ignore` comment
u  undo the last answer
q  stop here, and keep what was accepted
Ctrl-C stops and writes nothing.";

/// Makes `plan` hold just what the user accepts. `a` accepts fixes up to `level` unseen. It breaks on Ctrl-C.
pub fn review(workspace: &Workspace, plan: &mut Plan, level: Level) -> Result<ControlFlow<()>> {
    ensure!(
        io::stdin().is_terminal() && io::stderr().is_terminal(),
        "`-i` needs a terminal to ask its questions on; without one, use `--dry-run` to see the fixes"
    );
    let (terminal, base) = (Term::stderr(), output::working_directory()?);
    let mut dialogue = Dialogue::start(workspace, plan);
    while let Some(hunk) = dialogue.next_hunk() {
        let (findings, changes, width) =
            (hunk.findings.iter().map(|finding| &**finding).collect(), &hunk.changes, terminal.size().1.into());
        to_stderr(&View { progress: dialogue.progress(), findings, changes, base: &base, width }.render());
        match ask(&terminal, &mut dialogue, hunk, level)? {
            Then::GoOn => {}
            Then::Quit => break,
            Then::Abort => return Ok(ControlFlow::Break(())),
        }
    }
    dialogue.finish(plan);
    Ok(ControlFlow::Continue(()))
}

enum Then {
    GoOn,
    Quit,
    Abort,
}

/// The terminal library stops partway through an escape sequence that it does not know, such as that of Ctrl-Up, whose
/// last letter would then pass for an answer.
fn read_key(terminal: &Term) -> io::Result<Key> {
    let key = terminal.read_key_raw()?;
    let is_final = |letter: &char| ('@'..='~').contains(letter);
    if let Key::UnknownEscSeq(start) = &key
        && let ['[' | 'O', rest @ ..] = &start[..]
        && !rest.last().is_some_and(is_final)
    {
        while matches!(terminal.read_key_raw()?, Key::Char(letter) if !is_final(&letter)) {}
    }
    Ok(key)
}

/// Asks until a key settles `hunk`.
fn ask<'a>(terminal: &Term, dialogue: &mut Dialogue<'a>, hunk: Hunk<'a>, level: Level) -> Result<Then> {
    // An edit that was refused is kept, so that `e` opens it again.
    let mut texts: Vec<_> = hunk.changes.iter().map(|change| change.after.clone()).collect();
    loop {
        anstream::eprint!("{QUESTION}Apply this fix [y,n,a,d,A,e,i,u,q,?]?{QUESTION:#} ");
        let key = read_key(terminal).context("the terminal cannot be read")?;
        to_stderr(&if let Key::Char(letter @ '!'..='~') = key { letter.to_string() } else { String::new() });
        let answer = match key {
            Key::Char('y') => Answer::Accept,
            Key::Char('n') => Answer::Skip,
            Key::Char('a') => Answer::AcceptFile(level),
            Key::Char('d') => Answer::SkipFile,
            Key::Char('A') => Answer::AcceptSafe,
            Key::Char('i' | 'e') if hunk.is_upgrade => {
                to_stderr(
                    "An upgrade lands as it is shown, or not at all. Press y or n, and edit the files afterwards.",
                );
                continue;
            }
            Key::Char('i') => Answer::Ignore,
            Key::Char('e') => match editor::edit(&texts, &hunk.lead.location) {
                Ok(edited) => {
                    texts.clone_from(&edited);
                    Answer::Edit(edited)
                }
                Err(error) => {
                    to_stderr(&human::error(&format!("{error:#}")));
                    continue;
                }
            },
            Key::Char('u') if dialogue.undo() => return Ok(Then::GoOn),
            Key::Char('q') => return Ok(Then::Quit),
            Key::CtrlC => return Ok(Then::Abort),
            other => {
                to_stderr(match other {
                    Key::Char('?') => HELP,
                    Key::Char('u') => "There is no answer to undo.",
                    _ => "Press one of those keys; ? says what they do.",
                });
                continue;
            }
        };
        let again = if matches!(answer, Answer::Edit(_)) { "; press e to go on with your edit" } else { "" };
        let Err(problem) = dialogue.answer(&hunk, answer) else { return Ok(Then::GoOn) };
        let path = relative(&problem.path, &output::working_directory()?);
        to_stderr(&human::error(&format!("{}{again}", Problem { path, ..problem })));
    }
}
