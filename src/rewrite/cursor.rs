//! A place in a block or in a value, from which to read and edit what is inside it in the layout that it has.

use std::sync::Arc;

use super::code::{Code, Place};
use super::{body, layout};
use crate::syntax::{Attribute, Block, Expr, ExprKind, Item, is_identifier, lexer, quote};
use crate::text::{Edit, Location, SourceFile, Span};

#[derive(Clone, Copy)]
pub enum Cursor<'a> {
    Block(&'a Block),
    /// Only a literal object or tuple can be entered.
    Value(&'a Arc<SourceFile>, &'a Expr),
}

impl<'a> Cursor<'a> {
    /// `None` if the value cannot be parsed.
    pub fn at_value(attribute: &'a Attribute) -> Option<Self> {
        Some(Self::Value(&attribute.file, attribute.expr().ok()?))
    }

    fn object(self) -> Option<Object<'a>> {
        let Self::Value(file, expr) = self else { return None };
        let ExprKind::Object(fields) = &expr.unwrapped().kind else { return None };
        Some(Object { file, braces: expr.unwrapped().span, fields })
    }

    /// Whether it is a block, or an object whose keys are all written out.
    pub fn has_names(self) -> bool {
        let is_plain = |object: Object| object.fields.iter().all(|(key, _)| key.unwrapped().as_str().is_some());
        matches!(self, Self::Block(_)) || self.object().is_some_and(is_plain)
    }

    /// The first argument or block called `name`, or that field of an object.
    pub fn get(self, name: &str) -> Option<Self> {
        match self {
            Self::Block(block) => match block.body.named(name).next()? {
                Item::Block(nested) => nested.content().map(Self::Block),
                Item::Attribute(attribute) => Self::at_value(attribute),
            },
            Self::Value(file, _) => self.object()?.field(name).map(|(_, value)| Self::Value(file, value)),
        }
    }

    /// The elements of a literal tuple, or else this one place.
    pub fn elements(self) -> Vec<Self> {
        match self {
            Self::Value(file, expr) if let ExprKind::Tuple(elements) = &expr.unwrapped().kind => {
                elements.iter().map(|element| Self::Value(file, element)).collect()
            }
            _ => vec![self],
        }
    }

    /// `None` for a block.
    pub fn code(self) -> Option<Code> {
        let Self::Value(file, expr) = self else { return None };
        Some(Code::copied(file, expr.span))
    }

    pub fn location(self) -> Location {
        match self {
            Self::Block(block) => block.header(),
            Self::Value(file, expr) => Location::new(file, expr.span),
        }
    }

    /// Where an object's key `name` is written.
    pub fn key_location(self, name: &str) -> Option<Location> {
        if let Self::Block(block) = self {
            return block.body.named(name).next().map(Item::name_location);
        }
        let object = self.object()?;
        Some(Location::new(object.file, object.field(name)?.0.span))
    }

    /// Gives the argument or field `name` this value, and appends it if it is absent. `None` if there is no place for it.
    pub fn set(self, name: &str, value: &Code) -> Option<Vec<Edit>> {
        if let Self::Block(block) = self {
            return Some(match block.body.attribute(name) {
                Some(old) => body::replace_value(block, old, &value.text()),
                None => body::add_attribute(block, &format!("{name} = {}", value.text())),
            });
        }
        let object = self.object()?;
        Some(match object.field(name) {
            Some((key, old)) => object.replace_value(key, old, value),
            None => object.append(name, value),
        })
    }

    /// An object of one field, with a line for that field if `unit` is given to indent it.
    pub fn new_object(name: &str, value: &Code, unit: Option<&str>) -> Code {
        let key = key(name, false);
        Code::written(match unit {
            Some(unit) => format!("{{\n{unit}{key} = {}\n}}", layout::reindent(&value.at_line_end(), "", unit)),
            None => format!("{{ {key} = {} }}", value.at(Place::Element)),
        })
    }

    /// Gives an object's field another key, which is quoted if the old one was.
    pub fn rename(self, name: &str, to: &str) -> Option<Edit> {
        let object = self.object()?;
        let (key, _) = object.field(name)?;
        Some(Edit::replace(object.file, key.span, object.key_like(Some(key), to)))
    }

    /// Removes an object's field. Comments inside and beside it go too; those above it stay.
    pub fn remove(self, name: &str) -> Option<Vec<Edit>> {
        let object = self.object()?;
        Some(vec![object.remove(object.position(name)?).discarding()])
    }
}

