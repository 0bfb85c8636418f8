//! Whether a definition can have a path, and in what form: by Terraform's own blocks, a provider's schema, or a module's
//! variables.

use std::sync::Arc;

use super::site::Site;
use super::step::{Breadth, Step, dotted};
use super::subject::Subject;
use crate::model::schema::{ANY_NAME, Field, Object, Shape, bundled, own_block};
use crate::prose::{did_you_mean, nearest};

/// The blocks that need a label, which a path does not give.
const LABELLED: [&str; 4] = ["backend", "provisioner", "provider_meta", "state_store"];

pub struct Fit {
    /// One for each name of the path. What nothing describes is an argument of any type.
    pub fields: Vec<Field>,
    /// Why the fields may not be right, as the cost of relying on them.
    pub doubt: Option<String>,
}

pub enum Misfit {
    /// Its type has no such name.
    Lacks { why: String, order: usize },
    /// It has none of the blocks or elements that the path goes through, and one cannot be made up.
    HasNone(String),
    /// It has what was meant, in a form that the path cannot go into.
    Shape(String),
}

/// What describes the top level of a definition.
struct Root {
    object: Arc<Object>,
    doubt: Option<String>,
    /// The provider in use may have names that it lacks.
    may_lag: bool,
}

/// It also keeps the step's tally.
pub fn fit(subject: &Subject, step: &Step, site: &Site, breadth: Breadth) -> Result<Fit, Misfit> {
    let fit = Fitter { subject, step, site, breadth }.fit();
    match &fit {
        Ok(_) | Err(Misfit::Shape(_)) => step.tally.fit(),
        Err(_) if step.tally.has_fitted() => {}
        Err(Misfit::Lacks { why, order }) => step.tally.miss(*order, why),
        Err(Misfit::HasNone(why)) => step.tally.miss(0, why),
    }
    fit
}

struct Fitter<'a, 'm> {
    subject: &'a Subject<'a, 'm>,
    step: &'a Step,
    site: &'a Site<'a>,
    breadth: Breadth,
}

impl Fitter<'_, '_> {
    fn fit(&self) -> Result<Fit, Misfit> {
        let (site, path) = (self.site, &self.step.path);
        let written = site.depth() + usize::from(!site.items.is_empty());
        let Root { object, mut doubt, may_lag } = self.root(site.chain.get(1).map_or(&path[0], |block| block.name()));
        let (mut holder, mut fields) = (Shape::Object(object), Vec::<Field>::new());
        for (depth, name) in path.iter().enumerate() {
            let block = site.chain.get(depth + 1);
            let name = block.map_or(name.as_str(), |block| block.name());
            let is_in_block = fields.last().is_none_or(|parent| parent.is_block);
            let mut field = match inside(&holder, is_in_block, name) {
                Ok(field) => field,
                // What the code has, the provider in use takes.
                Err(_) if depth < written => Field::plain(name, Shape::Dynamic),
                Err(Some(object)) => match self.lack(object, depth, name) {
                    Misfit::Lacks { why, order: usize::MAX } if may_lag && self.breadth == Breadth::One => {
                        doubt = Some(format!("{why} in the bundled schema, which may be older than the provider"));
                        Field::plain(name, Shape::Dynamic)
                    }
                    lack => {
                        if may_lag {
                            self.subject.leave_path_unchecked(self.step);
                        }
                        return Err(lack);
                    }
                },
                Err(None) => {
                    return Err(Misfit::Shape(format!("`{}` is {holder}, which has no keys", dotted(&path[..depth]))));
                }
            };
            if depth >= written && depth + 1 < path.len() {
                let is_labelled = field.is_block && depth == 0 && LABELLED.contains(&name);
                let is_objects = !field.is_block && field.shape.is_sequence() && field.shape.object().is_some();
                if name == "*" || is_labelled || is_objects && !is_keyed_list(&field.shape) {
                    let why =
                        format!("nothing that matches has `{}`, and tfmod cannot make one up", dotted(&path[..=depth]));
                    return Err(Misfit::HasNone(why));
                }
            }
            if let Some(backend) =
                block.filter(|block| block.kind() == "backend" && site.chain[0].kind() == "terraform")
            {
                match own_block(&format!("backend.{}", backend.label(0))) {
                    Some(known) => field.shape = Shape::Object(known.clone()),
                    None => doubt = Some(format!("tfmod does not know what the `{}` backend takes", backend.label(0))),
                }
            }
            holder = field.shape.clone();
            fields.push(field);
        }
        Ok(Fit { fields, doubt })
    }

