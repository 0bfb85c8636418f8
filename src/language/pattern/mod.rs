//! Patterns: expressions with holes, which match code and say what to write in its place.

mod filling;
mod matching;
mod params;
mod parse;
mod spots;

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};

use memchr::memmem::Finder;
pub use params::params_filled;
pub use spots::Spot;

use crate::prose::{did_you_mean, series};
use crate::references::is_reserved;
use crate::rewrite::code::{Code, Place};
use crate::rewrite::comments::words;
use crate::syntax::{Access, Expr, ExprKind};
use crate::text::{SourceFile, Span};
use filling::Filler;
use matching::Match;
use parse::{Item, Pattern, Takes, is_anonymous};
use spots::Prefix;

/// A pattern and its replacement.
pub struct Substitution {
    pattern: Pattern,
    replacement: Pattern,
    words: Vec<Finder<'static>>,
    recurrence: Recurrence,
    /// It has no bearing on findings, only on what is said after the run.
    has_matched: AtomicBool,
}

/// Whether the pattern matches its own results, and what then ends the run.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Recurrence {
    /// Only by chance, through what is in the holes. Such a match is left to a person.
    ByChance,
    /// The replacement holds the pattern, so code that looks like the replacement has been through it already.
    Inside,
    /// A result is only spelled in another way, and gives itself again; or the step's `when` tells the two apart.
    Harmless,
}

/// What a name is, where some code stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    /// What the module means by it.
    Global,
    /// A `for` variable or an iterator.
    Variable,
    /// One that hides what the module means by it.
    Hidden,
}

/// One match, and what would stand in its place.
pub struct Rewrite {
    pub old: Span,
    /// Why not, if it cannot be written.
    pub new: Result<Written, String>,
}

pub struct Written {
    pub code: Code,
    /// The splice, which may take in the `${ }` around the match.
    pub span: Span,
    pub text: String,
    /// The `for` variables in scope.
    pub variables: Vec<String>,
}

impl Substitution {
    /// `is_conditional` says that a `when` may keep it from matching its own result.
    pub fn new(
        pattern: &str,
        replacement: &str,
        params: &BTreeMap<String, String>,
        is_conditional: bool,
    ) -> Result<Self, String> {
        let pattern = Pattern::parse(pattern, params).map_err(|mistake| format!("the pattern {mistake}"))?;
        let replacement =
            Pattern::parse(replacement, params).map_err(|mistake| format!("the replacement {mistake}"))?;
        check_holes(&pattern, &replacement)?;
        let recurrence = recurrence(&pattern, &replacement, is_conditional)?;
        let words = pattern.words().iter().map(|word| Finder::new(word).into_owned()).collect();
        Ok(Self { pattern, replacement, words, recurrence, has_matched: false.into() })
    }

    pub fn pattern(&self) -> String {
        self.pattern.excerpt()
    }

    pub fn replacement(&self) -> String {
        self.replacement.excerpt()
    }

    /// Text that every match holds.
    pub fn word(&self) -> Option<&str> {
        str::from_utf8(self.words.first()?.needle()).ok()
    }

    /// False only if nothing in `text` matches.
    pub fn may_match(&self, text: &[u8]) -> bool {
        self.words.iter().all(|word| word.find(text).is_some())
    }

    /// What to say after a run in which nothing matched.
    pub fn unmatched(&self) -> Option<String> {
        // A resource's type has an underscore, so `t2.micro` is most likely a string that the shell took the quotes off.
        let is_text =
            self.pattern.expr.as_reference().is_some_and(|(root, _)| !root.contains('_') && !is_reserved(root));
        let hint = if is_text { " (a string needs quotes that the shell keeps)" } else { "" };
        (!self.has_matched.load(Ordering::Relaxed)).then(|| format!("no value matches `{}`{hint}", self.pattern()))
    }

