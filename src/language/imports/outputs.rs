//! Outputs that hand a caller what an import needs and no argument gives, such as a generated name.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::slice;

use crate::eval::{Evaluator, Scope, Value};
use crate::language::sensitivity::{Sensitivity, sensitivity_in};
use crate::model::state::{Key, State};
use crate::model::{Address, Call, Context, Module};
use crate::references::{Home, References, address_of};
use crate::rewrite::code::{Code, unused_name};
use crate::rewrite::repetition::Repetition;
use crate::rewrite::{body, layout};
use crate::syntax::{Access, Expr};
use crate::text::{Edit, Location};

#[derive(Clone)]
pub struct Outputs<'a> {
    context: Context<'a>,
    /// Those of the root that the import is for.
    pub states: Vec<&'a State>,
    added: Vec<Added>,
}

#[derive(Clone)]
struct Added {
    dir: PathBuf,
    name: String,
    value: String,
    edit: Edit,
}

impl<'a> Outputs<'a> {
    pub fn new(context: Context<'a>) -> Self {
        Self { context, states: Vec::new(), added: Vec::new() }
    }

    /// A place that takes the whole value of a module that gains an output, and so sees that output.
    pub fn whole_read(&self) -> Option<Location> {
        let dirs: BTreeSet<_> = self.added.iter().map(|added| &added.dir).collect();
        dirs.into_iter().flat_map(|dir| self.context.snapshot.possible_calls_to(dir)).find_map(|call| {
            let references = References::of(self.context, call.caller, slice::from_ref(&call.block));
            let uses = references.to(&call.block.address());
            uses.escapes_of(&["*"]).chain(&uses.unified).chain(&uses.unparsed).next().cloned()
        })
    }

    pub fn into_edits(self) -> Vec<Edit> {
        self.added.into_iter().map(|added| added.edit).collect()
    }

    /// Code for the caller that gives `value` in the current instance of `call`. `value` is about `address`.
    ///
    /// Each instance is named by a literal key. With any other, Terraform waits for the whole module, and so for the
    /// resource that is to be imported.
    pub fn read(
        &mut self,
        call: &Call,
        callee: &Module,
        address: &Address,
        attribute: Option<&str>,
        value: Code,
    ) -> Result<Code, String> {
        let what = attribute.map_or_else(|| address.to_string(), |attribute| format!("{address}.{attribute}"));
        let (whole, repetition) = (Code::written(&*call.block.address()), Repetition::of(&call.block));
        let name = self.output(callee, address, &what, &value);
        let name = name.ok_or_else(|| format!("it needs `{what}`, which an output cannot safely give"))?;
        let Some(current) = repetition.key() else { return Ok(whole.attribute(&name)) };
        let of = |key: &Code| whole.clone().index(key.clone()).attribute(&name);
        if repetition.switch().is_some() {
            return Ok(of(&Code::number(0)));
        }
        let fields: Vec<_> = match self.written_keys(call) {
            Some(keys) => keys.iter().map(|key| format!("{} = {}", key.text(), of(key).text())).collect(),
            None => {
                let keys = self.stored_keys(call).ok_or_else(|| {
                    format!(
                        "it needs `{what}` from each instance of {}, and only `--state` can tell which there are",
                        call.block.address()
                    )
                })?;
                // Another workspace may lack some.
                keys.iter().map(|key| format!("{} = try({}, null)", key.text(), of(key).text())).collect()
            }
        };
        Ok(Code::written(format!("{{ {} }}", fields.join(", "))).index(current))
    }

    /// The name of an output of `value`, which is added below the declaration of `address` if there is none.
    fn output(&mut self, callee: &Module, address: &Address, what: &str, value: &Code) -> Option<String> {
        let (outputs, text) = (callee.definitions("output"), value.text());
        let own = || self.added.iter().filter(|added| added.dir == callee.dir);
        let written = outputs.iter().find(|output| {
            output.attribute("value").is_some_and(|value| value.value_text() == text)
                && ["sensitive", "ephemeral", "depends_on"].iter().all(|name| output.attribute(name).is_none())
        });
        if let Some(name) = written.map(|it| it.name()).or_else(|| Some(&own().find(|it| it.value == text)?.name)) {
            return Some(name.to_owned());
        }
        let is_own = |reference: &&Expr| {
            reference.as_reference().is_some_and(|(root, steps)| {
                let named = address_of(root, steps.iter().map(Access::name));
                named.is_some_and(|(named, _)| {
                    root == "path" || root == "terraform" || !callee.declarations(&named).is_empty()
                })
            })
        };
        if !value.expr()?.free_references().iter().all(is_own)
            || sensitivity_in(&Home::new(self.context, callee), value) == Sensitivity::Sensitive
        {
            return None;
        }
        let hint = format!("import_{}", what.replace("import_", "").replace('.', "_"));
        let name =
            unused_name(&hint, |name| outputs.iter().any(|it| it.name() == name) || own().any(|it| it.name == name));
        let after = callee.declarations(address).first()?.block;
        let items = format!("description = \"Only for `import` blocks. Delete it with them.\"\nvalue = {text}");
        let code = layout::block(&format!("output \"{name}\""), &items, layout::indent_unit(&after.file));
        self.added.push(Added {
            dir: callee.dir.clone(),
            name: name.clone(),
            value: text,
            edit: body::add_top_level(after, &code),
        });
        Some(name)
    }

    /// The call's keys, if no input has a say in them.
    fn written_keys(&self, call: &Call) -> Option<Vec<Code>> {
        let value =
            Evaluator::certain(call.caller, self.context).attribute(call.block.repetition()?, &Scope::default());
        match value {
            Value::Number(count) if count <= crate::limits::EXPANSION as f64 => {
                Some((0..count as usize).map(Code::number).collect())
            }
            Value::Map(map) => Some(map.keys().map(|key| Code::string(key)).collect()),
            Value::Set(set) => set.iter().map(|key| Some(Code::string(&key.as_text()?))).collect(),
            _ => None,
        }
    }

    /// The keys that calls of this name have in the states.
    fn stored_keys(&self, call: &Call) -> Option<Vec<Code>> {
        let calls = self.states.iter().flat_map(|state| state.all_instances()).flat_map(|instance| instance.modules);
        let keys: BTreeSet<_> =
            calls.filter(|(name, _)| *name == call.block.address()).filter_map(|(_, key)| key).collect();
        let code = |key| match key {
            Key::Index(index) => Code::number(index),
            Key::Name(name) => Code::string(&name),
        };
        (!keys.is_empty()).then(|| keys.into_iter().map(code).collect())
    }
}
