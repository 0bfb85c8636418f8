//! `bump "module"`: the `version` or the ref of each call whose source a pattern matches.

mod calls;

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use percent_encoding::percent_decode_str;

use super::constraint::{Wanted, action, are_written_alike, fix, going_back};
use super::source::{Chooser, Pattern, Remote};
use super::{comment, git_ref};
use crate::finding::{Finding, Remedy, Safety};
use crate::language::module_step::{ModuleStep, Unmatched};
use crate::language::subject::Pass;
use crate::model::{Dialect, Module, Release, Snapshot, Terms, UNKNOWN, Version};
use crate::prose::{excerpt, some_of};
use crate::rewrite::body;
use crate::syntax::{Attribute, quote};
use crate::text::{Edit, Location, Span};
use calls::Call;

pub struct ModuleBump {
    pattern: Pattern,
    to: Option<String>,
    /// `to`, if a registry can take it.
    version: Option<Wanted>,
    from: Option<String>,
    tag: Option<String>,
    has_matched: AtomicBool,
    /// What the calls that `from` left out are on.
    passed_over: Mutex<BTreeSet<String>>,
}

impl ModuleBump {
    pub fn new(source: &str, to: Option<String>, from: Option<String>, tag: Option<String>) -> Result<Self, String> {
        let version = match to.as_deref().map(|to| (to, Wanted::parse(to, Dialect::Terraform))) {
            Some((to, Ok(version))) if !git_ref::is_commit(to) => Some(version),
            Some((to, Err(mistake))) if !git_ref::is_sound(to) => return Err(format!("{mistake}, nor a git ref")),
            _ => None,
        };
        if let Some(tag) = tag.as_ref().filter(|tag| !git_ref::is_sound(tag)) {
            return Err(format!("`{}` is not the name of a tag, such as v1.2.0", excerpt(tag)));
        }
        let (has_matched, passed_over) = Default::default();
        Ok(Self { pattern: Pattern::new(source)?, to, version, from, tag, has_matched, passed_over })
    }

    fn passed_over(&self) -> MutexGuard<'_, BTreeSet<String>> {
        self.passed_over.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn findings(&self, pass: &Pass, call: &Call, to: &str) -> Vec<Finding> {
        let remotes = || call.forms.iter().filter_map(|form| Remote::parse(form));
        let Some(remote) = remotes().find(|remote| self.pattern.matches(remote)) else {
            let word = self.pattern.word();
            let is_named = !word.is_empty() && call.source.value_text().contains(word);
            if remotes().any(|remote| remote.is_unknown() && (is_named || remote.parameter("ref").is_some())) {
                let place = call.source.location().seen_from(pass.context.repository);
                pass.context
                    .leave_unchecked(format!("which module the source at {place} names; bump it by hand if need be"));
            }
            return Vec::new();
        };
        let (pin, current) = call.pin(&remote);
        let is_known = !current.as_ref().is_some_and(|current| current.contains(UNKNOWN));
        let is_on = |named: &str| current.as_ref().is_some_and(|current| is_on(current, named));
        let is_picked = !is_known || self.from.as_deref().is_none_or(is_on);
        // A call that is bumped already counts as a match, and its comment may still be wrong.
        if !is_picked && !is_on(to) {
            self.passed_over().insert(current.map_or("no version".to_owned(), |current| format!("`{current}`")));
            return Vec::new();
        }
        self.has_matched.store(true, Ordering::Relaxed);
        let change = match call.chooser(&remote) {
            _ if !is_picked => None,
            Chooser::Argument => self.in_argument(call, to),
            Chooser::Nothing => {
                let advice =
                    format!("it is neither in a registry nor in git, so change its address for `{to}` by hand");
                Some(manual(call, call.source, "the source has no version or ref", advice))
            }
            chooser => self.in_query(call, &remote, chooser, to),
        };
        let Some((pin, current)) = pin.zip(current).filter(|_| is_known) else { return Vec::from_iter(change) };
        match change {
            Some(mut change) => {
                if let (Remedy::Fix(fix), Some((edit, tag))) = (&mut change.remedy, self.retag(pin, &current)) {
                    fix.summary += &format!(", and `{tag}` in the comment");
                    fix.edits.push(edit);
                }
                vec![change]
            }
            None => Vec::from_iter(self.stale_comment(pass, call, pin, &current)),
        }
    }

