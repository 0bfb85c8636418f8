//! `# tfmod:ignore NAME` comments.
//!
//! One beside code covers what starts or ends on its line, and one on its own line covers what starts on the next
//! line of code. One at the top of a file, with a blank line below it, covers the file.

use std::collections::HashMap;

use crate::finding::Finding;
use crate::model::Module;
use crate::rewrite::comments::line_above;
use crate::rewrite::layout;
use crate::syntax::File;
use crate::syntax::lexer::{self, Kind};
use crate::text::{Edit, Location, SourceFile, Span};

const DIRECTIVE: &str = "tfmod:ignore";

/// What is covered, by codemod name, in order and with no overlap. A comment with no name is under `*`.
pub struct Suppressions(HashMap<String, Vec<Span>>);

impl Suppressions {
    pub fn of(file: &File) -> Self {
        let source = &file.source;
        let mut covered: HashMap<String, Vec<Span>> = HashMap::new();
        let comments = (source.mentions(DIRECTIVE) && !file.is_json()).then(|| lexer::comments(source, source.whole()));
        for comment in comments.into_iter().flatten() {
            let text = source.text(comment);
            let Some(rest) = lexer::directive(&text, DIRECTIVE) else { continue };
            let names =
                rest.split("--").next().unwrap_or_default().split([',', ' ', '\t']).filter(|name| !name.is_empty());
            let names: Vec<_> = names.collect();
            let scope = scope(file, comment);
            for name in if names.is_empty() { vec!["*"] } else { names } {
                covered.entry(name.to_owned()).or_default().push(scope);
            }
        }
        for spans in covered.values_mut() {
            spans.sort();
            spans.dedup_by(|later, earlier| {
                let overlaps = later.start <= earlier.end;
                earlier.end = if overlaps { earlier.end.max(later.end) } else { earlier.end };
                overlaps
            });
        }
        Self(covered)
    }

    /// The last part covered for `codemod` that starts at or before `offset`, under its name and under none.
    fn last_before(&self, codemod: &str, offset: usize) -> impl Iterator<Item = Span> {
        let lists = [codemod, "*"].map(|name| self.0.get(name)).into_iter().flatten();
        lists.filter_map(move |spans| spans[..spans.partition_point(|span| span.start <= offset)].last().copied())
    }

    /// Those of `items` that `codemod` may change: each is `at` a place in a selected file of `module` that is not covered.
    pub fn open_to<T>(codemod: &str, module: &Module, mut items: Vec<T>, at: impl Fn(&T) -> Location) -> Vec<T> {
        let mut by_file = HashMap::new();
        items.retain(|item| {
            let at = at(item);
            module.file(&at.file.path).filter(|file| file.selected).is_some_and(|file| {
                !by_file
                    .entry(&file.source.path)
                    .or_insert_with(|| Self::of(file))
                    .covers_offset(codemod, at.span.start)
            })
        });
        items
    }

    pub fn covers(&self, finding: &Finding) -> bool {
        self.covers_offset(&finding.codemod, finding.location.span.start)
    }

    pub fn covers_offset(&self, codemod: &str, at: usize) -> bool {
        self.last_before(codemod, at).any(|span| at <= span.end)
    }

    /// Whether `edit` changes what is covered. Adding something next to it does not.
    pub fn forbids(&self, codemod: &str, edit: &Edit) -> bool {
        let Span { start, end } = edit.span;
        self.last_before(codemod, end.saturating_sub(1))
            .any(|span| span == edit.file.whole() || span.start < end && start < span.end)
    }
}

fn scope(file: &File, comment: Span) -> Span {
    let source = &file.source;
    let code = match source.starts_line(comment.start) {
        true => next_code(source, comment.end),
        false => layout::skip_blanks(source, source.line_start(comment.start)),
    };
    let is_at_top = file.body().items.first().is_none_or(|first| comment.end <= first.span().start);
    if is_at_top
        && layout::leading_start(source, code) > comment.start
        && !source.on_one_line(Span::new(comment.start, code))
    {
        return source.whole();
    }
    let line = source.line(code);
    let edges = file.body().enclosing(code).map(|item| item.span());
    let mut edges = edges.filter(|item| {
        line.contains(Span::at(item.start)) || code < comment.start && line.contains(Span::at(item.end))
    });
    edges.next().map_or(line, |item| Span::new(item.start, item.end.max(line.end)))
}

fn next_code(source: &SourceFile, from: usize) -> usize {
    let mut tokens = lexer::tokens(source, Span::new(from, source.bytes.len())).map(|(token, _)| token);
    tokens.find(|token| !matches!(token.kind, Kind::Comment | Kind::Newline)).map_or(from, |token| token.span.start)
}

/// The edit that suppresses `finding` for good: a comment above it.
pub fn suppress(file: &File, finding: &Finding) -> Edit {
    let (source, start) = (&file.source, line_above(file, finding.location.span.start));
    Edit::insert(source, start, format!("{}# {DIRECTIVE} {}\n", source.indent_at(start), finding.codemod))
}
