//! Keeps indentation, `=` signs and trailing comments as `terraform fmt` has them, where they were so before.

use std::cell::LazyCell;
use std::sync::Arc;

use unicode_segmentation::UnicodeSegmentation;

use super::layout::skip_blanks_back;
use crate::syntax::lexer::{self, Bracket, Kind};
use crate::text::{Edit, Shifts, SourceFile, Span};

/// A line as `terraform fmt` counts them: a heredoc or a `/* */` comment is inside one.
#[derive(Default)]
struct Line {
    start: usize,
    /// The first `=`, unless its value goes on past this line.
    equals: Option<usize>,
    /// The first `=` if its value does go on. It lines up with nothing.
    open_equals: Option<usize>,
    /// A `#` or `//` comment after code.
    comment: Option<usize>,
    /// Its first token, unless it is blank.
    first: Option<usize>,
    /// How many more brackets it opens than it closes.
    opened: isize,
}

fn lines(file: &SourceFile) -> Vec<Line> {
    let mut lines = Vec::new();
    let mut line = Line { start: file.line(0).start, ..Line::default() };
    let (mut has_code, mut opened_since_equals) = (false, 0);
    for (token, _) in lexer::tokens(file, file.whole()) {
        match token.kind {
            Kind::Newline => {
                line.open_equals = line.equals.take_if(|_| opened_since_equals != 0);
                lines.push(std::mem::replace(&mut line, Line { start: token.span.end, ..Line::default() }));
                has_code = false;
                continue;
            }
            Kind::Equals if has_code && line.equals.is_none() => {
                (line.equals, opened_since_equals) = (Some(token.span.start), 0)
            }
            Kind::Comment if has_code && !file.slice(token.span).starts_with(b"/*") => {
                line.comment = Some(token.span.start)
            }
            Kind::Open(Bracket::Quote | Bracket::Heredoc) | Kind::Close(Bracket::Quote | Bracket::Heredoc) => {}
            Kind::Open(_) => (opened_since_equals, line.opened) = (opened_since_equals + 1, line.opened + 1),
            Kind::Close(_) => (opened_since_equals, line.opened) = (opened_since_equals - 1, line.opened - 1),
            _ => {}
        }
        line.first.get_or_insert(token.span.start);
        has_code = true;
    }
    line.open_equals = line.equals.take_if(|_| opened_since_equals != 0);
    lines.push(line);
    lines
}

/// One line of a group: the blanks before its cell, and how many there should be.
struct Cell {
    gap: Span,
    wanted: usize,
}

type Column = fn(&Line) -> Option<usize>;

/// The cells that are not where they should be, with the others of their groups.
type Rule = fn(&SourceFile, &[Line]) -> Vec<Vec<Cell>>;

/// In the order that `terraform fmt` applies them.
const RULES: [Rule; 4] = [
    misindented,
    loose_equals,
    |file, lines| ragged_groups(file, lines, |line| line.equals),
    |file, lines| ragged_groups(file, lines, |line| line.comment),
];

/// The whole file is one group, so that one with a style of its own keeps that.
fn misindented(file: &SourceFile, lines: &[Line]) -> Vec<Vec<Cell>> {
    // The line that opened each open bracket. Those of one line make one level.
    let (mut open, mut cells) = (Vec::new(), Vec::new());
    for line in lines {
        let Some(first) = line.first else { continue };
        open.truncate(open.len().saturating_add_signed(line.opened.min(0)));
        let (gap, wanted) = (Span::new(skip_blanks_back(file, first), first), 2 * open.chunk_by(usize::eq).count());
        cells.push(Cell { gap, wanted });
        open.extend((0..line.opened).map(|_| first));
    }
    let is_right = |cell: &Cell| cell.gap.len() == cell.wanted && !file.slice(cell.gap).contains(&b'\t');
    if cells.iter().all(is_right) { Vec::new() } else { vec![cells] }
}

fn loose_equals(file: &SourceFile, lines: &[Line]) -> Vec<Vec<Cell>> {
    let gaps = lines.iter().filter_map(|line| line.open_equals).map(|at| Span::new(skip_blanks_back(file, at), at));
    gaps.filter(|gap| gap.len() > 1).map(|gap| vec![Cell { gap, wanted: 1 }]).collect()
}

/// The groups of neighbouring lines that have a cell in `column` and are not lined up.
fn ragged_groups(file: &SourceFile, lines: &[Line], column: Column) -> Vec<Vec<Cell>> {
    let width = |span| match file.slice(span).is_ascii() {
        true => span.len(),
        false => file.text(span).graphemes(true).count(),
    };
    let cells = |group: &[Line]| {
        let gaps = group
            .iter()
            .filter_map(|line| column(line).map(|at| (line.start, Span::new(skip_blanks_back(file, at), at))));
        let measured: Vec<_> = gaps.map(|(start, gap)| (gap, width(Span::new(start, gap.start)))).collect();
        let widest = measured.iter().map(|(_, width)| *width).max().unwrap_or(0);
        measured.into_iter().map(|(gap, width)| Cell { gap, wanted: widest - width + 1 }).collect::<Vec<_>>()
    };
    let groups = lines.split(|line| column(line).is_none()).map(cells);
    groups.filter(|group| group.iter().any(|cell| cell.gap.len() != cell.wanted)).collect()
}

