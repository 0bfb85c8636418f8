//! Modules, built one declaration at a time. Each reads only what came before it, so there is no cycle.

mod providers;
mod resource;

use std::collections::BTreeSet;

use super::code::{Argument, Block};
use super::dice::{Dice, Feature, NAMES};
use super::value::{self, Shape, Value};

const MOST_CHILDREN: usize = 3;
const DEEPEST: usize = 2;
/// Starts the name of a check, and of the data source in it.
pub const CHECK_PREFIX: &str = "check_";
/// Starts a name that one of the generator's own `moved` blocks leads away from.
pub const FORMER: &str = "former_";
/// The name of a resource that nothing reads.
pub const UNREAD: &str = "unread";
/// A variable that is true, and that nothing reads until a block becomes conditional.
pub const SWITCH: &str = "enabled";

#[derive(Default)]
pub struct Module {
    /// From the root module, which is `.`.
    pub dir: String,
    pub blocks: Vec<Block>,
    /// Such as `null_resource.app` and `output.id`.
    pub addresses: BTreeSet<String>,
    pub inputs: Vec<(String, Shape)>,
    pub outputs: Vec<(String, Shape)>,
    /// Whatever an expression in the module can read.
    pub values: Vec<Value>,
    /// The root's variables that a variable file must set.
    pub settings: Vec<String>,
    /// Such as `null.east`. The root configures its own, and a caller passes those of another module.
    pub aliases: Vec<String>,
}

/// The modules of one tree. The root is the last.
pub fn tree(dice: &Dice) -> Vec<Module> {
    let mut modules = Vec::new();
    let inputs = dice.names(3).into_iter().map(|name| (name, Shape::Text)).collect();
    Builder::build(dice, &mut modules, 0, inputs);
    modules
}

struct Builder<'a> {
    dice: &'a Dice,
    /// These can be called again, as none of them leads back here.
    finished: &'a mut Vec<Module>,
    depth: usize,
    module: Module,
    /// Those of the module's values that nothing reads yet. A wrong edit shows only in a value that reaches the plan.
    unread: Vec<Value>,
    /// Resources and module calls.
    objects: Vec<Value>,
    /// `count.index` or `each`, inside a block that has them.
    instance: Vec<Value>,
}

impl<'a> Builder<'a> {
    fn build(dice: &'a Dice, finished: &'a mut Vec<Module>, depth: usize, inputs: Vec<(String, Shape)>) {
        let (module, unread, objects, instance) = Default::default();
        let mut builder = Self { dice, finished, depth, module, unread, objects, instance };
        inputs.into_iter().for_each(|(name, shape)| builder.variable(name, shape));
        builder.aliases();
        builder.resource();
        for _ in 0..2 + dice.below(if depth == 0 { 6 } else { 3 }) {
            match dice.below(12) {
                0..4 => builder.resource(),
                4..7 if depth < DEEPEST => builder.call(),
                7 => builder.data(),
                8 => builder.check(),
                _ => builder.local(),
            }
        }
        if dice.uses(Feature::Dynamic, 60) {
            builder.dynamic();
        }
        if dice.chance(20) {
            builder.unread_resource();
        }
        if dice.chance(60) {
            builder.add(Block::new("variable", &[SWITCH]).bare("type", "bool").literal("default", true));
        }
        let value = builder.read();
        builder.output(value);
        while let Some(value) = builder.unread.pop() {
            builder.output(value);
        }
        builder.requirements();
        let dir = if depth == 0 { ".".to_owned() } else { format!("modules/m{}", builder.finished.len()) };
        builder.finished.push(Module { dir, ..builder.module });
    }

    fn add(&mut self, block: Block) {
        self.module.blocks.push(block);
    }

    /// A name that is free after `prefix`, such as `local`.
    fn name(&mut self, prefix: &str) -> String {
        let mut name = self.dice.pick(&NAMES).to_owned();
        while !self.module.addresses.insert(format!("{prefix}.{name}")) {
            name += "_x";
        }
        name
    }

    fn declare(&mut self, value: Value) {
        self.unread.push(value.clone());
        self.module.values.push(value);
    }