    /// Offers each match in `whole` to `take`, outermost first. Those inside one that it takes wait for the next pass.
    /// `meaning` gets a name and the `for` variables in scope.
    pub fn find(
        &self,
        file: &SourceFile,
        whole: Spot,
        meaning: &dyn Fn(&str, &[&str]) -> Meaning,
        take: &mut dyn FnMut(Rewrite) -> bool,
    ) {
        let (mut results, mut taken) = (Vec::<(Span, Match)>::new(), 0);
        let roots = self.pattern.roots();
        whole.walk(file, &[], &mut |spot, bound| {
            let is_variable = |name: &str| meaning(name, bound) != Meaning::Global;
            let is_hidden = |name: &&str| meaning(name, bound) == Meaning::Hidden;
            for code in Prefix::all_of(spot.expr) {
                let old = code.span();
                if old.start < taken {
                    return;
                }
                let result = (self.recurrence == Recurrence::Inside)
                    .then(|| Match::of(&self.replacement, file, code, &is_variable));
                results.extend(result.flatten().map(|result| (old, result)));
                let Some(found) = Match::of(&self.pattern, file, code, &is_variable) else { continue };
                if roots.iter().any(is_hidden) {
                    continue;
                }
                self.has_matched.store(true, Ordering::Relaxed);
                if results.iter().any(|(span, result)| span.contains(old) && !result.has_in_hole(old)) {
                    continue;
                }
                let new = match self.replacement.roots().into_iter().find(is_hidden) {
                    Some(name) => Err(format!("a `for` variable or an iterator hides `{name}` here")),
                    None => self.written(file, spot, code, &found, bound),
                };
                let is_idle = new.as_ref().is_ok_and(|new| is_same(&new.text, file, new.span));
                if !is_idle && take(Rewrite { old, new }) {
                    taken = old.end;
                }
            }
        });
    }

    fn written(
        &self,
        file: &SourceFile,
        spot: Spot,
        old: Prefix,
        found: &Match,
        bound: &[&str],
    ) -> Result<Written, String> {
        const IN_SPLAT: &str = "it is a part of a splat, whose steps apply to each element";
        if found.cuts_splat && !self.changes_only_names() {
            return Err(IN_SPLAT.to_owned());
        }
        // A result must keep its shape to be known again.
        let merges = self.recurrence != Recurrence::Inside;
        let first = Item::all_in(old.base).first().copied().filter(|_| old.steps.is_empty());
        let is_tall = first.is_some_and(|first| file.starts_line(first.span().start));
        let code = Filler { replacement: &self.replacement, found, file, merges, is_tall }.code()?;
        let new = Prefix::of(code.expr().ok_or("the result would not parse")?);
        if self.recurrence == Recurrence::ByChance
            && self.would_match_again(&code, file, Span::new(old.span().end, spot.expr.span.end))
        {
            return Err("the pattern would match the result again".to_owned());
        }
        let (span, text) = match Prefix::of(spot.expr).steps.get(old.steps.len()) {
            Some(next) if old.splats_over(next) > 0 => {
                let fits = new.splats_over(next) == old.splats_over(next);
                fits.then(|| (old.span(), code.text())).ok_or(IN_SPLAT)?
            }
            None if merges && let Some(merged) = spot.merged(file, &code) => merged,
            _ => spot.filled(file, old.span(), &code),
        };
        Ok(Written { code, span, text, variables: bound.iter().map(|&name| name.to_owned()).collect() })
    }

    /// Whether both are one hole with only names after it, as `$X.id` and `$X.arn` are. That is right in a splat too.
    fn changes_only_names(&self) -> bool {
        let [old, new] = [&self.pattern, &self.replacement].map(|pattern| {
            let Prefix { base, steps } = Prefix::of(&pattern.expr);
            let is_name = |step: &Access| step.is_dotted() && pattern.name_hole(step).is_none();
            pattern.hole(base).filter(|_| !steps.is_empty() && steps.iter().all(is_name))
        });
        old.is_some() && old == new
    }

    /// Whether `result`, or that with some of the `steps` after it, is a match that the code did not have.
    fn would_match_again(&self, result: &Code, file: &SourceFile, steps: Span) -> bool {
        let whole =
            if steps.is_empty() { result.clone() } else { Code::written(result.at(Place::Base) + &file.text(steps)) };
        let is_new = |code: &Prefix| code.span().end + steps.len() >= whole.file().bytes.len();
        let mut candidates = whole.expr().into_iter().flat_map(Prefix::all_of).filter(is_new);
        self.replacement.hole(&self.replacement.expr).is_none()
            && candidates.any(|code| Match::of(&self.pattern, whole.file(), code, &|_| true).is_some())
    }
}

