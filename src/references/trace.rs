//! Follows the values of some definitions through a module's expressions.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::{Arc, LazyLock};

use bstr::ByteSlice;
use memchr::memmem::Finder;

use super::flow::{Flow, Layer, Source};
use super::hop::{Form, Hop, Within};
use super::{Read, Uses};
use crate::limits;
use crate::model::{Module, Resource};
use crate::syntax::{Access, AccessKind, Attribute, Block, Expr, ExprKind, File, For, Item};
use crate::text::{Location, Span};

/// More than this in one value escape, which keeps values that are built from each other from multiplying.
const MOST_FLOWS: usize = 4096;

static LOCAL: LazyLock<Finder> = LazyLock::new(|| Finder::new("local."));

type Scope = Vec<(String, Vec<Flow>)>;

struct Tracer<'m> {
    targets: HashMap<String, Flow>,
    /// Every reference to a target holds one of these.
    words: Vec<Finder<'static>>,
    locals: HashMap<&'m str, Vec<&'m Attribute>>,
    local_flows: HashMap<&'m str, Vec<Flow>>,
    depth: usize,
    uses: HashMap<String, Uses>,
}

pub fn trace(module: &Module, targets: &[Resource]) -> HashMap<String, Uses> {
    let word = |target: &Resource| match target.block.kind() {
        "module" => "module".to_owned(),
        _ => target.type_name().to_owned(),
    };
    let flow = |target: &Resource| {
        let layers = [("count", Layer::List), ("for_each", Layer::Map)]
            .into_iter()
            .filter(|(name, _)| target.attribute(name).is_some());
        let layers = layers.map(|(_, layer)| layer).collect();
        (
            target.address().into(),
            Flow { address: (*target.address()).into(), hops: Vec::new(), layers, is_shared: false },
        )
    };
    let words: BTreeSet<_> = targets.iter().map(word).collect();
    let mut tracer = Tracer {
        targets: targets.iter().map(flow).collect(),
        words: words.iter().map(|word| Finder::new(word).into_owned()).collect(),
        locals: HashMap::new(),
        local_flows: HashMap::new(),
        depth: 0,
        uses: HashMap::new(),
    };
    let homes: HashSet<_> = targets.iter().map(|target| Arc::as_ptr(&target.block.file)).collect();
    let is_about_targets = |file: &File| {
        words.iter().any(|word| file.referred_names().may_hold(word)) || homes.contains(&Arc::as_ptr(&file.source))
    };
    let blocks = module.files.iter().filter(|file| is_about_targets(file)).flat_map(|file| file.body().blocks());
    let mut blocks: Vec<_> = blocks.filter(|block| tracer.mentions_target(block.file.slice(block.span()))).collect();
    // Once a local holds a target, anything that reads that local may read the target.
    if blocks.iter().any(|block| block.kind() == "locals") {
        tracer.locals = module.locals();
        let mut names: Vec<_> = tracer.locals.keys().copied().collect();
        names.sort_unstable();
        names.retain(|name| !tracer.local(name).is_empty());
        let reads_local = |file: &File| names.iter().any(|name| file.referred_names().may_hold(name));
        if !names.is_empty() {
            let files = module.files.iter().filter(|file| is_about_targets(file) || reads_local(file));
            blocks = files.flat_map(|file| file.body().blocks()).collect();
        }
    }
    blocks.into_iter().for_each(|block| tracer.top_level(block));
    tracer.uses
}

impl<'m> Tracer<'m> {
    fn mentions_target(&self, code: &[u8]) -> bool {
        self.words.iter().any(|word| word.find(code).is_some())
    }

    fn top_level(&mut self, block: &Block) {
        if matches!(block.kind(), "locals" | "moved" | "removed" | "terraform") {
            return;
        }
        let mut scope = Scope::new();
        if block.file.slice(block.braces).contains_str("self")
            && let Some(own) = self.targets.get(&*Resource::new(block).address())
        {
            scope.push(("self".to_owned(), vec![Flow { layers: Vec::new(), ..own.clone() }]));
        }
        self.block(block, "each", &mut scope);
    }

    /// `iterator` is the name that the block's `for_each`, if it has one, binds.
    fn block(&mut self, block: &Block, iterator: &str, scope: &mut Scope) {
        let outer = scope.len();
        let for_each = block.body.attribute("for_each").filter(|_| !iterator.is_empty());
        if let Some(for_each) = for_each {
            let elements = self
                .attribute(for_each, scope)
                .into_iter()
                .map(|flow| flow.element().within(Layer::Field("value".to_owned())));
            scope.push((iterator.to_owned(), elements.collect()));
        }
        for item in &block.body.items {
            match item {
                Item::Block(nested) => {
                    self.block(nested, &if nested.is_dynamic() { nested.iterator() } else { "".into() }, scope)
                }
                Item::Attribute(attribute) if for_each.is_some() && attribute.name() == "for_each" => {}
                Item::Attribute(attribute) if block.kind() == "lifecycle" && attribute.name() == "ignore_changes" => {}
                Item::Attribute(attribute) => {
                    let flows = self.attribute(attribute, scope);
                    if !is_reference_list(attribute) && block.kind() != "import" {
                        self.escape(flows, Location::new(&attribute.file, attribute.value));
                    }
                }
            }
        }
        scope.truncate(outer);
    }