    fn in_argument(&self, call: &Call, to: &str) -> Option<Finding> {
        let Some(wanted) = &self.version else { return Some(needs_version(call, to)) };
        if let Some(version) = call.version {
            let place = Location::new(&version.file, version.value);
            // Whoever names the old version knows that it is a later one.
            let is_chosen = self.from.is_some() && !wanted.names_prerelease();
            return wanted.finding(&call.subject, place, |rewrite| {
                if is_chosen {
                    rewrite.safety = Safety::Safe;
                }
            });
        }
        if !call.lacks_version {
            return None;
        }
        let mut rewrite = wanted.first();
        rewrite.text = wanted.release().map_or(rewrite.text, Release::in_full);
        let (source, file) = (call.source.span(), &call.source.file);
        let argument = format!("version = {}", quote(&rewrite.text));
        let edits = match file.starts_line(source.start) && !file.on_one_line(call.block.braces) {
            true => vec![Edit::insert(
                file,
                file.line(source.end).end,
                format!("\n{}{argument}", file.indent_at(source.start)),
            )],
            false => body::add_attribute(call.block, &argument),
        };
        Some(rewrite.finding(&call.subject, call.source.location(), "any version is allowed", edits))
    }

    fn in_query(&self, call: &Call, remote: &Remote, chooser: Chooser, to: &str) -> Option<Finding> {
        let name = chooser.parameter();
        let written = remote.parameter(name);
        let old = written.map(|written| percent_decode_str(written).decode_utf8_lossy());
        // Beside a commit, only a comment can say which release it is, and how the repository spells its tags.
        let old_ref = old.as_deref().unwrap_or_default();
        let named = comment::release_beside(call.source, old_ref, to).filter(|_| git_ref::is_commit(old_ref));
        let old_name = named.as_ref().map_or(old_ref.into(), Location::text);
        let new = match (chooser, self.version.as_ref().and_then(Wanted::release)) {
            (Chooser::Ref, _) if git_ref::is_sound(to) => git_ref::successor(&old_name, to),
            (Chooser::Query, Some(release)) => release.in_full(),
            _ if self.version.is_none() => return Some(needs_version(call, to)),
            _ => {
                let advice =
                    format!("`{to}` is a constraint, which only `version` takes; bump this one to a single release");
                return Some(manual(call, call.source, format!("the source takes one `{name}`"), advice));
            }
        };
        if old.as_deref() == Some(&new) {
            return None;
        }
        let message = match old.as_deref() {
            Some(old) if old.contains(UNKNOWN) => format!("the {name} is worked out"),
            Some(old) => format!("the {name} is `{old}`"),
            None => format!("the source has no {name}"),
        };
        // In a query, `+` is a space.
        let Some(edit) = call.query_edit(remote, name, &new.replace('+', "%2B")) else {
            let advice = format!("the source does not spell it out, so write `{new}` where its value comes from");
            return Some(manual(call, call.source, message, advice));
        };
        let mut safety = Safety::Safe;
        if self.from.is_none() && git_ref::goes_back(&old_name, self.tag.as_ref().unwrap_or(&new)) {
            safety = safety.and_cost(going_back(&old_name));
        }
        if remote.parameter("depth").is_some() && git_ref::is_commit(&new) && !git_ref::is_commit(old_ref) {
            safety = safety.and_cost("with `depth`, Terraform can fetch a branch or a tag, but not a commit");
        }
        let at = if edit.span.is_empty() { call.source.location() } else { Location::new(&edit.file, edit.span) };
        let finding =
            Finding::new(&call.subject, at, message, fix(format!("write `{name}={new}`"), vec![edit], safety));
        let is_loosened = git_ref::is_commit(old_ref) && !git_ref::is_commit(&new);
        let note = "a tag or a branch can be moved; to stay on a commit, give that, and its name with `--tag`";
        Some(if is_loosened { finding.with_note(note) } else { finding })
    }

    /// The edit that puts the tag in the comment beside `pin`, and that tag.
    fn retag(&self, pin: &Attribute, old: &str) -> Option<(Edit, &str)> {
        let tag = self.tag.as_deref()?;
        let word = comment::release_beside(pin, old, tag)?;
        Some((Edit { rewords_comment: true, ..Edit::replace(&word.file, word.span, tag) }, tag))
    }