/// Whether `text` is what stands at `span`, but for blanks between its tokens.
fn is_same(text: &str, file: &SourceFile, span: Span) -> bool {
    let strings = |code: Code| {
        let mut strings = Vec::new();
        code.expr().inspect(|expr| expr.walk(&mut |part| strings.extend(part.as_str().map(str::to_owned))));
        strings
    };
    words(text.as_bytes()) == words(file.slice(span))
        && strings(Code::written(text)) == strings(Code::copied(file, span))
}

fn check_holes(pattern: &Pattern, replacement: &Pattern) -> Result<(), String> {
    let mut top = &pattern.expr;
    while let ExprKind::Parenthesised(inner) = &top.kind {
        top = inner;
    }
    if pattern.hole(top).is_some() {
        return Err("the pattern is only a hole, which would match everything; put code around it".to_owned());
    }
    let mut known: BTreeMap<&str, Takes> =
        pattern.holes().into_iter().map(|(span, it)| (pattern.text(span), it)).collect();
    known.retain(|hole, _| !is_anonymous(hole));
    let mut in_text = None;
    replacement.expr.walk(&mut |part| {
        let text = part.as_str().map_or("", |_| replacement.text(part.span));
        let ends_there = |(at, hole): (usize, &str)| {
            !text[at + hole.len()..].starts_with(|next: char| next.is_alphanumeric() || next == '_')
        };
        let is_text = |hole: &&&str| text != **hole && text.match_indices(**hole).any(ends_there);
        in_text = in_text.or(known.keys().find(is_text));
    });
    if let Some(hole) = in_text {
        return Err(format!(
            "the replacement has `{hole}` in the text of a string, where it is no hole; write `${{{hole}}}`"
        ));
    }
    for (span, takes) in replacement.holes() {
        let hole = replacement.text(span);
        match known.get(hole) {
            Some(own) if *own == takes => {}
            Some(_) => return Err(format!("`{hole}` cannot stand for both fields and elements")),
            None => {
                let near = did_you_mean(hole, known.keys().copied());
                let hint = match known.is_empty() {
                    true => "; quote both with '...', so that the shell leaves `$` alone".to_owned(),
                    false if near.is_empty() => {
                        format!("; it has {}", series(known.keys().map(|it| format!("`{it}`"))))
                    }
                    false => near,
                };
                return Err(format!("the replacement has `{hole}`, which is no named hole of the pattern{hint}"));
            }
        }
    }
    Ok(())
}

/// It is an error if the two match the same code and differ in more than spelling, since nothing then tells a result from
/// what is still to do.
fn recurrence(pattern: &Pattern, replacement: &Pattern, is_conditional: bool) -> Result<Recurrence, String> {
    fn within<'p>(wanted: &'p Pattern, other: &'p Pattern, code: Prefix<'p>) -> Option<Match<'p>> {
        Match::of(wanted, &other.file, code, &|_| true)
    }
    let whole = |expr| Prefix::of(Expr::unwrapped(expr));
    if let Some(found) = within(pattern, replacement, whole(&replacement.expr))
        && within(replacement, pattern, whole(&pattern.expr)).is_some()
    {
        let is_moved = found.fillings.iter().any(|filling| {
            filling
                .capture
                .values()
                .iter()
                .any(|value| replacement.text(value.span()).trim_matches(['(', ')']) != filling.hole)
        });
        return match is_moved && !is_conditional {
            true => {
                Err("the pattern matches every result, so each run would change it again; give it a `when`".to_owned())
            }
            false => Ok(Recurrence::Harmless),
        };
    }
    let mut holds = false;
    Spot::new(&replacement.expr, Place::Argument).walk(&replacement.file, &[], &mut |spot, _| {
        holds |= Prefix::all_of(spot.expr).any(|code| within(pattern, replacement, code).is_some());
    });
    Ok(if holds { Recurrence::Inside } else { Recurrence::ByChance })
}
