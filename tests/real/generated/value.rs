//! Expressions that are valid by construction: each knows its shape, and grows by one step that suits it.

use std::sync::LazyLock;

use regex::Regex;

use super::dice::{Dice, Feature};

/// An object may have more attributes than its shape lists. No collection is empty.
#[derive(Clone, PartialEq)]
pub enum Shape {
    Text,
    Object(Vec<(String, Shape)>),
    List(Box<Shape>, usize),
    Map(Box<Shape>, Vec<String>),
}

#[derive(Clone)]
pub struct Value {
    pub code: String,
    pub shape: Shape,
}

/// What `try` and `lookup` give for a string that is not there. No tree ever needs it.
pub const FALLBACK: &str = "fallback";

/// A `for` expression's body reads only its own variable, which may therefore hide any name.
const VARIABLES: [&str; 8] = ["item", "item", "v", "app", "local", "var", "module", "null_resource"];

impl Shape {
    pub fn list(self, length: usize) -> Self {
        Self::List(self.into(), length)
    }

    pub fn map(self, keys: &[String]) -> Self {
        Self::Map(self.into(), keys.to_vec())
    }

    pub fn of(&self, code: impl Into<String>) -> Value {
        Value { code: code.into(), shape: self.clone() }
    }

    pub fn constraint(&self) -> String {
        match self {
            Self::Text => "string".to_owned(),
            Self::Object(fields) => {
                format!("object({})", object(fields.iter().map(|(name, shape)| (name, shape.constraint()))))
            }
            Self::List(element, _) => format!("list({})", element.constraint()),
            Self::Map(element, _) => format!("map({})", element.constraint()),
        }
    }

    /// A value of this shape, written out around the strings that `text` gives.
    pub fn written_out(&self, text: &mut dyn FnMut() -> String) -> String {
        match self {
            Self::Text => text(),
            Self::Object(fields) => object(fields.iter().map(|(name, shape)| (name, shape.written_out(text)))),
            Self::List(element, length) => tuple((0..*length).map(|_| element.written_out(text))),
            Self::Map(element, keys) => object(keys.iter().map(|key| (key, element.written_out(text)))),
        }
    }
}

pub fn object<'a>(fields: impl Iterator<Item = (&'a String, String)>) -> String {
    format!("{{ {} }}", fields.map(|(name, code)| format!("{name} = {code}")).collect::<Vec<_>>().join(", "))
}

pub fn tuple(elements: impl Iterator<Item = String>) -> String {
    format!("[{}]", elements.collect::<Vec<_>>().join(", "))
}

pub fn quoted(names: &[String]) -> String {
    tuple(names.iter().map(|name| format!("\"{name}\"")))
}

/// A string that refers to nothing in the module.
pub fn constant(dice: &Dice) -> String {
    const PATHS: [&str; 7] = [
        "path.module",
        "path.root",
        "basename(path.cwd)",
        "abspath(path.module)",
        r#"format("%s/run.sh", path.module)"#,
        r#""${path.module}/files""#,
        "terraform.workspace",
    ];
    const PLAIN: [&str; 8] = [
        r#""plain""#,
        r#""007""#,
        r#""null_resource.app.triggers""#,
        r#""$${var.app} é \"local.db\"""#,
        r#""n${12345678901234567890}""#,
        r#"upper("x")"#,
        r#"format("%03d", 7)"#,
        "tostring(1 / 3)",
    ];
    if dice.uses(Feature::Paths, 50) { dice.pick(&PATHS) } else { dice.pick(&PLAIN) }.to_owned()
}

impl Value {
    /// This value after up to `most` steps.
    pub fn derived(self, dice: &Dice, most: usize) -> Self {
        (0..dice.below(most + 1)).fold(self, |value, _| value.step(dice))
    }

    /// A string that depends on this value.
    pub fn text(mut self, dice: &Dice) -> String {
        while self.shape != Shape::Text {
            self = if dice.chance(65) { self.part(dice) } else { self.step(dice) };
        }
        self.code
    }

