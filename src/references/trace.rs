//! Follows some values through one module's expressions.

mod expression;

use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::{Arc, LazyLock};

use bstr::ByteSlice;
use memchr::memmem::Finder;

use super::flow::{Flow, Layer, Source};
use super::hop::Within;
use super::scope::{self, Place, Role};
use super::uses::{Escape, Exit, Uses};
use crate::limits;
use crate::model::{Address, Declaration, Kind, Module, RESERVED_VARIABLES};
use crate::syntax::lexer::is_name_byte;
use crate::syntax::{Attribute, Block, File};
use crate::text::Location;

static LOCAL: LazyLock<Finder> = LazyLock::new(|| Finder::new("local."));

type Scope = scope::Scope<Vec<Flow>>;

/// What the names that tracing starts from hold.
pub type Seeds = HashMap<Address, Vec<Flow>>;

/// What the flows stand for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Followed {
    Value,
    /// A sensitive mark. Where a value would escape, its mark passes to the result.
    Mark,
}

/// Values that leave the module, as an output or as an argument of a call.
pub struct Handover {
    /// The output, or the call.
    pub holder: Address,
    /// The attribute that they leave by.
    pub name: String,
    pub location: Location,
    pub flows: Vec<Flow>,
}

impl Handover {
    pub fn escape(&self, uses: &mut HashMap<Address, Uses>, exit: &Exit) {
        escape(uses, &self.flows, &self.location, exit);
    }
}

fn escape(uses: &mut HashMap<Address, Uses>, flows: &[Flow], location: &Location, exit: &Exit) {
    for flow in flows {
        let escape = Escape { names: flow.names(), location: location.clone(), exit: exit.clone() };
        uses.entry(flow.address.clone()).or_default().escapes.push(escape);
    }
}

pub struct Tracer<'m> {
    seeds: Seeds,
    followed: Followed,
    /// The marks that the expression in hand has taken on from its parts.
    taken_on: Vec<Flow>,
    /// Every reference to a seed holds one of these.
    words: Vec<Finder<'static>>,
    locals: HashMap<&'m str, Vec<&'m Attribute>>,
    local_flows: HashMap<&'m str, Vec<Flow>>,
    depth: usize,
    uses: &'m mut HashMap<Address, Uses>,
    handovers: Vec<Handover>,
}

