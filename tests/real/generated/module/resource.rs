//! The resources and data sources of a module.

use super::{Builder, FORMER, UNREAD, moved};
use crate::generated::code::{Argument, Block, edited};
use crate::generated::dice::Feature;
use crate::generated::value::{self, Shape};

/// What state holds as a string, whatever the code says.
const NOT_STRINGS: [&str; 6] = ["12345678901234567890", "0.1234567890123456789012", "1.50", "1e3", "2 * 3", "true"];

impl Builder<'_> {
    pub(super) fn resource(&mut self) {
        let dice = self.dice;
        let kind = dice.pick(&["null_resource", "null_resource", "terraform_data"]);
        let mut name = self.name(kind);
        if dice.uses(Feature::History, 25) {
            // The state is at the former name, or else it has moved already.
            let (former, is_recent) = (format!("{FORMER}{name}"), dice.chance(50));
            self.add(Block { is_recent, ..moved(&format!("{kind}.{former}"), &format!("{kind}.{name}")) });
            name = if is_recent { edited(&former, &name) } else { name };
        }
        let (mut block, repeated) = self.with_repetition(Block::new("resource", &[kind, &name]));
        let (mut fields, mut lifecycle) = (vec![("id".to_owned(), Shape::Text)], Block::new("lifecycle", &[]));

        if kind == "null_resource" {
            block = self.with_provider(block);
        }
        if dice.chance(85) {
            let argument = if kind == "null_resource" { "triggers" } else { "triggers_replace" };
            let (mut keys, ignored) = (dice.names(3), dice.chance(45).then(|| self.ignored(argument)));
            let drift = ignored.as_ref().map(|(_, drift)| drift.clone());
            block = block.with(argument, self.triggers(&keys, kind == "null_resource", drift));
            keys.extend(ignored.is_some().then(|| "drift".to_owned()));
            fields.push((argument.to_owned(), Shape::Text.map(&keys)));
            lifecycle.arguments.extend(ignored.map(|(entries, _)| ("ignore_changes".to_owned(), entries)));
        }
        if kind == "terraform_data" {
            let input = self.value();
            block = block.with("input", input.code);
            fields.push((dice.pick(&["input", "output", "output"]).to_owned(), input.shape));
        }
        let instance = Shape::Object(fields);
        lifecycle = self.with_conditions(self.with_replacement(lifecycle), &instance);
        if !lifecycle.arguments.is_empty() || !lifecycle.blocks.is_empty() {
            block = block.holding(lifecycle);
        }
        if dice.chance(15) {
            block = block.holding(self.provisioner(&instance));
        }
        self.add_object(block, repeated.apply(instance).of(format!("{kind}.{name}")));
    }

    pub(super) fn unread_resource(&mut self) {
        let (block, _) = self.with_repetition(Block::new("resource", &["null_resource", UNREAD]));
        let triggers = format!("{{ a = {} }}", self.text());
        self.add(self.with_provider(block).with("triggers", triggers));
        self.instance.clear();
    }

    /// A map with `keys`, and perhaps the key `drift`.
    fn triggers(&mut self, keys: &[String], converts: bool, drift: Option<String>) -> String {
        let dice = self.dice;
        let mut text = || if converts && dice.chance(20) { dice.pick(&NOT_STRINGS).to_owned() } else { self.text() };
        let mut fields: Vec<_> = keys.iter().map(|key| (key, text())).collect();
        let key = "drift".to_owned();
        fields.extend(drift.map(|text| (&key, format!("\"{text}\""))));
        match dice.below(8) {
            0 => format!("merge({}, {{}})", value::object(fields.into_iter())),
            1 if converts => {
                let name = self.name("local");
                // A local cannot read `each` or `count`.
                let is_shared = self.instance.is_empty();
                let shared = value::object(fields.extract_if(.., |_| is_shared));
                self.add(Block::new("locals", &[]).with(&name, shared));
                match is_shared {
                    true => format!("local.{name}"),
                    false => format!("merge(local.{name}, {})", value::object(fields.into_iter())),
                }
            }
            2 | 3 => value::object(fields.into_iter()),
            _ => {
                let line =
                    |(key, code): &(_, _)| format!("    {key} = {code}{}\n", dice.pick(&["", "", ",", " # why"]));
                format!("{{\n{}  }}", fields.iter().map(line).collect::<String>())
            }
        }
    }

    /// An `ignore_changes` for the key `drift` of `argument`, and that key's text. Where the entry works, the text may
    /// differ from state, so that losing the entry shows.
    fn ignored(&self, argument: &str) -> (Argument, String) {
        // Terraform passes over a dot into a map, and brackets into an object.
        let (dice, is_map) = (self.dice, argument == "triggers");
        let (rest, works) = dice.pick(&[("", true), (".drift", !is_map), ("[\"drift\"]", is_map)]);
        let entry = format!("{argument}{rest}");
        let entries = match dice.below(10) {
            0 => Argument::Bare("all".to_owned()),
            1..8 if dice.has(Feature::Legacy) => Argument::BareList(vec![format!("{entry:?}")]),
            _ => Argument::BareList(vec![entry]),
        };
        (entries, if works && dice.has(Feature::History) { edited("old", "new") } else { "old".to_owned() })
    }

    fn with_replacement(&self, lifecycle: Block) -> Block {
        let dice = self.dice;
        let resources: Vec<_> = self.objects.iter().filter(|object| !object.code.starts_with("module.")).collect();
        if resources.is_empty() || !dice.chance(30) {
            return lifecycle;
        }
        let resource = dice.pick(&resources);
        let (key, instance) = match &resource.shape {
            Shape::List(instance, _) => ("[0]".to_owned(), &**instance),
            Shape::Map(instance, keys) => (format!("[\"{}\"]", keys[0]), &**instance),
            instance => (String::new(), instance),
        };
        let entry = match instance {
            Shape::Object(fields) if dice.chance(50) => format!("{}{key}.{}", resource.code, dice.pick(fields).0),
            _ => resource.code.clone(),
        };
        lifecycle.argument("replace_triggered_by", Argument::BareList(vec![entry]))
    }

    fn with_conditions(&mut self, lifecycle: Block, instance: &Shape) -> Block {
        match self.dice.below(10) {
            0 => lifecycle.holding(Block::condition("precondition", &self.read().text(self.dice))),
            1 => lifecycle.holding(Block::condition("postcondition", &instance.of("self").text(self.dice))),
            _ => lifecycle,
        }
    }

    fn provisioner(&self, instance: &Shape) -> Block {
        let environment = format!("{{ VALUE = {} }}", instance.of("self").text(self.dice));
        let block =
            Block::new("provisioner", &["local-exec"]).literal("command", "true").with("environment", environment);
        match self.dice.below(3) {
            0 if self.dice.has(Feature::Legacy) => block.bare("when", "\"destroy\"").bare("on_failure", "\"continue\""),
            1 => block.bare("when", "destroy"),
            _ => block,
        }
    }

    pub(super) fn data(&mut self) {
        let (name, keys) = (self.name("data.null_data_source"), self.dice.names(2));
        let shape = Shape::Text.map(&keys);
        let inputs = shape.written_out(&mut || self.text());
        self.add(self.with_provider(Block::new("data", &["null_data_source", &name])).with("inputs", inputs));
        // The whole object has a random number in it.
        self.declare(shape.of(format!("data.null_data_source.{name}.outputs")));
    }

    /// The other types have no nested block to make dynamic.
    pub(super) fn dynamic(&mut self) {
        let (dice, source) = (self.dice, self.read());
        let iterator = dice.pick(&["subject", "item", "local", "module"]);
        let text = source.shape.of(format!("{iterator}.value")).text(dice);
        let mut subject = Block::new("dynamic", &["subject"]).with("for_each", format!("[{}]", source.code));
        if iterator != "subject" {
            subject = subject.bare("iterator", iterator);
        }
        let subject = subject.holding(Block::new("content", &[]).with("common_name", format!("md5({text})")));
        self.add(Block::new("resource", &["tls_private_key", "key"]).literal("algorithm", "ED25519"));
        let request = Block::new("resource", &["tls_cert_request", "request"]);
        self.add(request.with("private_key_pem", "tls_private_key.key.private_key_pem").holding(subject));
    }
}
