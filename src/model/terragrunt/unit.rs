//! One Terragrunt unit, with what it includes: the module that it runs, its inputs, and what else it gives Terraform.

use std::path::Path;

use bstr::ByteSlice;

use super::reader::{Reader, texts};
use super::summary::{Summary, frames};
use super::value::{Frame, Part, Value, attributes_in, folder};
use crate::model::source::{UNKNOWN, normalise};
use crate::model::{Address, Kind, Locked, Snapshot, Version};
use crate::syntax::{File, FileKind, Item, LOCK_FILE};
use crate::text::{Location, Span};

#[derive(Clone, Copy)]
pub struct Unit<'s> {
    pub(super) snapshot: &'s Snapshot,
    pub(super) frame: Frame<'s>,
    pub(super) summary: &'s Summary,
}

/// Text that reaches Terraform past the module's own files and the unit's `inputs`.
#[derive(Clone)]
pub struct Extra {
    pub at: Location,
    /// `None` if it cannot be worked out.
    pub text: Option<String>,
    /// The strings in the code that gives `text`. A piece that is not known there may be made of them.
    template: String,
}

impl Extra {
    /// Whether `word` may be in it, other than as a part of a longer name.
    pub fn may_hold(&self, word: &str) -> bool {
        self.text.as_ref().is_none_or(|text| [text, &self.template].iter().any(|it| holds_word(it.as_bytes(), word)))
    }

    /// Whether it may refer to `address`, declare it or override it.
    pub fn may_name(&self, address: &Address) -> bool {
        let (kind, name) = (address.kind(), address.name());
        let header: Vec<_> =
            [kind.block(), address.type_name(), name].into_iter().filter(|it| !it.is_empty()).collect();
        let declares = |text: &str| match kind {
            // A provider configuration, as `NAME.ALIAS`.
            Kind::Other => has_words(text, &["alias", "=", name]),
            _ if text.trim_start().starts_with('{') => header.iter().all(|word| holds_word(text.as_bytes(), word)),
            Kind::Local => has_words(text, &["locals", "{"]) && has_words(text, &[name, "="]),
            _ => has_words(text, &header),
        };
        self.may_hold(name) && (self.may_hold(address) || self.text.as_deref().is_some_and(declares))
    }

    /// Whether it has a `module` block, and a path that ends in `folder`.
    pub fn may_call(&self, folder: &str) -> bool {
        let names_it = |text: &str| ["\"", "/\""].iter().any(|end| text.contains(&format!("/{folder}{end}")));
        self.may_hold("module") && self.text.as_deref().is_none_or(names_it)
    }

    fn of_file(file: &File) -> Self {
        let text = Some(file.source.text(file.source.whole()).into_owned());
        Self { at: Location::new(&file.source, Span::at(0)), text, template: String::new() }
    }
}

fn holds_word(text: &[u8], word: &str) -> bool {
    let is_in_name = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    text.find_iter(word).any(|at| {
        let (before, after) = (&text[..at], &text[at + word.len()..]);
        (!before.last().is_some_and(is_in_name) || before.ends_with(b"TF_VAR_"))
            && !after.first().is_some_and(is_in_name)
    })
}

/// Whether `words` follow one another in `text`, which need not parse. Quotes do not count, and `{` and `=` are words.
fn has_words(text: &str, words: &[&str]) -> bool {
    let spaced = text.replace('{', " { ").replace('=', " = ").replace('"', " ");
    spaced.split_whitespace().collect::<Vec<_>>().windows(words.len()).any(|window| window == words)
}