    fn root(&self, first: &str) -> Root {
        let (subject, kind) = (self.subject, self.subject.resource.block.kind());
        let certain = |object: &Arc<Object>| Root { object: object.clone(), doubt: None, may_lag: false };
        let own = own_block(kind).cloned().unwrap_or_default();
        match kind {
            _ if own.field(first).is_some() => certain(&own),
            "data" if let Some(built_in) = own_block(&subject.type_key()) => certain(built_in),
            "resource" | "data" | "provider" => self.of_provider(first),
            "module" => self.of_callee(first),
            _ => certain(&own),
        }
    }

    fn of_provider(&self, first: &str) -> Root {
        let (subject, requirements) = (self.subject, self.subject.pass.module.requirements());
        let (is_exact, is_written) =
            (self.breadth == Breadth::One, self.site.depth() > 0 || !self.site.items.is_empty());
        // The providers that 0.11 can run are older than any that is bundled.
        let in_force = subject.schema().filter(|_| !requirements.needs_legacy_syntax());
        let has_it = |object: &Arc<Object>| object.field(first).is_some();
        if let Some(object) = in_force.clone().filter(|object| has_it(object) || !is_exact && !is_written) {
            return Root { may_lag: subject.schema_may_lag(), object, doubt: None };
        }
        // Another version shows the form that it is likely to have.
        let mut versions = bundled_versions(subject);
        let other = if is_exact || is_written { versions.find(has_it) } else { versions.next() };
        let is_map = |object: &Arc<Object>| object.field(first).is_some_and(|it| matches!(it.shape, Shape::Map(_)));
        let doubt = (!(is_written && other.as_ref().is_some_and(is_map))).then(|| unvouched(subject, self.step));
        let is_allowed = || {
            let mut allowed = subject.pass.context.inputs.schemas.candidates(subject.pass.module, subject.resource);
            allowed.any(|schema| has_it(&schema.root))
        };
        match in_force {
            Some(object) if !is_written && !is_allowed() => {
                Root { may_lag: subject.schema_may_lag(), object, doubt: None }
            }
            _ => Root { object: other.unwrap_or_else(anything), doubt, may_lag: false },
        }
    }

    fn of_callee(&self, first: &str) -> Root {
        let Some(callee) = self.subject.pass.home().callee(self.subject.resource.name()) else {
            let is_guess = self.breadth == Breadth::All && self.site.items.is_empty();
            let doubt = is_guess.then(|| format!("its module is out of sight, and may have no variable `{first}`"));
            return Root { object: anything(), doubt, may_lag: false };
        };
        let variables = callee.module().definitions("variable");
        let mut fields: Vec<_> = variables
            .iter()
            .map(|variable| {
                let declared =
                    variable.attribute("type").filter(|_| variable.name() == first).and_then(|it| it.expr().ok());
                let default = variable.attribute("default").map(|default| default.value_text());
                Field {
                    required: default.is_none(),
                    computed: default.is_some_and(|default| !["{}", "[]", "null"].contains(&&*default)),
                    ..Field::plain(variable.name(), declared.map_or(Shape::Dynamic, Shape::declared))
                }
            })
            .collect();
        fields.sort_by(|a, b| a.name.cmp(&b.name));
        Root { object: Arc::new(Object { fields }), doubt: None, may_lag: false }
    }