impl<'m> Tracer<'m> {
    /// Adds to `uses` what `module` and `companions`, which are blocks of its tests and queries, do with `seeds`.
    pub fn run(
        module: &'m Module,
        companions: &[&'m Block],
        seeds: Seeds,
        followed: Followed,
        uses: &'m mut HashMap<Address, Uses>,
    ) -> Vec<Handover> {
        let words: BTreeSet<_> = seeds.keys().map(|address| address.word().to_owned()).collect();
        let homes = seeds.keys().flat_map(|address| module.declarations(address));
        let homes: HashSet<_> = homes.map(|declaration| Arc::as_ptr(&declaration.block.file)).collect();
        let finders = words.iter().map(|word| Finder::new(word).into_owned()).collect();
        let (locals, local_flows, handovers, taken_on) = Default::default();
        let mut tracer =
            Self { seeds, followed, taken_on, words: finders, locals, local_flows, depth: 0, uses, handovers };

        let is_about_seeds = |file: &File| {
            words.iter().any(|word| file.referred_names().may_hold(word)) || homes.contains(&Arc::as_ptr(&file.source))
        };
        let blocks = module.files.iter().filter(|file| is_about_seeds(file)).flat_map(|file| file.body().blocks());
        let mut blocks: Vec<_> = blocks.filter(|block| tracer.mentions_seed(block.file.slice(block.span()))).collect();
        // Once a local holds a value, anything that reads that local may read the value.
        if blocks.iter().any(|block| block.kind() == "locals") {
            tracer.locals = module.locals();
            let mut names: Vec<_> = tracer.locals.keys().copied().collect();
            names.sort_unstable();
            names.retain(|name| !tracer.local(name).is_empty());
            let reads_local = |file: &File| names.iter().any(|name| file.referred_names().may_hold(name));
            if !names.is_empty() {
                let files = module.files.iter().filter(|file| is_about_seeds(file) || reads_local(file));
                let is_concerned = |code: &[u8]| {
                    tracer.mentions_seed(code) || locals_in(code).any(|name| names.binary_search(&&*name).is_ok())
                };
                let all = files.flat_map(|file| file.body().blocks());
                blocks = all.filter(|block| is_concerned(block.file.slice(block.span()))).collect();
            }
        }
        let blocks = blocks.into_iter().chain(companions.iter().copied()).filter(|block| block.kind() != "locals");
        for declaration in blocks.flat_map(Declaration::all_in) {
            let each = tracer.declaration(&declaration, &[]);
            // One `for_each` serves a block and all that override it.
            let layers = if each.is_empty() { Vec::new() } else { module.declarations(&declaration.address) };
            layers
                .iter()
                .filter(|layer| !std::ptr::eq(layer.block, declaration.block))
                .for_each(|layer| _ = tracer.declaration(layer, &each));
        }
        tracer.handovers
    }

    fn mentions_seed(&self, code: &[u8]) -> bool {
        self.words.iter().any(|word| word.find(code).is_some())
    }

    /// Gives what its own `each` holds. `inherited` is what that of another layer does.
    fn declaration(&mut self, declaration: &Declaration, inherited: &[Flow]) -> Vec<Flow> {
        let mut each = Vec::new();
        let Declaration { address, block: top, .. } = declaration;
        let has_self = address.kind().is_typed()
            && self.seeds.contains_key(address)
            && top.file.slice(top.braces).contains_str("self");
        let own = Vec::from_iter(has_self.then(|| Flow::new(address.clone())));
        let mut visit = |Place { attribute, block, role }: Place, scope: &mut Scope| {
            let within = if role == Role::Dependency { Within::ReferenceList } else { Within::Expression };
            let flows = if role == Role::Moved { Vec::new() } else { self.attribute(attribute, within, scope) };
            let (name, location) = (attribute.name(), || Location::new(&attribute.file, attribute.value));
            let is_handover = std::ptr::eq(block, *top)
                && match address.kind() {
                    Kind::Output => name == "value" && crate::syntax::is_configuration(&top.file.path),
                    Kind::Module => !RESERVED_VARIABLES.contains(&name),
                    _ => false,
                };
            match role {
                Role::Collection => {
                    if let Some(mark) =
                        flows.iter().find(|flow| self.followed == Followed::Mark && flow.layers.is_empty())
                        && !block.is_dynamic()
                    {
                        self.uses(mark).marked.collections.push(location());
                    }
                    let elements = self.elements(flows, location()).into_iter();
                    let elements: Vec<_> = elements.map(|flow| flow.within(Layer::Field("value".to_owned()))).collect();
                    if block.is_dynamic() {
                        return elements;
                    }
                    each.clone_from(&elements);
                    return [&elements, inherited].concat();
                }
                _ if flows.is_empty() => {}
                Role::Value if is_handover => self.handovers.push(Handover {
                    holder: address.clone(),
                    name: name.to_owned(),
                    location: location(),
                    flows,
                }),
                Role::Value => {
                    let is_stored = top.kind() == "resource" && !is_in_meta_block(top, attribute);
                    if self.followed == Followed::Mark && is_stored && name != "count" {
                        self.uses(&flows[0]).marked.arguments.push(location());
                    }
                    self.escape(flows, location());
                }
                Role::Dependency | Role::Object | Role::Moved => {}
            }
            Vec::new()
        };
        let mut walk = |scope: &mut Scope| scope::walk(declaration, scope, &mut visit);
        Scope::default().with("self", own, |scope| scope.with("each", inherited.to_vec(), &mut walk));
        each
    }

    /// What one element of a value holds. Going over an instance's own attributes cannot be followed.
    fn elements(&mut self, flows: Vec<Flow>, location: Location) -> Vec<Flow> {
        let (instances, collections) = flows.into_iter().partition(Flow::is_instance);
        self.escape(instances, location);
        Vec::into_iter(collections).map(Flow::element).collect()
    }

    fn attribute(&mut self, attribute: &Attribute, within: Within, scope: &mut Scope) -> Vec<Flow> {
        let code = attribute.file.slice(attribute.value);
        let mut reached: Vec<_> = scope
            .bindings()
            .filter(|(name, flows)| !flows.is_empty() && code.contains_str(name))
            .flat_map(|(_, flows)| flows.clone())
            .collect();
        for name in (!self.locals.is_empty()).then(|| locals_in(code)).into_iter().flatten() {
            reached.extend(self.local(&name));
        }
        if reached.is_empty() && !self.mentions_seed(code) {
            return Vec::new();
        }
        match attribute.expr() {
            Ok(expr) if self.depth < limits::EVALUATION_DEPTH => {
                self.expr(expr, Source { file: &attribute.file, within }, scope)
            }
            _ => {
                let named = self
                    .seeds
                    .iter()
                    .filter(|(address, _)| code.contains_str(&***address))
                    .flat_map(|(_, flows)| flows);
                for address in named.chain(&reached).map(|flow| flow.address.clone()).collect::<BTreeSet<_>>() {
                    self.uses.entry(address).or_default().unparsed.push(attribute.location());
                }
                Vec::new()
            }
        }
    }

    fn local(&mut self, name: &str) -> Vec<Flow> {
        if let Some(known) = self.local_flows.get(name) {
            return known.clone();
        }
        let Some((&name, definitions)) =
            self.locals.get_key_value(name).filter(|_| self.depth <= limits::EVALUATION_DEPTH)
        else {
            return Vec::new();
        };
        let definitions = definitions.clone();
        self.local_flows.insert(name, Vec::new());
        self.depth += 1;
        let flows: Vec<_> = definitions
            .iter()
            .flat_map(|definition| self.attribute(definition, Within::Expression, &mut Scope::default()))
            .collect();
        self.depth -= 1;
        self.local_flows.insert(name, flows.clone());
        flows
    }

    fn uses(&mut self, flow: &Flow) -> &mut Uses {
        self.uses.entry(flow.address.clone()).or_default()
    }

    fn escape(&mut self, flows: Vec<Flow>, location: Location) {
        escape(self.uses, &flows, &location, &Exit::Code);
        self.take_on(&flows);
    }

    fn take_on(&mut self, flows: &[Flow]) {
        let mark = flows.first().filter(|_| self.followed == Followed::Mark && self.taken_on.is_empty());
        self.taken_on.extend(mark.map(|mark| Flow::new(mark.address.clone())));
    }
}

/// The name after each `local.` in `code`, found without parsing it.
fn locals_in(code: &[u8]) -> impl Iterator<Item = Cow<'_, str>> {
    LOCAL.find_iter(code).map(|at| {
        let rest = &code[at + "local.".len()..];
        let length = rest.iter().take_while(|byte| is_name_byte(byte)).count();
        rest[..length].to_str_lossy()
    })
}

/// Whether `attribute` is in a block of `resource` that is for Terraform, and not for the provider.
fn is_in_meta_block(resource: &Block, attribute: &Attribute) -> bool {
    let mut meta = resource.body.blocks().filter(|it| ["connection", "lifecycle", "provisioner"].contains(&it.kind()));
    meta.any(|block| block.braces.contains(attribute.value))
}