    /// Something that is in scope.
    fn read(&mut self) -> Value {
        let dice = self.dice;
        let value = match dice.below(10) {
            0..4 if !self.instance.is_empty() => dice.pick(&self.instance),
            0..7 if !self.unread.is_empty() => self.unread.remove(dice.below(self.unread.len())),
            _ => dice.pick(&self.module.values),
        };
        let is_resource = ["null_resource.", "terraform_data."].iter().any(|kind| value.code.starts_with(kind));
        if is_resource && dice.chance(5) { value.shape.of(format!("resource.{}", value.code)) } else { value }
    }

    fn text(&mut self) -> String {
        if self.dice.chance(30) { value::constant(self.dice) } else { self.read().text(self.dice) }
    }

    /// The whole of an argument, which is the only place for a heredoc.
    fn value(&mut self) -> Value {
        match self.dice.below(10) {
            0 => Shape::Text.of(format!(
                "<<-EOT\n    local.app is ${{{}}}\n      ${{{}}}\n  EOT\n",
                self.text(),
                self.text()
            )),
            1..4 => Shape::Text.of(self.text()),
            _ => self.read().derived(self.dice, 3),
        }
    }

    fn variable(&mut self, name: String, shape: Shape) {
        let (dice, mut block) = (self.dice, Block::new("variable", &[&name]));
        if dice.chance(40) {
            block = block.bare("type", shape.constraint());
        }
        if shape == Shape::Text {
            // With a default, a setting that was left behind is no error.
            let has_default = dice.chance(60);
            if has_default {
                block = block.literal("default", format!("default of {name}"));
            }
            if self.depth == 0 && (!has_default || dice.chance(70)) {
                self.module.settings.push(name.clone());
            }
            if dice.uses(Feature::Sensitive, 50) {
                block = block.literal("sensitive", true);
            }
            if dice.chance(25) {
                block = block.holding(Block::condition("validation", &format!("var.{name}")));
            }
        }
        self.add(block);
        self.declare(shape.of(format!("var.{name}")));
        self.module.addresses.insert(format!("var.{name}"));
        self.module.inputs.push((name, shape));
    }

    fn local(&mut self) {
        let (name, value) = (self.name("local"), self.value());
        self.add(Block::new("locals", &[]).with(&name, value.code));
        self.declare(value.shape.of(format!("local.{name}")));
    }

    fn output(&mut self, value: Value) {
        let (dice, name) = (self.dice, self.name("output"));
        // A whole object in the root's outputs is an escape too.
        let is_whole = if self.depth == 0 { dice.uses(Feature::Escapes, 25) } else { dice.chance(50) };
        let value = if is_whole { value.derived(dice, 2) } else { Shape::Text.of(value.text(dice)) };
        let mut block = Block::new("output", &[&name]).with("value", value.code);
        // A root module must mark its outputs, and a test may run any module as one.
        if dice.uses(Feature::Sensitive, if self.depth == 0 || dice.has(Feature::Tests) { 100 } else { 20 }) {
            block = block.literal("sensitive", true);
        }
        let block = self.with_dependency(block);
        self.add(block);
        self.module.outputs.push((name, value.shape));
    }

    fn check(&mut self) {
        let (name, text) = (format!("{CHECK_PREFIX}{}", self.module.blocks.len()), self.read().text(self.dice));
        let block = Block::new("check", &[&name]);
        // Terraform reads a check's data last, so one in a module that something depends on makes a cycle.
        let block = match self.depth == 0 && self.dice.chance(50) {
            true => block
                .holding(Block::new("data", &["null_data_source", &name]).with("inputs", format!("{{ a = {text} }}")))
                .holding(Block::condition("assert", &format!("data.null_data_source.{name}.outputs.a"))),
            false => block.holding(Block::condition("assert", &text)),
        };
        self.add(block);
    }