    /// The code in a form that an index or attribute can follow. A splat would take them into itself.
    fn operand(&self) -> String {
        let last_step = self.code.rsplit('*').next().unwrap_or_default();
        let ends_in_splat = self.code.contains('*') && !last_step.ends_with([')', '}']);
        // Terraform would take the index in `module.a["b"]` for a key, and then want an attribute.
        let picks_an_output = self.code.starts_with("module.")
            && self.code.matches(['.', '[']).count() == 2
            && self.code.ends_with(']')
            && !matches!(self.shape, Shape::Object(_));
        if ends_in_splat || picks_an_output { format!("({})", self.code) } else { self.code.clone() }
    }

    /// After the address of a resource or an instance, Terraform takes a key only in brackets, and an attribute only
    /// after a dot.
    fn is_address(&self) -> bool {
        const OBJECT: &str = r"(resource\.)?(null_resource|terraform_data)\.[^.\[]+";
        const KEY: &str = r"(\[[^\]]+\]|\.\d)";
        static ADDRESS: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(&format!(r"^(self|{OBJECT}{KEY}?|module\.[^.\[]+{KEY})$")).unwrap());
        ADDRESS.is_match(&self.code) || self.code.starts_with("module.") && matches!(self.shape, Shape::Map(..))
    }

    fn step(&self, dice: &Dice) -> Self {
        let (code, shape) = (&self.code, &self.shape);
        match (dice.below(12), shape) {
            (0, _) => shape.clone().list(1).of(format!("[{code}]")),
            (1, _) => {
                let name = dice.names(1).remove(0);
                Shape::Object(vec![(name.clone(), shape.clone())]).of(format!("{{ {name} = {code} }}"))
            }
            (2, _) => shape.of(dice.pick(&[format!("try({code}, null)"), format!("(true ? {code} : null)")])),
            (3, _) if dice.has(Feature::Legacy) => shape.of(format!("\"${{{code}}}\"")),
            (4 | 5, Shape::Object(_) | Shape::List(..) | Shape::Map(..)) if dice.has(Feature::Escapes) => {
                self.escape(dice)
            }
            (_, Shape::Text) => shape.of(dice.pick(&[
                format!("\"a-${{{code}}}\""),
                format!("upper({code})"),
                format!("format(\"%s!\", {code})"),
                format!("\"%{{if {code} != \"\"}}set%{{else}}empty%{{endif}}\""),
            ])),
            (6, Shape::Object(_)) => shape.clone().list(1).of(format!("{}[*]", self.operand())),
            (7, Shape::Object(_)) => shape.of(format!("merge({code}, {{ extra = \"x\" }})")),
            (_, Shape::Object(_)) => self.part(dice),
            (_, Shape::List(element, length)) => self.of_list(dice, element, *length),
            (_, Shape::Map(element, keys)) => self.of_map(dice, element, keys),
        }
    }

    /// One attribute or element.
    fn part(&self, dice: &Dice) -> Self {
        let (code, operand) = (&self.code, self.operand());
        let (name, shape) = match &self.shape {
            Shape::Text => return self.clone(),
            Shape::Object(fields) => dice.pick(fields),
            Shape::Map(element, keys) => (dice.pick(keys), (**element).clone()),
            Shape::List(element, length) => {
                let index = dice.below(*length);
                // `a.0.1` would be read as a fraction.
                let can_follow = !operand.ends_with(|last: char| last.is_ascii_digit());
                return element.of(match dice.below(6) {
                    0 => format!("element({code}, {index})"),
                    1 if *length == 1 => format!("one({code})"),
                    2 | 3 if can_follow && dice.has(Feature::Legacy) => format!("{operand}.{index}"),
                    _ => format!("{operand}[{index}]"),
                });
            }
        };
        // With a fallback, a reference that was left behind is no error, and only the plan shows it.
        let fallback = if shape == Shape::Text { format!("\"{FALLBACK}\"") } else { "null".to_owned() };
        let access = match (&self.shape, self.is_address()) {
            (Shape::Map(..), true) => format!("{operand}[\"{name}\"]"),
            (_, false) if dice.chance(20) => {
                // In `module.a["b"].c`, OpenTofu waits for the output `c`, and not for `b`.
                let is_call = code.strip_prefix("module.").is_some_and(|name| !name.contains(['.', '[']));
                let is_misread = is_call && matches!(shape, Shape::Object(_));
                if is_misread { format!("({operand})[\"{name}\"]") } else { format!("{operand}[\"{name}\"]") }
            }
            _ => format!("{operand}.{name}"),
        };
        shape.of(match dice.below(10) {
            2 => format!("try({access}, {fallback})"),
            3 => format!("lookup({code}, \"{name}\", {fallback})"),
            4 if dice.has(Feature::Legacy) => format!("lookup({code}, \"{name}\")"),
            5 if dice.has(Feature::Escapes) => format!("{operand}[lower(\"{}\")]", name.to_uppercase()),
            _ => access,
        })
    }

    fn escape(&self, dice: &Dice) -> Self {
        let code = &self.code;
        let Shape::Object(fields) = &self.shape else { return Shape::Text.of(format!("jsonencode({code})")) };
        match dice.below(5) {
            0 => Shape::Text.of(format!("jsonencode({code})")),
            1 => Shape::Text.of(format!("join(\",\", keys({code}))")),
            2 => Shape::Text.of(format!("jsonencode(values({code}))")),
            3 => Shape::Text.of(format!("tostring(can({}.{}))", self.operand(), dice.pick(fields).0)),
            _ => self.shape.of(format!("{{ for k, v in {code} : k => v }}")),
        }
    }

    fn of_list(&self, dice: &Dice, element: &Shape, length: usize) -> Self {
        let (code, variable) = (&self.code, dice.pick(&VARIABLES));
        let keys: Vec<_> = (0..length).map(|index| format!("k{index}")).collect();
        let body = || element.of(variable).derived(dice, 2);
        match (dice.below(10), element) {
            (0..3, Shape::Object(fields)) => {
                let (name, shape) = dice.pick(fields);
                let splat = if dice.uses(Feature::Legacy, 50) { ".*" } else { "[*]" };
                shape.list(length).of(format!("{}{splat}.{name}", self.operand()))
            }
            (0..3, Shape::Text) => Shape::Text.of(format!("join(\",\", {code})")),
            (3, Shape::Text | Shape::Object(_)) => self.shape.of(format!("flatten([{code}])")),
            (4, _) => self.shape.of(dice.pick(&[format!("concat({code}, [])"), format!("reverse({code})")])),
            (5, _) => element.clone().map(&keys).of(format!("zipmap({}, {code})", quoted(&keys))),
            (6, _) => {
                let body = body();
                body.shape.map(&keys).of(format!("{{ for i, {variable} in {code} : \"k${{i}}\" => {} }}", body.code))
            }
            (7, _) => Shape::Text
                .of(format!("\"%{{for {variable} in {code}}}${{{}}};%{{endfor}}\"", element.of(variable).text(dice))),
            _ => {
                let body = body();
                body.shape.list(length).of(format!("[for {variable} in {code} : {}]", body.code))
            }
        }
    }

    fn of_map(&self, dice: &Dice, element: &Shape, keys: &[String]) -> Self {
        let (code, variable) = (&self.code, dice.pick(&VARIABLES));
        let body = element.of(variable).derived(dice, 2);
        match dice.below(6) {
            0 | 1 => element.clone().list(keys.len()).of(format!("values({code})")),
            2 => self.shape.of(format!("merge({code}, {{}})")),
            3 => Shape::Text.list(keys.len()).of(format!("keys({code})")),
            4 => body.shape.list(keys.len()).of(format!("[for {variable} in {code} : {}]", body.code)),
            _ => body.shape.map(keys).of(format!("{{ for k, {variable} in {code} : k => {} }}", body.code)),
        }
    }
}