    fn attribute(&mut self, attribute: &Attribute, scope: &mut Scope) -> Vec<Flow> {
        let code = attribute.file.slice(attribute.value);
        let mut reached: Vec<_> = scope
            .iter()
            .filter(|(name, flows)| !flows.is_empty() && code.contains_str(name))
            .flat_map(|(_, flows)| flows.clone())
            .collect();
        for at in (!self.locals.is_empty()).then(|| LOCAL.find_iter(code)).into_iter().flatten() {
            let name = &code[at + "local.".len()..];
            let length = name
                .iter()
                .take_while(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-' | 128..))
                .count();
            reached.extend(self.local(&name[..length].to_str_lossy()));
        }
        if reached.is_empty() && !self.mentions_target(code) {
            return Vec::new();
        }
        let within = if is_reference_list(attribute) { Within::ReferenceList } else { Within::Expression };
        match attribute.expr() {
            Ok(expr) if self.depth < limits::EVALUATION_DEPTH => {
                self.expr(expr, Source { file: &attribute.file, within }, scope)
            }
            _ => {
                let named = self.targets.keys().filter(|address| code.contains_str(address)).cloned();
                for address in named.chain(reached.iter().map(|flow| flow.address.to_string())).collect::<BTreeSet<_>>()
                {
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
        let flows: Vec<_> =
            definitions.iter().flat_map(|definition| self.attribute(definition, &mut Scope::new())).collect();
        self.depth -= 1;
        self.local_flows.insert(name, flows.clone());
        flows
    }

    fn uses(&mut self, flow: &Flow) -> &mut Uses {
        self.uses.entry(flow.address.to_string()).or_default()
    }

    fn escape(&mut self, flows: Vec<Flow>, location: Location) {
        for flow in flows {
            let names = flow.hops.iter().filter_map(|hop| hop.name.clone()).collect();
            self.uses(&flow).escapes.push((names, location.clone()));
        }
    }

    fn expr(&mut self, expr: &Expr, source: Source, scope: &mut Scope) -> Vec<Flow> {
        let mut flows = match &expr.kind {
            ExprKind::Wrapped(inner) | ExprKind::Parenthesised(inner) => self.expr(inner, source, scope),
            ExprKind::Name(_) => self.traversal(expr, &[], source, scope),
            ExprKind::Traversal(base, steps) => self.traversal(base, steps, source, scope),
            ExprKind::Tuple(elements) => {
                self.mixed(elements, source, scope).into_iter().map(|flow| flow.within(Layer::List)).collect()
            }
            ExprKind::Object(fields) => (fields.iter())
                .flat_map(|(key, value)| {
                    self.expr(key, source, scope);
                    let layer = key.as_str().map_or(Layer::Map, |name| Layer::Field(name.to_owned()));
                    self.expr(value, source, scope).into_iter().map(move |flow| flow.within(layer.clone()))
                })
                .collect(),
            ExprKind::Conditional(parts) => {
                self.expr(&parts[0], source, scope);
                self.mixed(&parts[1..], source, scope)
            }
            ExprKind::Call { name, args, expand_last } => self.call(expr, name, args, *expand_last, source, scope),
            ExprKind::For(each) => self.comprehension(each, source, scope),
            _ => {
                expr.children().into_iter().for_each(|child| _ = self.expr(child, source, scope));
                Vec::new()
            }
        };
        if flows.len() > MOST_FLOWS || flows.iter().any(|flow| flow.layers.len() + flow.hops.len() > limits::NESTING) {
            self.escape(std::mem::take(&mut flows), Location::new(source.file, expr.span));
        }
        flows
    }

    /// The flows of values that end up in one place.
    fn mixed(&mut self, exprs: &[Expr], source: Source, scope: &mut Scope) -> Vec<Flow> {
        let (mut flows, mut is_shared) = (Vec::new(), false);
        for expr in exprs {
            let own = self.expr(expr, source, scope);
            let is_nothing =
                matches!(&*source.file.text(expr.span), "null" | "[]" | "{}" | "[null]" | "\"\"" | "[\"\"]");
            is_shared |= own.is_empty() && !is_nothing;
            flows.extend(own);
        }
        let type_of = |flow: &Flow| {
            flow.address
                .rsplit_once('.')
                .filter(|(kind, _)| *kind != "module")
                .map_or(&*flow.address, |(kind, _)| kind)
                .to_owned()
        };
        is_shared |= flows.windows(2).any(|pair| type_of(&pair[0]) != type_of(&pair[1]));
        flows.into_iter().map(|flow| Flow { is_shared: flow.is_shared || is_shared, ..flow }).collect()
    }

    fn traversal(&mut self, base: &Expr, steps: &[Access], source: Source, scope: &mut Scope) -> Vec<Flow> {
        for step in steps {
            if let AccessKind::Index(index) = &step.kind {
                self.expr(index, Source { within: Within::Expression, ..source }, scope);
            }
        }
        let (flows, used) = match &base.kind {
            ExprKind::Name(root) => self.named(root, base.span, steps, source, scope),
            _ => (self.expr(base, source, scope), 0),
        };
        let follow = |flow: Flow| {
            let known = flow.hops.len();
            let flow = flow.follow(&steps[used..], source, base.span.start)?;
            self.record(&flow, known);
            Some(flow)
        };
        flows.into_iter().filter_map(follow).collect()
    }

    fn record(&mut self, flow: &Flow, known_hops: usize) {
        if flow.hops.len() > known_hops {
            self.uses(flow).reads.push(Read { hops: flow.hops.clone(), is_shared: flow.is_shared });
        }
    }

    /// The flows of a name, and how many of `steps` are part of it.
    fn named(&mut self, root: &str, span: Span, steps: &[Access], source: Source, scope: &Scope) -> (Vec<Flow>, usize) {
        if let Some((_, flows)) = scope.iter().rev().find(|(name, _)| name == root) {
            return (flows.clone(), 0);
        }
        let used = if root == "data" { 2 } else { 1 };
        let Some(words) =
            steps.get(..used).and_then(|steps| steps.iter().map(Access::name).collect::<Option<Vec<_>>>())
        else {
            return (Vec::new(), 0);
        };
        if root == "local" {
            return (self.local(words[0]), used);
        }
        let target = self.targets.get(&format!("{root}.{}", words.join("."))).cloned();
        if let Some(target) = &target {
            self.uses(target).mentions.push(Location::new(source.file, span.to(steps[used - 1].span)));
        }
        (Vec::from_iter(target), used)
    }

    fn call(
        &mut self,
        call: &Expr,
        name: &str,
        args: &[Expr],
        expand_last: bool,
        source: Source,
        scope: &mut Scope,
    ) -> Vec<Flow> {
        let keeps_all = matches!(name, "try" | "coalesce" | "coalescelist" | "concat" | "merge" | "setunion");
        let (carried, others) = args.split_at(if keeps_all { args.len() } else { args.len().min(1) });
        let flows =
            self.mixed(carried, source, scope).into_iter().map(|flow| if expand_last { flow.element() } else { flow });
        let flows: Vec<_> = flows.collect();
        let location = Location::new(source.file, call.span);
        for other in others {
            let handed = self.expr(other, source, scope);
            self.escape(handed, location.clone());
        }
        let each = |change: fn(Flow) -> Flow| flows.iter().cloned().map(change).collect();
        match (name, others.first().and_then(|key| Some((key.as_str()?, key.span)))) {
            ("lookup", Some((key, span))) => {
                let (location, within) = (Location::new(source.file, span), source.within);
                let hop = Hop {
                    name: Some(key.to_owned()),
                    form: Form::Lookup,
                    location,
                    expression_start: call.span.start,
                    within,
                };
                let taken = flows.into_iter().filter_map(|flow| Some((flow.hops.len(), flow.take(hop.clone())?)));
                taken.map(|(known, flow)| (self.record(&flow, known), flow).1).collect()
            }
            ("lookup" | "one" | "element", _) => each(Flow::element),
            ("values", _) => each(|flow| flow.element().within(Layer::List)),
            ("flatten", _) => each(|mut flow| {
                while flow.layers.pop_if(|layer| *layer == Layer::List).is_some() {}
                flow.within(Layer::List)
            }),
            ("length" | "keys" | "can", _) => Vec::new(),
            ("tolist" | "toset" | "tomap" | "slice" | "reverse" | "distinct" | "sensitive" | "nonsensitive", _) => {
                flows
            }
            _ if keeps_all => flows,
            _ => {
                self.escape(flows, location);
                Vec::new()
            }
        }
    }

    fn comprehension(&mut self, each: &For, source: Source, scope: &mut Scope) -> Vec<Flow> {
        let elements = self.expr(&each.collection, source, scope).into_iter().map(Flow::element).collect();
        let outer = scope.len();
        scope.extend(each.key_name.iter().map(|name| (name.clone(), Vec::new())));
        scope.push((each.value_name.clone(), elements));
        each.key.iter().chain(&each.condition).for_each(|part| _ = self.expr(part, source, scope));
        let values = self.expr(&each.value, source, scope);
        scope.truncate(outer);
        let layers = [(each.key.is_none() || each.grouped, Layer::List), (each.key.is_some(), Layer::Map)];
        let wrap = |flow: Flow| {
            layers.iter().filter(|(applies, _)| *applies).fold(flow, |flow, (_, layer)| flow.within(layer.clone()))
        };
        values.into_iter().map(wrap).collect()
    }
}

fn is_reference_list(attribute: &Attribute) -> bool {
    matches!(attribute.name(), "depends_on" | "replace_triggered_by")
}