impl<'s> Unit<'s> {
    pub fn path(self) -> &'s Path {
        self.frame.path
    }

    pub fn reader(self) -> Reader<'s> {
        Reader::new(self.snapshot)
    }

    /// The local module that it is certain to run.
    pub fn module(self) -> Option<&'s Path> {
        self.summary.source.dirs.first().filter(|_| self.summary.source.is_certain).map(|dir| dir.as_path())
    }

    pub fn may_run(self, dir: &Path) -> bool {
        self.summary.source.may_name(dir)
    }

    /// Whether `dir` is among the directories that its `source` is known to name.
    pub fn names(self, dir: &Path) -> bool {
        self.summary.source.dirs.iter().any(|named| named == dir)
    }

    fn layers(self) -> impl Iterator<Item = Frame<'s>> {
        self.reader().layers(self.frame).into_iter().flatten()
    }

    /// The `include` blocks that cannot be followed, and the unit itself if it cannot be read.
    pub fn unfollowed(self) -> impl Iterator<Item = Location> {
        self.reader().layers(self.frame).into_iter().filter_map(Result::err)
    }

    /// Whether the lists and maps that several of its files give one input are joined.
    pub fn merges_deeply(self) -> bool {
        let mut strategies = self.frame.blocks("include").flat_map(|block| block.body.attribute("merge_strategy"));
        strategies.any(|strategy| strategy.string().is_some_and(|strategy| strategy.starts_with("deep")))
    }

    pub fn inputs(self) -> Vec<Part<'s>> {
        self.reader().inputs(self.frame)
    }

    /// Whether `value`, whose keys are not written out, may have one called `name`.
    pub fn may_give(self, value: &Value, name: &str) -> bool {
        match value {
            Value::Data(file) => holds_word(&file.source.bytes, name),
            Value::Outputs(Some(path)) => {
                self.snapshot.unit_at(path).is_none_or(|unit| unit.may_declare("output", name) != Some(false))
            }
            _ => true,
        }
    }

    /// Whether its module has such a variable or output, with the code that is added. `None` if that cannot be seen.
    pub fn may_declare(self, root: &str, name: &str) -> Option<bool> {
        let module = self.snapshot.module(self.module()?).ok()?;
        if !module.declarations(&format!("{root}.{name}")).is_empty() {
            return Some(true);
        }
        let label = format!("\"{name}\"");
        let added: Vec<_> = self.added_code().iter().filter(|code| code.may_hold(&label)).collect();
        if added.is_empty() { Some(false) } else { added.iter().any(|code| code.text.is_some()).then_some(true) }
    }

    /// The unit's own file, those that it includes, and those that any of them reads.
    pub fn frames(self) -> Vec<Frame<'s>> {
        frames(&self.reader(), self.frame).0
    }

    /// The files of one kind that Terragrunt copies into the module from the unit's directory.
    fn beside(self, kind: FileKind) -> Vec<&'s File> {
        let dir = folder(self.path());
        if self.module() == Some(dir) { Vec::new() } else { self.snapshot.files_in(dir, kind) }
    }

    /// The lock file that Terragrunt uses in place of the module's.
    fn lock_file(self) -> Option<&'s File> {
        let dir = Some(folder(self.path())).filter(|dir| self.module() != Some(dir))?;
        Some(self.snapshot.named_file(&dir.join(LOCK_FILE))?.1)
    }

    /// The version of one of HashiCorp's providers in its own lock file.
    pub fn locked(self, kind: &str) -> Option<Version> {
        let mut locks = Locked::all_in(self.lock_file()?);
        locks.find(|lock| lock.source().strip_prefix("hashicorp/") == Some(kind)).map(|lock| lock.version)
    }

    /// Whether it may put constraints on providers, or cannot be followed far enough to tell.
    pub fn may_choose_versions(self) -> bool {
        let is_broken =
            |lock: &File| lock.problem().is_some() || Locked::all_in(lock).count() < lock.body().blocks().count();
        self.module().is_none()
            || self.unfollowed().next().is_some()
            || self.lock_file().is_some_and(is_broken)
            || self.added_code().iter().any(|code| code.may_hold("required_providers") || code.may_hold("version"))
    }

    /// The files of the local module that it is certain to run.
    pub fn module_code(self) -> Option<Vec<Extra>> {
        Some(self.snapshot.module(self.module()?).ok()?.files.iter().map(|file| Extra::of_file(file)).collect())
    }

    /// The hooks that read the input `name`, which they get in their environment.
    pub fn hooks_reading(self, name: &str) -> Vec<Location> {
        let blocks = self.layers().flat_map(|layer| layer.blocks("terraform")).flat_map(|block| block.body.blocks());
        let arguments = blocks.filter(|block| block.kind().ends_with("_hook")).flat_map(|it| it.body.attributes());
        let variable = format!("TF_VAR_{name}");
        arguments.filter(|it| holds_word(it.value_text().as_bytes(), &variable)).map(|it| it.location()).collect()
    }

    /// What `generate` writes into the module, and the configuration in the unit's directory.
    pub fn added_code(self) -> &'s [Extra] {
        let known = &self.snapshot.trees.added_code;
        known.get(self.path()).unwrap_or_else(|| known.insert(self.path().to_owned(), self.read_added_code()))
    }

    fn read_added_code(self) -> Vec<Extra> {
        let beside = [FileKind::Configuration, FileKind::Override].into_iter().flat_map(|kind| self.beside(kind));
        let (reader, mut added): (_, Vec<_>) = (self.reader(), beside.map(Extra::of_file).collect());
        for layer in self.layers() {
            for item in layer.file.body().named("generate") {
                let (at, mut contents) = (item.name_location(), Vec::new());
                match item {
                    Item::Block(block) => match block.body.attribute("contents") {
                        Some(text) => contents.extend(reader.attribute(layer, text)),
                        None => contents.push(Value::Unknown),
                    },
                    Item::Attribute(map) => {
                        for part in reader.parts(layer, map) {
                            let settings = part.as_field().map_or(vec![Value::Unknown], |field| reader.field(field));
                            contents.extend(reader.step(&settings, Some("contents")));
                        }
                    }
                }
                let written = literals_in(item);
                added.extend(contents.into_iter().map(|value| {
                    let text = match value {
                        Value::Text(text) if !has_unknown_line(&text) => Some(text.replace(UNKNOWN, "unknown")),
                        Value::Data(file) => Extra::of_file(file).text,
                        _ => None,
                    };
                    Extra { at: at.clone(), text, template: written.clone() }
                }));
            }
        }
        added
    }

    /// What may set a variable besides `inputs`: variable files, generated ones too, and `extra_arguments`.
    pub fn other_settings(self) -> Vec<Extra> {
        let (reader, mut files, mut settings) = (self.reader(), self.beside(FileKind::Variables), Vec::new());
        for layer in self.layers() {
            let blocks = layer.blocks("terraform").flat_map(|block| block.body.blocks());
            for argument in blocks.filter(|it| it.kind() == "extra_arguments").flat_map(|it| it.body.attributes()) {
                let (at, values) = (argument.location(), reader.attribute(layer, argument));
                let mut add = |text: Option<&str>| {
                    settings.push(Extra { at: at.clone(), text: text.map(str::to_owned), template: String::new() })
                };
                if argument.name() == "env_vars" {
                    Part::of(values, &at).iter().for_each(|part| add(part.as_field().map(|field| field.name)));
                    continue;
                }
                let elements = values.iter().flat_map(|value| match *value {
                    Value::Tuple(frame, file, all) => {
                        all.iter().flat_map(|it| reader.values(frame, file, it)).collect()
                    }
                    _ => vec![Value::Unknown],
                });
                let words = texts(&elements.collect::<Vec<_>>());
                for (index, word) in words.iter().enumerate() {
                    let path = match argument.name() {
                        "required_var_files" | "optional_var_files" => Some(word.as_str()),
                        "arguments" if index > 0 && words[index - 1] == "-var-file" => Some(word.as_str()),
                        "arguments" => word.strip_prefix("-var-file="),
                        _ => break,
                    };
                    match path {
                        None => add(Some(word.as_str()).filter(|word| !word.starts_with(UNKNOWN))),
                        Some(path) if path.contains(UNKNOWN) => add(None),
                        // A relative path starts in the copy of the module, which holds the unit's files too.
                        Some(path) => {
                            let paths = [Some(self.frame.dir()), self.module()].into_iter().flatten();
                            let named = paths.filter_map(|dir| self.snapshot.named_file(&normalise(&dir.join(path))));
                            files.extend(named.map(|(_, file)| file));
                        }
                    }
                }
            }
        }
        settings.extend(self.added_code().iter().filter(|code| code.template.contains(".tfvars")).cloned());
        // The module's own variable files are followed as such.
        let own = self.module().map(|dir| self.snapshot.variable_files(dir)).unwrap_or_default();
        settings.extend(files.into_iter().filter(|file| !own.contains(&file.source.path)).map(Extra::of_file));
        settings
    }
}

/// A piece that is not known and has a line to itself may be any code. One after other text is taken for a value.
fn has_unknown_line(text: &str) -> bool {
    text.lines().any(|line| line.trim_start().starts_with(UNKNOWN))
}

/// Its names are Terragrunt's, and only its strings can be Terraform's.
fn literals_in(item: &Item) -> String {
    let attributes = item.as_block().map_or(Vec::from_iter(item.as_attribute()), |block| attributes_in(&block.body));
    let mut strings = Vec::new();
    attributes.iter().flat_map(|it| it.expr()).for_each(|expr| expr.walk(&mut |part| strings.extend(part.as_str())));
    strings.join("\n")
}