/// The blanks that several removals on one line leave at its end, or the line itself if they are all that is left.
fn leftover_blanks(file: &Arc<SourceFile>, step: &Shifts) -> Vec<Edit> {
    let at_line_end = step.cuts().filter(|&cut| cut == file.line(cut).end);
    let leftover = |cut| {
        Span::new(skip_blanks_back(file, cut), if file.starts_line(cut) { file.next_line_start(cut) } else { cut })
    };
    let mut spans: Vec<_> = at_line_end.filter(|&cut| skip_blanks_back(file, cut) < cut).map(leftover).collect();
    spans.dedup();
    spans.into_iter().map(|span| Edit::replace(file, span, "")).collect()
}

/// Realigns the groups that an edit disturbed. `shifts` lead from `before` to `after`, and gain this step's own.
pub fn realign(before: &SourceFile, mut after: Arc<SourceFile>, shifts: &mut Vec<Shifts>) -> Arc<SourceFile> {
    let first_shift = shifts.len() - 1;
    let leftovers = leftover_blanks(&after, &shifts[first_shift]);
    if !leftovers.is_empty() {
        let (trimmed, step) = after.splice(&leftovers);
        shifts.push(step);
        after = trimmed;
    }
    let (old_lines, mut new_lines) = (LazyCell::new(|| lines(before)), lines(&after));
    for rule in RULES {
        let were_ragged = LazyCell::new(|| {
            let cells = rule(before, &old_lines).into_iter().flatten();
            Vec::from_iter(cells.map(|cell| before.line_number(cell.gap.end)))
        });
        let was_ragged = |cell: &Cell| {
            let origin = shifts[first_shift..].iter().rev().try_fold(cell.gap.end, |offset, step| step.origin(offset));
            origin.is_ok_and(|offset| were_ragged.binary_search(&before.line_number(offset)).is_ok())
        };
        let disturbed = rule(&after, &new_lines).into_iter().filter(|group| !group.iter().any(was_ragged));
        let cells = disturbed.flatten().filter(|cell| cell.gap.len() != cell.wanted);
        let edits: Vec<_> = cells.map(|cell| Edit::replace(&after, cell.gap, " ".repeat(cell.wanted))).collect();
        if !edits.is_empty() {
            let (aligned, step) = after.splice(&edits);
            shifts.push(step);
            new_lines = lines(&aligned);
            after = aligned;
        }
    }
    after
}

/// New `code`, with every group lined up.
pub fn aligned(code: &str) -> String {
    let nothing = SourceFile::absent("");
    let (after, shifts) = nothing.splice(&[Edit::insert(&nothing, 0, code)]);
    let after = realign(&nothing, after, &mut vec![shifts]);
    after.text(after.whole()).into_owned()
}

/// The lines at `span` after `edits`, which are inside them, with no indentation and with their groups realigned.
pub fn lifted(file: &SourceFile, span: Span, edits: Vec<Edit>) -> String {
    let before = SourceFile::new("", file.slice(span));
    let shifted =
        |edit: Edit| Edit { span: Span::new(edit.span.start - span.start, edit.span.end - span.start), ..edit };
    let mut edits: Vec<_> = edits.into_iter().map(shifted).collect();
    edits.sort_by_key(|edit| edit.span);
    edits.dedup_by(|one, other| one.is_same_as(other));
    let (after, shifts) = before.splice(&edits);
    let after = realign(&before, after, &mut vec![shifts]);
    let text = Span::new(super::layout::skip_blanks(&after, 0), after.bytes.trim_ascii_end().len());
    super::layout::lift(&after, text).replace("\r\n", "\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn replaced(text: &str, old: &str, new: &str) -> String {
        let file = SourceFile::new("a.tf", text);
        let start = text.find(old).unwrap();
        let (after, shifts) = file.splice(&[Edit::replace(&file, Span::new(start, start + old.len()), new)]);
        String::from_utf8(realign(&file, after, &mut vec![shifts]).bytes.clone()).unwrap()
    }

    #[test]
    fn an_aligned_group_stays_aligned() {
        assert_eq!(replaced("a   = 1 # x\nbbb = 2 # y\n", "bbb", "é"), "a = 1 # x\né = 2 # y\n");
        assert_eq!(replaced("a   = 1\nbbb = [2]\n", "[2]", "[\n  2,\n]"), "a = 1\nbbb = [\n  2,\n]\n");
    }

    #[test]
    fn a_value_of_several_lines_lines_up_with_nothing() {
        assert_eq!(replaced("a   = 1\nbbb = 2\n", "1", "{\n  c = 1\n}"), "a = {\n  c = 1\n}\nbbb = 2\n");
    }

    #[test]
    fn a_line_that_closes_and_opens_stays_inside() {
        let twice = "f([\n  1,\n]) ? g([for a in [\n  1,\n] : a]) : 2";
        assert_eq!(replaced("a = 0\n", "0", twice), "a = f([\n  1,\n  ]) ? g([for a in [\n    1,\n] : a]) : 2\n");
        let own_style = "b {\n    c = 1\n}\na = 0\n";
        assert_eq!(replaced(own_style, "0", twice), own_style.replace('0', twice));
    }

    #[test]
    fn a_ragged_group_is_left_as_it_was() {
        assert_eq!(replaced("a = 1\nbbb = 2\n\nc  =  3\n", "2", "4"), "a = 1\nbbb = 4\n\nc  =  3\n");
    }
}
