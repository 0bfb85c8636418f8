//! Writes a replacement, with what a match captured in its holes.

use super::matching::{Capture, Match};
use super::parse::{Item, Pattern};
use super::spots::Spot;
use crate::rewrite::code::{Code, Place, spliced, unused_name};
use crate::rewrite::{body, layout};
use crate::syntax::{Expr, ExprKind, is_identifier};
use crate::text::{SourceFile, Span};

pub struct Filler<'a> {
    pub replacement: &'a Pattern,
    pub found: &'a Match<'a>,
    /// The file of what was captured.
    pub file: &'a SourceFile,
    /// Whether a string in a template becomes a part of it.
    pub merges: bool,
    /// The match is a list whose items have lines of their own.
    pub is_tall: bool,
}

/// A splice in the replacement, or why there can be none.
type Part = Result<(Span, String), String>;

/// Some items of a list that is being written.
struct Row {
    /// With the comments above it.
    code: String,
    /// What follows it on its line, after any comma.
    remark: String,
    had_comma: bool,
}

impl<'a> Filler<'a> {
    /// The error says why the captured code cannot go there.
    pub fn code(&self) -> Result<Code, String> {
        self.text(Spot::new(&self.replacement.expr, Place::Argument), &[]).map(Code::written)
    }

    fn text(&self, whole: Spot<'a>, bound: &[&'a str]) -> Result<String, String> {
        let (replacement, mut parts, mut done) = (self.replacement, Vec::<Part>::new(), 0);
        whole.walk(&replacement.file, bound, &mut |spot, bound| {
            let expr = spot.expr;
            let items = Item::all_in(expr);
            match &expr.kind {
                _ if expr.span.start < done => {}
                ExprKind::Name(name) if bound.contains(&&**name) => parts.push(Ok((expr.span, self.variable(name)))),
                ExprKind::Name(name) => parts.extend(self.name(spot, name, bound).transpose()),
                ExprKind::Traversal(_, steps) => parts.extend(steps.iter().filter_map(|step| {
                    let hole = replacement.text(replacement.name_hole(step)?);
                    Some(self.step(hole, bound).map(|text| (step.span, text)))
                })),
                _ if self.stays_tall(expr) || items.iter().any(|item| replacement.rest(*item).is_some()) => {
                    parts.push(self.list(expr, &items, bound).map(|text| (expr.span, text)));
                    done = expr.span.end;
                }
                _ => parts.extend(items.iter().filter_map(|item| self.key_hole(item.key?, bound))),
            }
        });
        // A directive's `for` is no value, so the walk does not meet it.
        let mut parts = parts.into_iter().collect::<Result<Vec<_>, _>>()?;
        whole.expr.walk(&mut |part| {
            for (span, name) in replacement.variables_of(part) {
                if !parts.iter().any(|(written, _)| written.contains(span)) {
                    parts.push((span, self.variable(name)));
                }
            }
        });
        parts.sort();
        Ok(spliced(&replacement.file, whole.expr.span, parts))
    }

    /// What a `for` variable of the replacement is called: as in the code if the pattern has it too, and otherwise by a
    /// name that hides nothing in a hole.
    fn variable(&self, name: &str) -> String {
        let values = self.found.fillings.iter().flat_map(|filling| filling.capture.values());
        let written = self.found.variables.iter().map(|(_, written)| *written);
        let taken: Vec<_> = values.flat_map(|value| value.roots()).chain(written).collect();
        match self.found.variables.iter().find(|(own, _)| *own == name) {
            Some((_, written)) => (*written).to_owned(),
            None => unused_name(name, |name| taken.contains(&name)),
        }
    }

    /// What `hole` holds, if each name in that means the same among the variables `bound`.
    fn capture(&self, hole: &str, bound: &[&str]) -> Result<&Capture<'a>, String> {
        let filling = self.found.filling(hole).ok_or_else(|| format!("nothing fills `{hole}`"))?;
        for root in filling.capture.values().into_iter().flat_map(|value| value.roots()) {
            let old = filling.variables.iter().rfind(|(_, written)| *written == root).map(|(own, _)| own);
            if old != bound.iter().rfind(|own| self.variable(own) == root) {
                return Err(format!("`{hole}` reads `{root}`, which a `for` would no longer give the same meaning"));
            }
        }
        Ok(&filling.capture)
    }

    fn value(&self, hole: &str, bound: &[&str]) -> Result<Code, String> {
        Ok(match self.capture(hole, bound)? {
            Capture::Value(value) => Code::copied(self.file, value.span()),
            name => Code::string(name.as_str().unwrap_or_default()),
        })
    }

    fn name(&self, spot: Spot, name: &str, bound: &[&str]) -> Result<Option<(Span, String)>, String> {
        let file = &self.replacement.file;
        let Some(hole) = self.replacement.hole(spot.expr) else {
            let is_hidden = bound.iter().any(|own| self.variable(own) == name);
            return if is_hidden { Err(format!("a `for` variable hides `{name}`")) } else { Ok(None) };
        };
        let code = self.value(hole, bound)?;
        // The steps after it are meant to stay inside its splat.
        if self.found.cuts_splat {
            return Ok(Some((spot.expr.span, code.text())));
        }
        let merged = self.merges.then(|| spot.merged(file, &code)).flatten();
        Ok(Some(merged.unwrap_or_else(|| spot.filled(file, spot.expr.span, &code))))
    }

    fn step(&self, hole: &str, bound: &[&str]) -> Result<String, String> {
        Ok(match self.capture(hole, bound)?.as_str().filter(|name| is_identifier(name)) {
            Some(name) => format!(".{name}"),
            None => format!("[{}]", self.value(hole, bound)?.at(Place::Element)),
        })
    }

    fn key_hole(&self, key: &Expr, bound: &[&str]) -> Option<Part> {
        let hole = self.replacement.hole(key)?;
        let text = match self.capture(hole, bound) {
            Ok(Capture::Name(name)) if *name != "for" => Ok((*name).to_owned()),
            _ => self.value(hole, bound).map(|code| code.at(Place::Key)),
        };
        Some(text.map(|text| (key.span, text)))
    }

    /// Whether `list` is the whole replacement, and takes over the layout of a tall match.
    fn stays_tall(&self, list: &Expr) -> bool {
        self.is_tall && list.span == self.replacement.expr.span && Item::all_in(list).len() > 1
    }

    /// A call, tuple or object. Items that had a line each keep it.
    fn list(&self, list: &'a Expr, items: &[Item<'a>], bound: &[&'a str]) -> Result<String, String> {
        let (replacement, file) = (self.replacement, self.file);
        let (open, close, mut ends_expanded) = match &list.kind {
            ExprKind::Call { name, expand_last, .. } => (format!("{name}("), ")", *expand_last),
            ExprKind::Tuple(_) => ("[".to_owned(), "]", false),
            _ => ("{".to_owned(), "}", false),
        };
        let mut is_tall =
            self.stays_tall(list) || items.iter().any(|item| replacement.file.starts_line(item.span().start));
        let mut rows = Vec::new();
        for (index, item) in items.iter().enumerate() {
            let Some(hole) = replacement.rest(*item) else {
                let code = self.item(*item, bound)?;
                let row = self.own_line(*item).filter(|_| is_tall).map(|span| self.row(span));
                rows.push(row.unwrap_or(Row { code, remark: String::new(), had_comma: false }));
                continue;
            };
            let Capture::Items { runs, is_expanded } = self.capture(hole, bound)? else { continue };
            if *is_expanded && (close != ")" || index + 1 < items.len()) {
                return Err(format!("`{hole}` ends in `...`, which only a last argument can"));
            }
            for span in runs.iter().map(|run| run[0].span().to(run[run.len() - 1].span())) {
                is_tall |= file.starts_line(span.start);
                rows.push(self.row(span));
            }
            ends_expanded |= is_expanded;
        }
        let expansion = if ends_expanded { "..." } else { "" };
        if !is_tall {
            let pad = if close == "}" && !rows.is_empty() { " " } else { "" };
            let rows: Vec<_> = rows.into_iter().map(|row| row.code).collect();
            return Ok(format!("{open}{pad}{}{expansion}{pad}{close}", rows.join(", ")));
        }
        let comma = if close != "}" || rows.iter().any(|row| row.had_comma) { "," } else { "" };
        let ends_in_comma = !ends_expanded && (close == "]" || rows.last().is_some_and(|row| row.had_comma));
        let (end, count) = (if ends_in_comma { "," } else { expansion }, rows.len());
        let lines = rows.into_iter().enumerate().map(|(index, Row { code, remark, .. })| {
            format!("{code}{}{remark}", if index + 1 < count { comma } else { end })
        });
        let (unit, lines) = (layout::indent_unit(file), lines.collect::<Vec<_>>().join("\n"));
        Ok(format!("{open}\n{unit}{}\n{close}", layout::reindent(&lines, "", unit)))
    }

    /// Where the code is that `item` stands for, if it is only a hole, and that code had lines of its own in a tall match.
    fn own_line(&self, item: Item) -> Option<Span> {
        let filling = self.found.filling(self.replacement.hole(item.value).filter(|_| item.key.is_none())?)?;
        let Capture::Value(value) = &filling.capture else { return None };
        Some(value.span()).filter(|span| self.is_tall && body::own_lines(self.file, *span).is_some())
    }

    fn item(&self, item: Item<'a>, bound: &[&'a str]) -> Result<String, String> {
        let value = self.text(Spot::new(item.value, Place::Element), bound)?;
        let Some(key) = item.key else { return Ok(value) };
        let (_, written) = self
            .key_hole(key, bound)
            .unwrap_or_else(|| Ok((key.span, self.text(Spot::new(key, Place::Key), bound)?)))?;
        Ok(format!("{written} = {value}"))
    }

    /// The captured items at `span`, with their comments if they have lines of their own.
    fn row(&self, span: Span) -> Row {
        let file = self.file;
        let is_tall = file.starts_line(span.start);
        let start =
            if is_tall { layout::skip_blanks(file, layout::leading_start(file, span.start)) } else { span.start };
        let code = layout::lift(file, Span::new(start, span.end)).replace("\r\n", "\n");
        let end = layout::trailing_end(file, span.end).filter(|_| is_tall);
        let after_comma = layout::skip_comma(file, span.end);
        let remark = end.map(|end| file.text(Span::new(after_comma, end)));
        // A heredoc's last line must end before anything follows it.
        let line_end = if layout::ends_in_heredoc(file, span) { "\n" } else { "" };
        Row {
            code: code + line_end,
            remark: remark.unwrap_or_default().trim_end().to_owned(),
            had_comma: after_comma > span.end,
        }
    }
}