    /// For a call that is as wanted. With no tag, only one that this run has moved is known to have a wrong comment.
    fn stale_comment(&self, pass: &Pass, call: &Call, pin: &Attribute, current: &str) -> Option<Finding> {
        let finding = |word: Location, remedy| {
            let message = format!("the comment says `{}`", word.text());
            Some(Finding::new(&call.subject, word, message, remedy))
        };
        if self.tag.is_some() {
            let (edit, tag) = self.retag(pin, current)?;
            let word = Location::new(&edit.file, edit.span);
            return finding(word, fix(format!("write `{tag}`"), vec![edit], Safety::Safe));
        }
        let rest_of_line = Span::new(pin.value.end, pin.file.next_line_start(pin.value.end));
        pin.file.slice(rest_of_line).iter().find(|byte| byte.is_ascii_digit())?;
        let start = pass.context.start;
        let earlier = calls::all_in(start, start.module(&pass.module.dir).ok()?, &[self.pattern.word()]).0;
        let earlier = earlier.iter().find(|earlier| earlier.is_same_as(call))?;
        let old = earlier.pin(&Remote::parse(earlier.forms.first()?)?).1.filter(|old| old != current)?;
        let word = comment::release_beside(pin, &old, current).filter(|word| !git_ref::means(&word.text(), current))?;
        finding(word, Remedy::Manual(format!("that was about `{old}`; correct it, or run this again with `--tag`")))
    }
}

/// Whether a call with the ref or the constraint `current` is on `named`. A range is on its lowest version.
fn is_on(current: &str, named: &str) -> bool {
    let lowest = Terms::parse(current, Dialect::Terraform).map(|terms| terms.constraint().lowest);
    let starts_at_it = Release::parse(current).is_none() && lowest.is_some() && lowest == Version::parse(named);
    are_written_alike(named, current) || git_ref::means(named, current) || starts_at_it
}

fn manual(call: &Call, at: &Attribute, message: impl Into<String>, advice: String) -> Finding {
    Finding::new(&call.subject, at.location(), message, Remedy::Manual(advice))
}

fn needs_version(call: &Call, to: &str) -> Finding {
    let advice = format!("`{to}` is a git ref and no version; bump this one to the version that it was released as");
    manual(call, call.version.unwrap_or(call.source), "the module comes from a registry", advice)
}

fn names_in(snapshot: &Snapshot, module: &Module) -> Vec<String> {
    let forms = calls::all_in(snapshot, module, &[""]).0.into_iter().flat_map(|call| call.forms);
    forms.filter_map(|form| Some(Remote::parse(&form)?.name())).filter(|name| !name.contains(UNKNOWN)).collect()
}

impl ModuleStep for ModuleBump {
    fn action(&self) -> String {
        let from = self.from.as_ref().map(|from| format!(" that are on `{from}`")).unwrap_or_default();
        action(&format!("the calls of `{}`{from}", self.pattern.text()), self.to.as_ref())
    }

    fn words(&self) -> Vec<String> {
        [self.pattern.word(), calls::OTHER_FILES_LOCALS].map(str::to_owned).into()
    }

    fn find(&self, pass: &Pass) -> Vec<Finding> {
        let Some(to) = &self.to else { return Vec::new() };
        let words = [self.pattern.word(), calls::OTHER_FILES_LOCALS];
        let (calls, unreadable) = calls::all_in(pass.context.snapshot, pass.module, &words);
        calls.iter().flat_map(|call| self.findings(pass, call, to)).chain(unreadable).collect()
    }

    fn unmatched(&self) -> Option<Unmatched> {
        let (name, passed_over) = (self.pattern.text().to_owned(), self.passed_over());
        Some(match &self.from {
            _ if self.has_matched.load(Ordering::Relaxed) => return None,
            Some(from) if !passed_over.is_empty() => Unmatched::Other(format!(
                "no call of `{name}` is on `{from}`; they are on {}",
                some_of(passed_over.iter().cloned())
            )),
            _ => Unmatched::Name {
                message: format!("no module call has a source that matches `{name}`"),
                name,
                names_in,
            },
        })
    }

    fn searches_terragrunt(&self) -> bool {
        true
    }
}
