//! Literals that 0.11 read differently: `$$`, `%{`, the indentation of `<<-`, and numbers that start with 0.

use bstr::ByteSlice;

use super::site::Site;
use crate::codemod::legacy_syntax::notes::Rule;
use crate::syntax::lexer::{self, Bracket, Kind, Token};
use crate::text::{Edit, Span};

static DOLLARS: Rule = Rule {
    message: "0.11 read these dollar signs differently",
    today: "only the `$$` of `$${` stands for one, and in a default too",
    instruction: "write the signs that 0.11 gave",
};
static PERCENTS: Rule = Rule {
    message: "0.11 kept every percent sign before a brace",
    today: "`%%{` stands for `%{`",
    instruction: "part the brace from the signs",
};
static INDENT: Rule = Rule {
    message: "0.11 unindented a heredoc by its closing marker",
    today: "the least indented line decides",
    instruction: "write the text that 0.11 gave, after a plain `<<`",
};
static OCTAL: Rule =
    Rule { message: "0.11 read this number as octal", today: "it is decimal", instruction: "write it in decimal" };

/// A dollar sign that both versions read as one, whatever is next to it.
const DOLLAR: &str = "${\"$\"}";

pub fn check(site: &mut Site, value: Span) {
    let code = site.file.slice(value);
    if !code.contains_str("$$") && !code.contains_str("%{") && !code.contains_str("<<-") {
        return;
    }
    let (mut open, mut read_to): (Vec<Token>, _) = (Vec::new(), value.start);
    let mut directive = None;
    for (token, _) in lexer::tokens(site.file, value) {
        if open.last().is_some_and(|opener| matches!(opener.kind, Kind::Open(Bracket::Quote | Bracket::Heredoc))) {
            let text = Span::new(read_to, token.span.start);
            dollars(site, text);
            percents(site, text);
        }
        if site.file.slice(token.span).starts_with(b"%{") {
            directive.get_or_insert(token.span);
        }
        match token.kind {
            Kind::Open(_) => open.push(token),
            Kind::Close(bracket) => match open.pop() {
                Some(opener) if bracket == Bracket::Heredoc => indent(site, opener.span, token.span),
                _ => {}
            },
            _ => {}
        }
        read_to = token.span.end;
    }
    // In a module that a later version can load, it was written as a directive.
    if let Some(opener) = directive.filter(|_| site.dialect.is_proved()) {
        let advice = "to keep it as text, as for a `template_file`, write each `%{` as `%${\"{\"}`";
        site.manual(opener, "0.11 read this directive as text", advice);
    }
}

pub fn octal(site: &mut Site, number: Span) {
    let digits = site.file.text(number);
    if let Some(value @ 8..) = digits.strip_prefix('0').and_then(|digits| u64::from_str_radix(digits, 8).ok()) {
        site.restore(&OCTAL, number, site.replace(number, value.to_string()), None);
    }
}

/// 0.11 read every `$$` as one sign, but took a variable's default as it was. What is written here is not found again.
fn dollars(site: &mut Site, text: Span) {
    let bytes = &site.file.bytes;
    let mut at = text.start;
    while let Some(start) = bytes[at..text.end].find("$$").map(|offset| at + offset) {
        let signs = bytes[start..text.end].iter().take_while(|byte| **byte == b'$').count();
        at = start + signs;
        let written = match (site.block.kind() == "variable", bytes[at] == b'{', signs) {
            (true, true, _) => DOLLAR.repeat(signs),
            (true, false, _) | (false, true, 2) => continue,
            (false, true, _) if signs % 2 == 1 => DOLLAR.repeat(signs / 2) + "$",
            (false, true, _) => DOLLAR.repeat(signs / 2 - 1) + "$$",
            (false, false, 2) => "$".to_owned(),
            (false, false, _) => DOLLAR.repeat(signs.div_ceil(2)),
        };
        let span = Span::new(start, at);
        site.restore(&DOLLARS, span, site.replace(span, written), None);
    }
}

/// One more sign would do, but would be found again.
fn percents(site: &mut Site, text: Span) {
    let file = site.file;
    for start in file.slice(text).find_iter("%%{").map(|offset| text.start + offset) {
        let edits = site.replace(Span::new(start + 2, start + 3), "${\"{\"}");
        site.restore(&PERCENTS, Span::new(start, start + 3), edits, None);
    }
}

/// 0.11 took the marker's indentation off every line, or nothing if one line lacked it, even an empty one.
fn indent(site: &mut Site, opener: Span, closer: Span) {
    let file = site.file;
    if !file.slice(opener).starts_with(b"<<-") {
        return;
    }
    let blanks = |line: &[u8]| line.iter().take_while(|byte| b" \t".contains(byte)).count();
    let margin = &file.slice(closer)[..blanks(file.slice(closer))];
    let lines: Vec<_> = file.bytes[opener.end..closer.start].lines_with_terminator().collect();
    let old = if lines.iter().all(|line| line.starts_with(margin)) { margin.len() } else { 0 };
    let (empty, filled): (Vec<&[u8]>, Vec<&[u8]>) = lines.iter().partition(|line| line.trim_ascii().is_empty());
    // Today a line of blanks is left as it is.
    if filled.iter().map(|line| blanks(line)).min().is_none_or(|new| new == old) && (old == 0 || empty.is_empty()) {
        return;
    }
    let mut edits = site.replace(Span::new(opener.start + 2, opener.start + 3), "");
    let mut start = opener.end;
    for line in lines.iter().filter(|_| old > 0) {
        edits.push(Edit::replace(file, Span::new(start, start + old), ""));
        start += line.len();
    }
    site.restore(
        &INDENT,
        Span::new(opener.start, opener.start + file.slice(opener).trim_ascii_end().len()),
        edits,
        None,
    );
}
