//! Blocks, and how they are written in native syntax and in JSON.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::{Map, Value as Json, json};

use super::value::{FALLBACK, object, tuple};

/// The state comes from the code as it was applied, and tfmod runs on the code as it is now.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Era {
    Applied,
    Now,
}

/// Code that differs between the eras, until [`Era::choose`] settles it.
pub fn edited(applied: &str, now: &str) -> String {
    format!("«{applied}¦{now}»")
}

impl Era {
    pub fn choose(self, code: &str) -> String {
        static EDITED: LazyLock<Regex> = LazyLock::new(|| Regex::new("«(.*?)¦(.*?)»").unwrap());
        EDITED.replace_all(code, if self == Self::Applied { "$1" } else { "$2" }).into_owned()
    }
}

#[derive(Clone)]
pub enum Argument {
    Expression(String),
    /// Terraform reads it without evaluating it, as it does a type or an address.
    Bare(String),
    BareList(Vec<String>),
    Literal(Json),
    Object(Vec<(String, Argument)>),
}

impl Argument {
    fn native(&self) -> String {
        match self {
            Self::Expression(code) | Self::Bare(code) => code.trim_end().to_owned(),
            Self::BareList(entries) => tuple(entries.iter().cloned()),
            Self::Literal(value) => value.to_string(),
            Self::Object(fields) => object(fields.iter().map(|(name, field)| (name, field.native()))),
        }
    }

    fn json(&self) -> Json {
        let bare = |code: &String| serde_json::from_str(code).ok().filter(Json::is_string).unwrap_or(json!(code));
        match self {
            Self::Expression(code) => json!(format!("${{{code}}}")),
            Self::Bare(code) => bare(code),
            Self::BareList(entries) => entries.iter().map(bare).collect(),
            Self::Literal(value) => value.clone(),
            Self::Object(fields) => fields.iter().map(|(name, field)| (name, field.json())).collect(),
        }
    }
}

#[derive(Clone, Default)]
pub struct Block {
    pub kind: &'static str,
    pub labels: Vec<String>,
    pub arguments: Vec<(String, Argument)>,
    pub blocks: Vec<Block>,
    /// It was added after the code was applied.
    pub is_recent: bool,
}

impl Block {
    pub fn new(kind: &'static str, labels: &[&str]) -> Self {
        Self { kind, labels: labels.iter().map(|&label| label.to_owned()).collect(), ..Self::default() }
    }

    /// A block such as `precondition`, which holds as long as what `text` reads is there.
    pub fn condition(kind: &'static str, text: &str) -> Self {
        Self::new(kind, &[])
            .with("condition", format!("{text} != \"{FALLBACK}\""))
            .literal("error_message", "It is gone.")
    }

    pub fn argument(mut self, name: &str, argument: Argument) -> Self {
        self.arguments.push((name.to_owned(), argument));
        self
    }

    pub fn with(self, name: &str, expression: impl Into<String>) -> Self {
        self.argument(name, Argument::Expression(expression.into()))
    }

    pub fn bare(self, name: &str, code: impl Into<String>) -> Self {
        self.argument(name, Argument::Bare(code.into()))
    }

    pub fn literal(self, name: &str, value: impl Into<Json>) -> Self {
        self.argument(name, Argument::Literal(value.into()))
    }

    pub fn holding(mut self, block: Self) -> Self {
        self.blocks.push(block);
        self
    }

    fn native(&self, indent: &str) -> String {
        let labels: String = self.labels.iter().map(|label| format!(" \"{label}\"")).collect();
        format!("{indent}{}{labels} {{\n{}{indent}}}\n", self.kind, self.native_body(&format!("{indent}  ")))
    }

    pub fn native_body(&self, indent: &str) -> String {
        let argument = |(name, argument): &(String, Argument)| format!("{indent}{name} = {}\n", argument.native());
        let gap = if indent.is_empty() { "\n" } else { "" };
        let blocks: Vec<_> = self.blocks.iter().map(|block| block.native(indent)).collect();
        self.arguments.iter().map(argument).collect::<String>() + &blocks.join(gap)
    }

    pub fn json_body(&self) -> Json {
        let mut body: Map<_, _> = self.arguments.iter().map(|(name, it)| (name.clone(), it.json())).collect();
        for block in &self.blocks {
            let labelled = block.labels.iter().rev().fold(block.json_body(), |inner, label| json!({ label: inner }));
            body.entry(block.kind).or_insert(json!([])).as_array_mut().unwrap().push(labelled);
        }
        body.into()
    }
}
