//! GitHub's Markdown: a plan as a report, and untrusted text that stays text in one.

use bstr::ByteSlice;

use super::{Mode, Report, Verification, human, patch, printable, remarks, table, upgrades};
use crate::engine::Reported;
use crate::text::Problem;

/// The summary, the findings, the errors, what was not checked, and the diff.
pub fn document(report: Report, verifications: &[Verification]) -> String {
    let plan = report.plan;
    let summary = human::summary(report).lines().map(|line| format!("- {}\n", prose(line))).collect::<String>();
    let mut page = format!("## tfmod\n\n{summary}");
    let mut section = |title: &str, head: &str, body: String| {
        if !body.is_empty() {
            page += &format!("\n### {title}\n\n{head}{body}");
        }
    };
    if let [names, rows @ ..] = &table::rows(report)[..] {
        let row = |cells: &table::Row| format!("| {} |\n", cells.each_ref().map(|cell| text(cell)).join(" | "));
        section("By repository", &(row(names) + "|---|---|--:|--:|--:|--:|\n"), rows.iter().map(row).collect());
    }
    if let [names, rows @ ..] = &upgrades::cells(report)[..] {
        let row = |cells: &[String; 3]| format!("| {} |\n", cells.each_ref().map(|cell| prose(cell)).join(" | "));
        section("Upgrades", &(row(names) + "|---|---|---|\n"), rows.iter().map(row).collect());
    }
    let head = "| Place | Status | Codemod | Finding |\n|---|---|---|---|\n";
    section("Findings", head, plan.findings().map(|reported| finding_row(report, reported)).collect());
    section("Verification", "", verifications.iter().map(|checked| verification_item(report, checked)).collect());
    let error = |problem: &Problem| {
        let line = problem.line.map(|line| format!(":{line}")).unwrap_or_default();
        format!("- {}: {}\n", code(&(report.portable(&problem.path) + &line)), prose(&problem.message))
    };
    section("Errors", "", plan.problems.iter().map(error).collect());
    section("Not checked", "", plan.unchecked.iter().map(|line| format!("- {}\n", prose(line))).collect());
    let diff = Some(patch::for_reading(report)).filter(|diff| !diff.is_empty());
    section("Changes", "", diff.map(|diff| fenced("diff", &diff.to_str_lossy())).unwrap_or_default());
    page
}

fn finding_row(report: Report, reported: &Reported) -> String {
    let (finding, location) = (&reported.finding, report.location(reported));
    let place = code(&format!("{}:{}", report.portable(&location.file.path), location.line()));
    let done = match report.mode {
        Mode::Written if reported.is_fixed() => "fixed, ",
        Mode::DryRun if reported.is_fixed() => "would fix, ",
        _ if finding.waits => "waits, ",
        _ => "",
    };
    let details: String = remarks(finding).map(|(label, remark)| format!("<br>{label}: {}", prose(remark))).collect();
    let (codemod, subject, message) = (code(&finding.codemod), code(&finding.subject), prose(&finding.message));
    format!("| {place} | {done}{} | {codemod} | {subject}: {message}{details} |\n", finding.level().name())
}

fn verification_item(report: Report, verification: &Verification) -> String {
    let verdict = if verification.objections.is_empty() { "verified" } else { "not verified" };
    let notes: String = verification.notes.iter().map(|note| format!("  - {}\n", prose(note))).collect();
    format!("- {}: {verdict} by {}\n{notes}", code(&report.portable(&verification.root)), code(&verification.command))
}

/// A zero-width space. GitHub finds mentions, references and addresses after it has undone backslash escapes.
const BREAK: &str = "&#8203;";

