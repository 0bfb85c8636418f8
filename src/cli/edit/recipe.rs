//! The codemod that a command stands for, as text. Whatever the user typed goes into it as one string or one expression.

use std::path::PathBuf;

use anyhow::{Result, anyhow};

use crate::catalogue;
use crate::language::{self, CodemodFile, Declarative};
use crate::prose::{excerpt, shortened};
use crate::rewrite::{layout, spacing};
use crate::syntax::{parse_typed, quote};
use crate::text::SourceFile;

/// It is a pull request's title too.
const TITLE_LENGTH: usize = 197;

pub struct Recipe {
    /// The command's name, which is the codemod's too.
    pub name: &'static str,
    /// What it does, as one line of instruction.
    pub title: String,
    step: Part,
}

/// A block of the codemod.
pub struct Part {
    header: String,
    arguments: Vec<(&'static str, String)>,
    inner: Vec<Part>,
}

/// The arguments that narrow an address.
#[derive(clap::Args)]
pub struct Narrowing {
    /// Only the module calls whose source matches this pattern
    #[arg(long, value_name = "GLOB")]
    source: Option<String>,

    /// Only where this holds, as in 'self.engine == "postgres"' or 'has(old)'; it is a codemod's `when`
    #[arg(long, value_name = "EXPR")]
    when: Option<String>,
}

impl Recipe {
    pub fn new(name: &'static str, title: &str, step: Part) -> Self {
        Self { name, title: shortened(title, TITLE_LENGTH), step }
    }

    pub fn text(&self) -> String {
        let codemod = Part::new("codemod", [self.name]).string("description", Some(&self.title));
        codemod.text_with(&[self.step.text()]) + "\n"
    }

    pub fn load(&self) -> Result<Declarative> {
        let path = PathBuf::new();
        let file = CodemodFile { source: SourceFile::new(&path, self.text()), real_path: path, is_shipped: false };
        // The user has not seen the file, so its lines say nothing.
        let loaded = language::load(&file, &Default::default(), &catalogue::included);
        Ok(loaded.map_err(|problem| anyhow!(problem.message))?.remove(0))
    }
}

impl Part {
    pub fn new<'l>(kind: &str, labels: impl IntoIterator<Item = &'l str>) -> Self {
        let header = labels.into_iter().fold(kind.to_owned(), |header, label| format!("{header} {}", quote(label)));
        Self { header, arguments: Vec::new(), inner: Vec::new() }
    }

    pub fn string(mut self, name: &'static str, text: Option<&str>) -> Self {
        self.arguments.extend(text.map(|text| (name, quote(text))));
        self
    }

    pub fn flag(mut self, name: &'static str, is_set: bool) -> Self {
        self.arguments.extend(is_set.then(|| (name, "true".to_owned())));
        self
    }

    /// `what` is the name that the command's help has for `text`.
    pub fn code(mut self, name: &'static str, what: &str, text: Option<&str>) -> Result<Self> {
        self.arguments.extend(text.map(|text| expression(what, text)).transpose()?.map(|code| (name, code)));
        Ok(self)
    }

    pub fn holding(mut self, inner: impl IntoIterator<Item = Self>) -> Self {
        self.inner.extend(inner);
        self
    }

    fn text(&self) -> String {
        self.text_with(&self.inner.iter().map(Self::text).collect::<Vec<_>>())
    }

    fn text_with(&self, blocks: &[String]) -> String {
        let arguments = Some(layout::arguments(&self.arguments)).filter(|lines| !lines.is_empty());
        let items: Vec<_> = arguments.iter().chain(blocks).map(String::as_str).collect();
        layout::block(&self.header, &items.join("\n\n"), "  ")
    }
}

impl Narrowing {
    /// The selector for `address` around `steps`. `otherwise` is their `when` where none is given.
    pub fn select(&self, address: &str, steps: Vec<Part>, otherwise: Option<&str>) -> Result<Part> {
        let when = self.when.as_deref().or(otherwise);
        let steps = steps.into_iter().map(|step| step.code("when", "--when", when)).collect::<Result<Vec<_>>>()?;
        Ok(Part::new("select", [address]).string("source", self.source.as_deref()).holding(steps))
    }
}

/// `text` spaced as `terraform fmt` would, if it is one expression.
fn expression(what: &str, text: &str) -> Result<String> {
    let file = SourceFile::new(what, text.trim());
    let parsed = parse_typed(&file).map_err(|mistake| {
        let advice = format!("a string needs quotes that the shell keeps, as in '{}'", quote(&excerpt(text)));
        anyhow!("{what} is not an HCL expression: {mistake}; {advice}")
    })?;
    let code = file.text(parsed.span);
    // A date or a path that lost its quotes is refused later, and shown as it was typed.
    let may_be_text = code.chars().all(|it| it.is_alphanumeric() || "_.-/".contains(it));
    Ok(if may_be_text { code.into_owned() } else { spacing::spaced(&code) })
}