    /// `holder` has no `name` that can be set.
    fn lack(&self, holder: &Object, depth: usize, name: &str) -> Misfit {
        let (resource, path) = (self.subject.resource, &self.step.path);
        let singular = name.strip_suffix('s').and_then(|singular| holder.field(singular));
        if let Some(blocks) =
            singular.filter(|it| depth + 2 == path.len() && !it.at_most_one && is_keyed_list(&it.shape))
        {
            return Misfit::Shape(format!("`{}` has `{}` blocks in place of a map", resource.type_name(), blocks.name));
        }
        if self.breadth != Breadth::One && self.step.tally.has_fitted() {
            return Misfit::Lacks { why: String::new(), order: usize::MAX };
        }
        let own = own_block(resource.block.kind()).filter(|_| depth == 0).into_iter().flat_map(|own| &own.fields);
        let known = || holder.fields.iter().chain(own.clone()).filter(|it| !it.read_only).map(|it| it.name.as_str());
        let order = nearest(name, known()).map_or(usize::MAX, |near| strsim::damerau_levenshtein(name, near));
        let who = match resource.block.kind() {
            _ if self.breadth != Breadth::One => "nothing that matches takes".to_owned(),
            "terraform" if let Some(backend) = self.site.chain.get(1).filter(|it| it.kind() == "backend") => {
                format!("the `{}` backend does not take", backend.label(0))
            }
            "resource" | "data" | "provider" => format!("`{}` does not take", resource.type_name()),
            "module" => format!("`{}` does not take", self.subject.address),
            kind => format!("`{kind}` blocks do not take"),
        };
        let (hint, order) = match holder.field(name) {
            Some(_) => (", which only the provider sets".to_owned(), 0),
            None => (did_you_mean(name, known()), order),
        };
        Misfit::Lacks { why: format!("{who} `{}`{hint}", dotted(&path[..=depth])), order }
    }
}

/// The cost of writing a path that no schema in force has.
pub fn unvouched(subject: &Subject, step: &Step) -> String {
    format!("no schema says that `{}` takes `{}`", subject.resource.type_name(), step.dotted())
}

/// The subject's type in each bundled version of its provider, the oldest first.
pub fn bundled_versions(subject: &Subject) -> impl Iterator<Item = Arc<Object>> + use<> {
    let (provider, key) = (subject.resource.provider_name(), subject.type_key());
    let official = subject.pass.module.requirements().official(&provider).map(str::to_owned);
    let versions = bundled().iter().filter(move |bundle| Some(bundle.provider) == official.as_deref());
    versions.filter_map(move |bundle| bundle.load(&key))
}

fn anything() -> Arc<Object> {
    own_block("any").cloned().unwrap_or_default()
}

/// The field `name` of `holder`. The error is the object that lacks it, or nothing if `holder` has no names at all.
fn inside<'s>(holder: &'s Shape, is_block: bool, name: &str) -> Result<Field, Option<&'s Object>> {
    match holder {
        Shape::Dynamic => Ok(Field::plain(name, Shape::Dynamic)),
        Shape::Map(element) if !is_block => Ok(Field::plain(name, (*element.0).clone())),
        Shape::List(element) | Shape::Set(element) if *element.0 == Shape::Dynamic => inside(&element.0, false, name),
        _ if name == "*" => Ok(Field::plain(name, Shape::Dynamic)),
        _ => {
            let object = holder.object().ok_or(None)?;
            let field = object.field(name).or(object.field(ANY_NAME)).filter(|field| !field.read_only);
            field.cloned().ok_or((!is_keyed_list(holder)).then_some(&**object))
        }
    }
}

/// Whether it is a list of `key` and `value`, which some types have for a map.
fn is_keyed_list(shape: &Shape) -> bool {
    shape.is_sequence() && shape.object().is_some_and(|it| it.field("key").is_some() && it.field("value").is_some())
}