/// `raw` on one line, as plain text: it makes no markup, link or mention, and ends no table cell.
pub(crate) fn text(raw: &str) -> String {
    let line = printable(raw.trim());
    let mut safe = String::with_capacity(line.len());
    for (at, c) in line.char_indices() {
        let (before, after) = (&line[..at], &line[at + c.len_utf8()..]);
        let follows =
            |word: &str| before.as_bytes()[at.saturating_sub(word.len())..].eq_ignore_ascii_case(word.as_bytes());
        let inside_word = before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric);
        match c {
            '&' => safe += "&amp;",
            '<' => safe += "&lt;",
            '>' => safe += "&gt;",
            '.' if follows("www") => safe.extend([BREAK, "."]),
            '_' if inside_word => safe.push(c),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' | '#' => safe.extend(['\\', c]),
            // These start a list or underline a heading.
            '-' | '+' | '=' if at == 0 => safe.extend(['\\', c]),
            '.' | ')' if before.bytes().all(|byte| byte.is_ascii_digit()) => safe.extend(['\\', c]),
            _ => safe.push(c),
        }
        let may_link = matches!(c, '@' | '#' | ':') || c == '-' && follows("gh");
        if may_link && after.starts_with(|next: char| !next.is_whitespace()) {
            safe += BREAK;
        }
    }
    safe
}

/// `raw` as inline code, in a table or out of one.
pub(crate) fn code(raw: &str) -> String {
    let line = printable(raw);
    // Between backticks, `|` needs a backslash in a table, and that backslash would show anywhere else.
    if line.contains('|') || line.trim().is_empty() {
        return format!("<code>{}</code>", text(raw));
    }
    let ticks = "`".repeat(longest_backtick_run(&line) + 1);
    let padding = if line.starts_with(['`', ' ']) || line.ends_with(['`', ' ']) { " " } else { "" };
    format!("{ticks}{padding}{line}{padding}{ticks}")
}

/// One of tfmod's messages: what it has between backticks is [`code`], and the rest is [`text`].
pub(crate) fn prose(message: &str) -> String {
    let parts: Vec<_> = message.split('`').collect();
    // Backticks that do not pair up, or that touch, came from the user's code.
    if parts.len() % 2 == 0 || message.contains("``") {
        return text(message);
    }
    let space = |present| if present { " " } else { "" };
    let rendered = parts.iter().enumerate().map(|(index, part)| match index % 2 {
        1 => code(part),
        _ if part.trim().is_empty() => space(!part.is_empty()).to_owned(),
        _ => [space(part.starts_with(' ')), &text(part), space(part.ends_with(' '))].concat(),
    });
    rendered.collect::<String>().trim().to_owned()
}

/// `raw` as a code block that nothing in it can close. It ends with a line end.
pub(crate) fn fenced(language: &str, raw: &str) -> String {
    let fence = "`".repeat((longest_backtick_run(raw) + 1).max(3));
    let lines: String = raw.lines().map(|line| printable(line) + "\n").collect();
    format!("{fence}{language}\n{lines}{fence}\n")
}

fn longest_backtick_run(text: &str) -> usize {
    text.split(|c| c != '`').map(str::len).max().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_makes_no_markup() {
        for (raw, safe) in [
            ("aws_instance.db: fine", "aws_instance.db: fine"),
            ("@org/team #12 GH-3", "@&#8203;org/team \\#&#8203;12 GH-&#8203;3"),
            ("<img src=x> &lt;", "&lt;img src=x&gt; &amp;lt;"),
            ("[a](https://b.test) www.c.test", "\\[a\\](https:&#8203;//b.test) www&#8203;.c.test"),
            ("a|b\n# c", "a\\|b\\\\n\\# c"),
            ("    - _a_ *b* `c`", "\\- \\_a\\_ \\*b\\* \\`c\\`"),
            ("12. é", "12\\. é"),
        ] {
            assert_eq!(text(raw), safe);
        }
    }

    #[test]
    fn code_cannot_be_closed_from_inside() {
        assert_eq!(code("tags[\"a\"]"), "`tags[\"a\"]`");
        assert_eq!(code("`a``\n"), "``` `a``\\n ```");
        assert_eq!(code("a|<b>"), "<code>a\\|&lt;b&gt;</code>");
        assert_eq!(fenced("diff", "+a\r\n```\n\x1b"), "````diff\n+a\n```\n\\u{1b}\n````\n");
    }

    #[test]
    fn prose_keeps_only_paired_backticks() {
        assert_eq!(prose("write `a[*]` or `b`, <i>"), "write `a[*]` or `b`, &lt;i&gt;");
        assert_eq!(prose("`a` `b"), "\\`a\\` \\`b");
    }
}
