//! `bump "module"`: the `version` or the ref of each call whose source a pattern matches.

mod calls;

use super::constraint::{Wanted, action, fix, going_back};
use super::from::{FromFilter, is_on};
use super::source::{Chooser, Pattern, Remote};
use super::{comment, git_ref};
use crate::finding::{Finding, Remedy, Safety};
use crate::language::module_step::{ModuleStep, Unmatched};
use crate::language::subject::Pass;
use crate::model::{Dialect, Module, Release, Snapshot, UNKNOWN};
use crate::prose::excerpt;
use crate::rewrite::body;
use crate::syntax::{Attribute, quote};
use crate::text::{Edit, Location, Span};
use calls::Call;

pub struct ModuleBump {
    pattern: Pattern,
    to: Option<String>,
    /// `to`, if a registry can take it.
    version: Option<Wanted>,
    from: FromFilter,
    tag: Option<String>,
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
        Ok(Self { pattern: Pattern::new(source)?, to, version, from: FromFilter::new(from), tag })
    }

    fn findings(&self, pass: &Pass, call: &Call, to: &str) -> Vec<Finding> {
        let remotes = || call.forms.iter().filter_map(|form| Remote::parse(form));
        let Some(remote) = remotes().find(|remote| self.pattern.matches(remote)) else {
            let word = self.pattern.word();
            let is_named = !word.is_empty() && call.source.value_text().to_ascii_lowercase().contains(word);
            if remotes().any(|remote| remote.is_unknown() && (is_named || remote.parameter("ref").is_some())) {
                let place = call.source.location().seen_from(pass.context.repository);
                pass.context
                    .leave_unchecked(format!("which module the source at {place} names; bump it by hand if need be"));
            }
            return Vec::new();
        };
        let (pin, current) = call.pin(&remote);
        let is_known = !current.as_ref().is_some_and(|current| current.contains(UNKNOWN));
        if !is_known {
            self.from.count_match();
        }
        let is_picked = !is_known || self.from.picks(current.as_deref(), to);
        // The comment of a call that is bumped already may still be wrong.
        if !is_picked && !current.as_ref().is_some_and(|current| is_on(current, to)) {
            return Vec::new();
        }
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
            return wanted.finding(&call.subject, place, &self.from, |_| {});
        }
        if !call.lacks_version {
            return None;
        }
        let mut rewrite = wanted.first()?;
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
        let old = remote.decoded(name);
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
        if !self.from.is_given() && git_ref::goes_back(&old_name, self.tag.as_ref().unwrap_or(&new)) {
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

    /// The edit that puts the tag in the comment beside `pin`, and that tag. A commit with no comment gets one.
    fn retag(&self, pin: &Attribute, old: &str) -> Option<(Edit, &str)> {
        let tag = self.tag.as_deref()?;
        if pin.name() == "source" && self.to.as_deref().is_some_and(git_ref::is_commit) && comment::has_room(pin) {
            let rest_of_line = Span::new(pin.value.end, pin.file.line(pin.value.end).end);
            return Some((Edit::replace(&pin.file, rest_of_line, format!(" # {tag}")), tag));
        }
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
            let (word, is_new) = (Location::new(&edit.file, edit.span), !edit.rewords_comment);
            let remedy = fix(format!("write `{}`", edit.text.trim()), vec![edit], Safety::Safe);
            if is_new {
                let message = || format!("no comment says that the commit is `{tag}`");
                return git_ref::is_commit(current)
                    .then(|| Finding::new(&call.subject, pin.location(), message(), remedy));
            }
            return finding(word, remedy);
        }
        let rest_of_line = Span::new(pin.value.end, pin.file.next_line_start(pin.value.end));
        pin.file.slice(rest_of_line).iter().find(|byte| byte.is_ascii_digit())?;
        let start = pass.context.start;
        let earlier = calls::all_in(start, start.module(&pass.module.dir).ok()?, Some(&self.pattern.spellings)).0;
        let earlier = earlier.iter().find(|earlier| earlier.is_same_as(call))?;
        let old = earlier.pin(&Remote::parse(earlier.forms.first()?)?).1.filter(|old| old != current)?;
        let word = comment::release_beside(pin, &old, current).filter(|word| !git_ref::means(&word.text(), current))?;
        finding(word, Remedy::Manual(format!("that was about `{old}`; correct it, or run this again with `--tag`")))
    }
}

fn manual(call: &Call, at: &Attribute, message: impl Into<String>, advice: String) -> Finding {
    Finding::new(&call.subject, at.location(), message, Remedy::Manual(advice))
}

fn needs_version(call: &Call, to: &str) -> Finding {
    let advice = format!("`{to}` is a git ref and no version; bump this one to the version that it was released as");
    manual(call, call.version.unwrap_or(call.source), "the module comes from a registry", advice)
}

fn names_in(snapshot: &Snapshot, module: &Module) -> Vec<String> {
    let forms = calls::all_in(snapshot, module, None).0.into_iter().flat_map(|call| call.forms);
    forms.filter_map(|form| Some(Remote::parse(&form)?.name())).filter(|name| !name.contains(UNKNOWN)).collect()
}

impl ModuleStep for ModuleBump {
    fn action(&self) -> String {
        action(&format!("the calls of `{}`{}", self.pattern.text(), self.from.clause()), self.to.as_ref())
    }

    fn words(&self) -> Vec<String> {
        [self.pattern.word(), calls::OTHER_FILES_LOCALS].map(str::to_owned).into()
    }

    fn find(&self, pass: &Pass) -> Vec<Finding> {
        let Some(to) = &self.to else { return Vec::new() };
        let (calls, unreadable) = calls::all_in(pass.context.snapshot, pass.module, Some(&self.pattern.spellings));
        calls.iter().flat_map(|call| self.findings(pass, call, to)).chain(unreadable).collect()
    }

    fn unmatched(&self) -> Option<Unmatched> {
        let name = self.pattern.text().to_owned();
        self.from.unmatched(&format!("call of `{name}`")).or_else(|| {
            let message = format!("no module call has a source that matches `{name}`");
            (!self.from.has_matched()).then_some(Unmatched::Name { message, name, names_in })
        })
    }

    fn ignores_case(&self) -> bool {
        true
    }

    fn searches_terragrunt(&self) -> bool {
        true
    }
}