    fn call(&mut self) {
        let (dice, name) = (self.dice, self.name("module"));
        let (mut block, repeated) = self.with_repetition(Block::new("module", &[&name]));
        let is_shared = self.finished.len() >= MOST_CHILDREN || !self.finished.is_empty() && dice.chance(40);
        let (child, arguments): (usize, Vec<_>) = if is_shared {
            let child = dice.below(self.finished.len());
            let inputs = self.finished[child].inputs.clone();
            (child, inputs.into_iter().map(|(name, shape)| (name, self.value_of(&shape))).collect())
        } else {
            let arguments: Vec<_> = dice.names(2).into_iter().map(|name| (name, self.value())).collect();
            let inputs = arguments.iter().map(|(name, value)| (name.clone(), value.shape.clone())).collect();
            Builder::build(dice, self.finished, self.depth + 1, inputs);
            (self.finished.len() - 1, arguments)
        };
        let Module { dir, outputs, .. } = &self.finished[child];
        let source = if self.depth == 0 { format!("./{dir}") } else { dir.replace("modules", "..") };
        let shape = repeated.apply(Shape::Object(outputs.clone()));
        block = block.literal("source", source + dice.pick(&["", "", "/"]));
        block = arguments.into_iter().fold(block, |block, (name, value)| block.with(&name, value.code));
        block = self.with_providers(block, &self.finished[child]);
        if dice.uses(Feature::History, 20) {
            self.add(moved(&format!("module.{FORMER}{name}"), &format!("module.{name}")));
        }
        self.add_object(block, shape.of(format!("module.{name}")));
    }

    /// Another call's argument: the same kind of object if there is one, and otherwise a lookalike.
    fn value_of(&mut self, shape: &Shape) -> Value {
        let found = self.module.values.iter().find(|value| value.shape == *shape && *shape != Shape::Text).cloned();
        found.unwrap_or_else(|| shape.of(shape.written_out(&mut || self.text())))
    }

    /// Ends the block of a resource or a module call.
    fn add_object(&mut self, block: Block, value: Value) {
        let block = self.with_dependency(block);
        self.add(block);
        self.instance.clear();
        self.objects.push(value.clone());
        self.declare(value);
    }

    fn with_dependency(&self, block: Block) -> Block {
        if self.objects.is_empty() || !self.dice.chance(20) {
            return block;
        }
        let address = self.dice.pick(&self.objects).code;
        let entry = if self.dice.uses(Feature::Legacy, 50) { format!("\"{address}\"") } else { address };
        block.argument("depends_on", Argument::BareList(vec![entry]))
    }

    fn with_repetition(&mut self, block: Block) -> (Block, Repetition) {
        let (dice, keys) = (self.dice, self.dice.names(2));
        let followed = self.objects.iter().rev().find(|object| !matches!(object.shape, Shape::Object(_)));
        let followed = followed.filter(|_| dice.chance(60)).cloned();
        let followed = followed.as_ref().map(|object| (&object.code, &object.shape));
        let (code, repetition, each) = match (dice.below(5), followed) {
            (0..3, _) => return (block, Repetition::Single),
            (_, Some((code, Shape::List(element, length)))) => {
                (format!("length({code})"), Repetition::Count(*length), element.of(format!("{code}[count.index]")))
            }
            (_, Some((code, Shape::Map(element, keys)))) => {
                (code.clone(), Repetition::ForEach(keys.clone()), element.of("each.value"))
            }
            (3, _) if dice.chance(40) => {
                let name = self.name("local");
                self.add(
                    Block::new("locals", &[]).with(&name, value::quoted(&Vec::from_iter(keys.iter().rev().cloned()))),
                );
                let each = Shape::Text.of(format!("local.{name}[count.index]"));
                (format!("length(local.{name})"), Repetition::Count(keys.len()), each)
            }
            (3, _) => (keys.len().to_string(), Repetition::Count(keys.len()), Shape::Text.of("\"i${count.index}\"")),
            _ if dice.chance(60) => {
                let map = value::object(keys.iter().map(|key| (key, format!("\"of {key}\""))));
                (map, Repetition::ForEach(keys), Shape::Text.of("each.value"))
            }
            _ => (format!("toset({})", value::quoted(&keys)), Repetition::ForEach(keys), Shape::Text.of("each.key")),
        };
        self.instance.push(each);
        (block.with(if matches!(repetition, Repetition::Count(_)) { "count" } else { "for_each" }, code), repetition)
    }
}

enum Repetition {
    Single,
    Count(usize),
    ForEach(Vec<String>),
}

impl Repetition {
    fn apply(&self, instance: Shape) -> Shape {
        match self {
            Self::Single => instance,
            Self::Count(length) => instance.list(*length),
            Self::ForEach(keys) => instance.map(keys),
        }
    }
}

fn moved(from: &str, to: &str) -> Block {
    Block::new("moved", &[]).bare("from", from).bare("to", to)
}
