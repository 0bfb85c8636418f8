//! What each kind of expression does with the values that reach it.

use super::{Followed, Scope, Tracer};
use crate::limits;
use crate::model::{Address, Kind};
use crate::references::flow::{Flow, Layer, Source};
use crate::references::hop::{Form, Hop, Within};
use crate::references::scope::address_of;
use crate::references::uses::Read;
use crate::syntax::{Access, AccessKind, BinaryOperator, Expr, ExprKind, For};
use crate::text::{Location, Span};

/// More than this in one value escape, which keeps values that are built from each other from multiplying.
const MOST_FLOWS: usize = 4096;

impl Tracer<'_> {
    /// For an expression whose value is used up: joined into text, compared, or taken as a key.
    fn consume(&mut self, expr: &Expr, source: Source, scope: &mut Scope) {
        let flows = self.expr(expr, source, scope);
        self.escape(flows, Location::new(source.file, expr.span));
    }

    pub(super) fn expr(&mut self, expr: &Expr, source: Source, scope: &mut Scope) -> Vec<Flow> {
        let outer = std::mem::take(&mut self.taken_on);
        let mut flows = match &expr.kind {
            ExprKind::Wrapped(inner) | ExprKind::Parenthesised(inner) => self.expr(inner, source, scope),
            ExprKind::Name(_) => self.traversal(expr, &[], source, scope),
            ExprKind::Traversal(base, steps) => self.traversal(base, steps, source, scope),
            ExprKind::Tuple(elements) => {
                self.mixed(elements, source, scope).into_iter().map(|flow| flow.within(Layer::List)).collect()
            }
            ExprKind::Object(fields) => (fields.iter())
                .flat_map(|(key, value)| {
                    self.consume(key, source, scope);
                    let layer = key.as_str().map_or(Layer::Map, |name| Layer::Field(name.to_owned()));
                    // Any key could be the computed one, or one of the others.
                    let is_shared = layer == Layer::Map && fields.len() > 1;
                    self.expr(value, source, scope)
                        .into_iter()
                        .map(move |flow| flow.shared_if(is_shared).within(layer.clone()))
                })
                .collect(),
            ExprKind::Conditional(parts) => {
                self.inspect(&parts[0], source, scope);
                let flows = self.mixed(&parts[1..], source, scope);
                self.unify(&flows, &Location::new(source.file, expr.span));
                flows
            }
            ExprKind::Call { name, args, expand_last } => self.call(expr, name, args, *expand_last, source, scope),
            ExprKind::For(each) => self.comprehension(each, source, scope),
            // Whether there is a value says nothing of what is in it.
            ExprKind::Binary(BinaryOperator::Eq | BinaryOperator::NotEq, sides)
                if sides.iter().any(|side| is_nothing(side, source)) =>
            {
                sides.iter().for_each(|side| self.inspect(side, source, scope));
                Vec::new()
            }
            _ => {
                expr.children().into_iter().for_each(|child| self.consume(child, source, scope));
                Vec::new()
            }
        };
        if flows.len() > MOST_FLOWS || flows.iter().any(|flow| flow.layers.len() + flow.hops.len() > limits::NESTING) {
            self.escape(std::mem::take(&mut flows), Location::new(source.file, expr.span));
        }
        flows.extend(std::mem::replace(&mut self.taken_on, outer));
        flows
    }

    /// For an expression that decides a result, and of whose value nothing is in it.
    fn inspect(&mut self, expr: &Expr, source: Source, scope: &mut Scope) {
        let mut flows = self.expr(expr, source, scope);
        flows.retain(|flow| flow.layers.is_empty());
        self.take_on(&flows);
    }

    /// The flows of values that end up in one place.
    fn mixed(&mut self, exprs: &[Expr], source: Source, scope: &mut Scope) -> Vec<Flow> {
        let (mut flows, mut is_shared) = (Vec::new(), false);
        for expr in exprs {
            let own = self.expr(expr, source, scope);
            is_shared |= own.is_empty() && !is_nothing(expr, source);
            flows.extend(own);
        }
        // A field that two module calls both have is still two outputs.
        let are_alike = |a: &Address, b: &Address| {
            a == b || a.kind().is_typed() && (a.kind(), a.type_name()) == (b.kind(), b.type_name())
        };
        is_shared |= flows.windows(2).any(|pair| !are_alike(&pair[0].address, &pair[1].address));
        let is_mixed = flows.windows(2).any(|pair| pair[0].address != pair[1].address);
        flows
            .into_iter()
            .map(|flow| Flow { has_siblings: flow.has_siblings || is_mixed, ..flow.shared_if(is_shared) })
            .collect()
    }

    /// Notes the instances among `flows` that must keep a type in common with other values.
    fn unify(&mut self, flows: &[Flow], location: &Location) {
        for flow in flows.iter().filter(|flow| flow.hops.is_empty() && (flow.is_shared || flow.has_siblings)) {
            self.uses(flow).unified.push(location.clone());
        }
    }

    fn traversal(&mut self, base: &Expr, steps: &[Access], source: Source, scope: &mut Scope) -> Vec<Flow> {
        for step in steps {
            if let AccessKind::Index(index) = &step.kind {
                self.inspect(index, Source { within: Within::Expression, ..source }, scope);
            }
        }
        let (flows, used) = match &base.kind {
            ExprKind::Name(root) => self.named(root, base.span, steps, source, scope),
            _ => (self.expr(base, source, scope), 0),
        };
        let follow = |flow: Flow| {
            let known = flow.hops.len();
            let whole = || Location::new(source.file, base.span.to(steps.last().map_or(base.span, |last| last.span)));
            let flow =
                flow.follow(&steps[used..], source, base.span.start, &mut |picked| self.escape(vec![picked], whole()))?;
            self.record(&flow, known);
            Some(flow)
        };
        flows.into_iter().filter_map(follow).collect()
    }

    fn record(&mut self, flow: &Flow, known_hops: usize) {
        if flow.hops.len() > known_hops {
            self.uses(flow).reads.push(Read {
                hops: flow.hops.clone(),
                earlier_hops: known_hops,
                is_shared: flow.is_shared,
                has_siblings: flow.has_siblings,
            });
        }
    }

    /// The flows of a name, and how many of `steps` are part of it.
    fn named(&mut self, root: &str, span: Span, steps: &[Access], source: Source, scope: &Scope) -> (Vec<Flow>, usize) {
        if let Some(flows) = scope.get(root) {
            return (flows.clone(), 0);
        }
        let Some((address, used)) = address_of(root, steps.iter().map(Access::name)) else { return (Vec::new(), 0) };
        if address.kind() == Kind::Local {
            return (self.local(address.name()), used);
        }
        let flows = self.seeds.get(&address).cloned().unwrap_or_default();
        if let Some(own) = flows.first().filter(|flow| flow.address == address && flow.layers.len() < 2) {
            self.uses(own).mentions.push(Location::new(source.file, span.to(steps[used - 1].span)));
        }
        (flows, used)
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
        let has_default = name == "lookup" && args.get(2).is_some_and(|default| !is_nothing(default, source));
        // A default stands in for a whole element, so what is read from the result may be read from it.
        let flows: Vec<_> = flows
            .map(|flow| {
                let holds_more = !flow.layers.is_empty();
                flow.shared_if(has_default && holds_more)
            })
            .collect();
        let location = Location::new(source.file, call.span);
        if matches!(name, "coalesce" | "setunion" | "tolist" | "toset" | "tomap" | "distinct") {
            self.unify(&flows, &location);
        }
        // A set's order follows its elements' attributes.
        for flow in flows.iter().filter(|flow| matches!(name, "toset" | "setunion") && flow.hops.is_empty()) {
            self.uses(flow).unified.push(location.clone());
        }
        let handed: Vec<_> = others.iter().flat_map(|other| self.expr(other, source, scope)).collect();
        match name {
            "zipmap" if flows.is_empty() => {
                return self.elements(handed, location).into_iter().map(|flow| flow.within(Layer::Map)).collect();
            }
            _ if self.followed == Followed::Value => {}
            "nonsensitive" | "issensitive" => {
                return flows.into_iter().filter(|flow| name == "nonsensitive" && !flow.layers.is_empty()).collect();
            }
            "toset" | "setunion" | "distinct" | "coalesce" | "one" => self.take_on(&flows),
            _ => {}
        }
        self.escape(handed, location.clone());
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
            ("one", _) => each(Flow::element),
            ("lookup" | "element", _) => self.elements(flows, location),
            ("values", _) => self.elements(flows, location).into_iter().map(|flow| flow.within(Layer::List)).collect(),
            ("flatten", _) => each(|mut flow| {
                while flow.layers.pop_if(|layer| *layer == Layer::List).is_some() {}
                flow.within(Layer::List)
            }),
            ("chunklist", _) if self.followed == Followed::Value => each(|flow| flow.within(Layer::List)),
            ("can", _) => Vec::new(),
            ("length" | "keys", _) => {
                self.elements(flows, location);
                Vec::new()
            }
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
        let collection = self.expr(&each.collection, source, scope);
        let elements = self.elements(collection, Location::new(source.file, each.collection.span));
        let values = scope.inside(each, elements, |scope| {
            each.key.iter().chain(&each.condition).for_each(|part| self.consume(part, source, scope));
            self.expr(&each.value, source, scope)
        });
        let layers = [(each.key.is_none() || each.grouped, Layer::List), (each.key.is_some(), Layer::Map)];
        let wrap = |flow: Flow| {
            layers.iter().filter(|(applies, _)| *applies).fold(flow, |flow, (_, layer)| flow.within(layer.clone()))
        };
        values.into_iter().map(wrap).collect()
    }
}

fn is_nothing(expr: &Expr, source: Source) -> bool {
    matches!(&*source.file.text(expr.span), "null" | "[]" | "{}" | "[null]" | "\"\"" | "[\"\"]")
}
