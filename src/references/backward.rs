//! One step back from a reference, to the code that gives its value. What a value means is for each search to say.

use std::borrow::Cow;
use std::iter;

use bstr::ByteSlice;

use crate::model::{Context, Module, Reach, Resource};
use crate::syntax::{Attribute, Block, Expr};
use crate::text::SourceFile;

/// Where code is written, which says what its names stand for.
#[derive(Clone)]
pub struct Home<'m> {
    pub context: Context<'m>,
    pub module: &'m Module,
    /// The definition that it is in, if that is known.
    pub holder: Option<Resource<'m>>,
}

/// Code that may give a reference its value.
pub struct Source<'m> {
    pub home: Home<'m>,
    pub attribute: &'m Attribute,
}

/// The local module that a call loads, whatever the inputs.
pub struct Callee<'m> {
    home: Home<'m>,
    /// An instance's key comes before an output's name.
    pub is_repeated: bool,
}

impl<'m> Home<'m> {
    pub fn new(context: Context<'m>, module: &'m Module) -> Self {
        Self { context, module, holder: None }
    }

    /// The inside of a definition in the same module.
    pub fn within(&self, holder: Resource<'m>) -> Self {
        Self { holder: Some(holder), ..*self }
    }

    pub fn source(&self, attribute: &'m Attribute) -> Source<'m> {
        Source { home: self.clone(), attribute }
    }

    /// What the holder sets `name` to.
    pub fn argument(&self, name: &str) -> Option<Source<'m>> {
        Some(self.source(self.holder.as_ref()?.attribute(name)?))
    }

    /// Each definition of `local.NAME`.
    pub fn local(&self, name: &str) -> Vec<Source<'m>> {
        let (top, declarations) = (Self { holder: None, ..*self }, self.module.declarations(&format!("local.{name}")));
        declarations.iter().filter_map(|declaration| Some(top.source(declaration.local?))).collect()
    }

    /// The inside of the declaration of `var.NAME`.
    pub fn variable(&self, name: &str) -> Option<Self> {
        Some(self.within(self.module.definition(&format!("var.{name}"))?))
    }

    /// How the declaration of `var.NAME` writes `argument`, such as its `type`. Empty if it does not.
    pub fn declared(&self, name: &str, argument: &str) -> Cow<'m, str> {
        let written = self.variable(name).and_then(|variable| variable.argument(argument));
        written.map(|written| written.attribute.value_text()).unwrap_or_default()
    }

    /// The inside of each call of the module, in the whole repository, so that the paths of a run change no answer.
    pub fn calls(&self) -> Vec<Self> {
        let calls = self.context.snapshot.calls_to(&self.module.dir, Reach::Repository).into_iter();
        calls.map(|call| Self::new(self.context, call.caller).within(call.block)).collect()
    }

    /// All that gives `var.NAME` a value: its default, variable files, and last callers, as finding those costs most.
    pub fn inputs(&self, name: &str) -> impl Iterator<Item = Source<'m>> {
        let default = self.variable(name).and_then(|variable| variable.argument("default"));
        let files = self.context.variable_files(&self.module.dir).into_iter().chain(&self.context.inputs.var_files);
        let settings = files.filter_map(|file| Some(self.source(file.body().attribute(name)?)));
        let arguments = iter::once_with(|| self.calls()).flatten().filter_map(|call| call.argument(name));
        default.into_iter().chain(settings).chain(arguments)
    }

    /// What `module.NAME` loads, unless that is out of sight.
    pub fn callee(&self, name: &str) -> Option<Callee<'m>> {
        let snapshot = self.context.snapshot;
        let call = snapshot.certain_call(&self.module.dir, &format!("module.{name}"))?;
        let home = Self::new(self.context, snapshot.module(&call.callee).ok()?);
        Some(Callee { home, is_repeated: call.block.repetition().is_some() })
    }

    /// Each `for_each` whose elements `reference`, in `file`, may read through `each` or a `dynamic` block's iterator.
    /// Code that is a copy, and so in no file of the module, is found again by its text.
    pub fn collections(&self, file: &SourceFile, reference: &Expr) -> Vec<Source<'m>> {
        let Some((iterator, _)) = reference.as_reference() else { return Vec::new() };
        if iterator == "each" && self.holder.is_some() {
            return Vec::from_iter(self.argument("for_each"));
        }
        let (text, is_copy) = (file.slice(reference.span), file.path.as_os_str().is_empty());
        let holds = |block: &Block| match is_copy {
            true => has_reference(block.file.slice(block.braces), text),
            false => block.braces.contains(reference.span),
        };
        let files = self.module.files.iter().filter(|own| match is_copy {
            true => own.source.bytes.contains_str(text),
            false => std::ptr::eq(&*own.source, file),
        });
        let blocks = files.flat_map(|file| file.body().blocks());
        blocks.flat_map(|block| collections_around(block, iterator, &holds)).map(|it| self.source(it)).collect()
    }
}

impl<'m> Source<'m> {
    /// `None` if it cannot be parsed.
    pub fn expr(&self) -> Option<&'m Expr> {
        self.attribute.expr().ok()
    }
}

impl<'m> Callee<'m> {
    pub fn module(&self) -> &'m Module {
        self.home.module
    }

    /// The value of the output with this name, or of every one.
    pub fn outputs(&self, name: Option<&str>) -> Vec<Source<'m>> {
        let mut outputs = self.home.module.definitions_mentioning("output", name.unwrap_or("output"));
        outputs.retain(|output| name.is_none_or(|name| name == output.name()));
        outputs.into_iter().filter_map(|output| self.home.within(output).argument("value")).collect()
    }
}

/// The `for_each` of each block, from `block` inwards, that names its element `iterator` and `holds` a reference.
fn collections_around<'m>(block: &'m Block, iterator: &str, holds: &dyn Fn(&Block) -> bool) -> Vec<&'m Attribute> {
    if !holds(block) {
        return Vec::new();
    }
    let is_named = if block.is_dynamic() { block.iterator() == iterator } else { iterator == "each" };
    let inner = block.body.blocks().flat_map(|inner| collections_around(inner, iterator, holds));
    inner.chain(block.body.attribute("for_each").filter(|_| is_named)).collect()
}

/// Whether `code` has `reference`, other than as the start of a longer one.
fn has_reference(code: &[u8], reference: &[u8]) -> bool {
    let goes_on = |next: &u8| next.is_ascii_alphanumeric() || b"_.[".contains(next);
    code.find_iter(reference).any(|at| !code.get(at + reference.len()).is_some_and(goes_on))
}