/// A first key of `for` would start a `for` expression.
pub fn key(name: &str, prefers_quotes: bool) -> String {
    if prefers_quotes || !is_identifier(name) || name == "for" { quote(name) } else { name.to_owned() }
}

#[derive(Clone, Copy)]
struct Object<'a> {
    file: &'a Arc<SourceFile>,
    braces: Span,
    fields: &'a [(Expr, Expr)],
}

impl<'a> Object<'a> {
    /// Of two equal keys, the last wins.
    fn position(self, name: &str) -> Option<usize> {
        self.fields.iter().rposition(|(key, _)| key.unwrapped().as_str() == Some(name))
    }

    fn field(self, name: &str) -> Option<&'a (Expr, Expr)> {
        self.position(name).map(|index| &self.fields[index])
    }

    fn span_of(self, index: usize) -> Span {
        self.fields[index].0.span.to(self.fields[index].1.span)
    }

    fn key_like(self, model: Option<&Expr>, name: &str) -> String {
        // A key that needs quotes says nothing of the style.
        let is_quoted = |key: &Expr| self.file.bytes[key.span.start] == b'"' && key.as_str().is_some_and(is_identifier);
        key(name, model.is_some_and(is_quoted))
    }

    /// `value` as it is written in place of `model`, or on a line like that of `model`.
    fn value_like(self, model: &Expr, value: &Code) -> String {
        let is_line_end = self.file.line(model.span.end).end == model.span.end;
        if is_line_end { value.at_line_end() } else { value.at(Place::Element) }
    }

    fn indented(self, code: &str, like: usize) -> String {
        layout::reindent(code, "", self.file.indent_at(like))
    }

    /// Comments inside the old value that the new one lacks move in front of the field.
    fn replace_value(self, key: &Expr, old: &Expr, value: &Code) -> Vec<Edit> {
        let (file, text) = (self.file, self.value_like(old, value));
        let comments = lexer::comments(file, old.span).map(|comment| file.text(comment));
        let lost = comments.filter(|comment| !text.contains(comment.lines().next().unwrap_or_default().trim_end()));
        let lost: String = lost.map(|comment| format!("{comment}\n{}", file.indent_at(key.span.start))).collect();
        let moved = (!lost.is_empty()).then(|| Edit::insert(file, key.span.start, lost));
        moved.into_iter().chain([Edit::replace(file, old.span, self.indented(&text, key.span.start))]).collect()
    }

    fn append(self, name: &str, value: &Code) -> Vec<Edit> {
        let (file, last) = (self.file, self.fields.last());
        let sign = match last.map(|(key, value)| file.text(Span::new(key.span.end, value.span.start))) {
            Some(gap) if gap.starts_with(':') => ": ",
            Some(gap) if gap.trim_start().starts_with(':') => " : ",
            _ => " = ",
        };
        let text = last.map_or_else(|| value.at(Place::Element), |(_, model)| self.value_like(model, value));
        let field = format!("{}{sign}{text}", self.key_like(last.map(|(key, _)| key), name));
        let Some((key, last)) = last else { return vec![self.first_field(&field)] };
        let (field, indent) = (self.indented(&field, key.span.start), file.indent_at(key.span.start));
        match layout::trailing_end(file, last.span.end).filter(|_| file.starts_line(key.span.start)) {
            Some(line_end) => {
                let comma = if layout::skip_comma(file, last.span.end) > last.span.end { "," } else { "" };
                vec![Edit::insert(file, line_end, format!("\n{indent}{field}{comma}"))]
            }
            // Nothing may follow a heredoc on its last line.
            None if file.slice(last.span).starts_with(b"<<") => {
                vec![Edit::insert(file, last.span.end, format!("\n{indent}{field}"))]
            }
            None => vec![Edit::insert(file, last.span.end, format!(", {field}"))],
        }
    }

    fn first_field(self, field: &str) -> Edit {
        let (file, close) = (self.file, self.braces.end - 1);
        if file.starts_line(close) {
            let indent = format!("{}{}", file.indent_at(close), layout::indent_unit(file));
            return Edit::insert(
                file,
                file.line_start(close),
                format!("{indent}{}\n", layout::reindent(field, "", &indent)),
            );
        }
        let blanks = Span::new(layout::skip_blanks_back(file, close), close);
        Edit::replace(file, blanks, format!(" {} ", self.indented(field, close)))
    }

    fn remove(self, index: usize) -> Edit {
        let (file, field) = (self.file, self.span_of(index));
        let lines = body::own_lines(file, field);
        let is_removed = |comment: Span| lines.unwrap_or(field).contains(comment);
        if self.fields.len() == 1 && lexer::comments(file, self.braces).all(is_removed) {
            return Edit::replace(file, self.braces, "{}");
        }
        let (before, end) = (layout::skip_blanks_back(file, field.start), layout::skip_comma(file, field.end));
        let is_after_comma = index > 0 && layout::skip_comma(file, self.span_of(index - 1).end) == before;
        let gap = match lines {
            Some(lines) => lines,
            None if end == field.end && is_after_comma => Span::new(self.span_of(index - 1).end, end),
            None if file.starts_line(field.start) => Span::new(field.start, layout::skip_blanks(file, end)),
            None => Span::new(before, end),
        };
        Edit::replace(file, gap, "")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::parse_expression;

    fn edited(code: &str, edit: impl Fn(Cursor) -> Option<Vec<Edit>>) -> String {
        let file = SourceFile::new("", code);
        let expr = parse_expression(&file, file.whole()).unwrap();
        let (after, _) = file.splice(&edit(Cursor::Value(&file, &expr)).unwrap());
        parse_expression(&after, after.whole()).unwrap();
        after.text(after.whole()).into_owned()
    }

    #[test]
    fn a_field_is_set_in_the_style_of_its_object() {
        let cases = [
            ("{}", "{ b = 2 }"),
            ("{ /* c */ }", "{ /* c */ b = 2 }"),
            ("{\n  # c\n}", "{\n  # c\n  b = 2\n}"),
            ("{ a = 1 }", "{ a = 1, b = 2 }"),
            ("{ a = 1, }", "{ a = 1, b = 2, }"),
            ("{ \"a\": 1 }", "{ \"a\": 1, \"b\": 2 }"),
            ("{ \"a/b\" : 1 }", "{ \"a/b\" : 1, b : 2 }"),
            ("{\n\ta = 1 # c\n}", "{\n\ta = 1 # c\n\tb = 2\n}"),
            ("{\r\n  a = 1,\r\n}", "{\r\n  a = 1,\r\n  b = 2,\r\n}"),
            ("{\n  a = <<A\nx\nA\n}", "{\n  a = <<A\nx\nA\n  b = 2\n}"),
            ("{ a = <<A\nx\nA\n}", "{ a = <<A\nx\nA\nb = 2\n}"),
            ("({ b = 0, \"b\" : 1 })", "({ b = 0, \"b\" : 2 })"),
            ("{\n  b = [ # c\n    1,\n  ]\n}", "{\n  # c\n  b = 2\n}"),
        ];
        for (before, after) in cases {
            assert_eq!(edited(before, |object| object.set("b", &Code::number(2))), after);
        }
    }

    #[test]
    fn a_field_is_removed_with_its_comma() {
        let cases = [
            ("{ b = 1 }", "{}"),
            ("{\n  b = 1 # c\n}", "{}"),
            ("{\n  # c\n  b = 1\n}", "{\n  # c\n}"),
            ("{ b = 1, a = 2 }", "{ a = 2 }"),
            ("{ a = 1, \"b\": 2 }", "{ a = 1 }"),
            ("{ a = 1, b = 2, c = 3 }", "{ a = 1, c = 3 }"),
            ("{\n  a = 1,\n  b = 2, # c\n}", "{\n  a = 1,\n}"),
            ("{\n  b = 1, a = 2\n}", "{\n  a = 2\n}"),
        ];
        for (before, after) in cases {
            assert_eq!(edited(before, |object| object.remove("b")), after);
        }
    }

    #[test]
    fn objects_are_reached_through_tuples() {
        let rename = |cursor: Cursor| cursor.get("a")?.elements().iter().map(|one| one.rename("b", "c")).collect();
        assert_eq!(edited("{ a = [{ b = 1 }, { \"b\" = 2 }] }", rename), "{ a = [{ c = 1 }, { \"c\" = 2 }] }");
    }
}
