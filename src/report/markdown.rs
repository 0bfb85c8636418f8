//! Untrusted text in GitHub's Markdown.

use super::printable;

/// A zero-width space. GitHub finds mentions, references and addresses after it has undone backslash escapes.
const BREAK: &str = "&#8203;";

/// `raw` on one line, as plain text: it makes no markup, link or mention, and ends no table cell.
pub fn text(raw: &str) -> String {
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
            '_' if inside_word => safe.push(c),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' | '#' => safe.extend(['\\', c]),
            // These start a list or underline a heading.
            '-' | '+' | '=' if at == 0 => safe.extend(['\\', c]),
            '.' | ')' if before.bytes().all(|byte| byte.is_ascii_digit()) => safe.extend(['\\', c]),
            _ => safe.push(c),
        }
        let may_link = matches!(c, '@' | '#' | ':') || c == '.' && follows("www") || c == '-' && follows("gh");
        if may_link && after.starts_with(|next: char| !next.is_whitespace()) {
            safe += BREAK;
        }
    }
    safe
}

/// `raw` as inline code, in a table or out of one.
pub fn code(raw: &str) -> String {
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
pub fn prose(message: &str) -> String {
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
pub fn fenced(language: &str, raw: &str) -> String {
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
            ("[a](https://b.test) www.c.test", "\\[a\\](https:&#8203;//b.test) www.&#8203;c.test"),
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
