//! Loads the steps of a selector, or of an `extract`.

use std::sync::Arc;

use super::expressions::Known;
use super::fields::Fields;
use crate::eval::{Type, Value, constant};
use crate::finding::Impact;
use crate::language::formula::Formula;
use crate::language::pattern::Substitution;
use crate::language::selector::ANY_KIND;
use crate::language::step::{
    Breadth, Collect, Content, Declare, Exclusive, Extract, How, NewResource, Only, Put, References, Rename,
    Replacement, Rule, Set, Step, Unknown, Unset, Verb,
};
use crate::model::RESERVED_VARIABLES;
use crate::rewrite::ignore_changes::Entry;
use crate::rewrite::layout;
use crate::syntax::{Block, Item, is_identifier, quote, unquote};
use crate::text::Problem;

pub const VERBS: [&str; 13] = [
    "rename", "collect", "remove", "delete", "declare", "set", "append", "redirect", "replace", "ignore", "extract",
    "retype", "report",
];

const NAMES: [&str; 3] = ["old", "self", "item"];

/// What a list of steps stands in.
#[derive(Clone, Copy)]
pub struct Parent {
    /// The kind of block that the steps work on.
    pub kind: &'static str,
    /// The steps are swept through once, so that none has to stop matching what it wrote.
    pub runs_once: bool,
    pub has_wildcard: bool,
    pub breadth: Breadth,
}

pub fn steps(holder: &Block, parent: Parent, known: &Known) -> Result<Vec<Step>, Problem> {
    let (kind, mut steps) = (parent.kind, Vec::new());
    for block in holder.body.blocks().filter(|block| block.kind() != "exclusive") {
        let labels: Vec<_> = (0..block.labels.len()).map(|index| block.label(index)).collect();
        let mistake = match (block.kind(), kind) {
            (verb, _) if !applies_to(verb, kind) => Some(match kind {
                ANY_KIND => {
                    format!("`{verb}` needs an address that says which kind of block, such as `*.*` for resources")
                }
                _ => format!("`{verb}` does not apply to a `{kind}` block"),
            }),
            _ if labels.contains(&"") => {
                Some("a path cannot be empty; write names with dots, as in `disk.size`".to_owned())
            }
            ("retype", _) => (!labels.is_empty()).then(|| "`retype` takes no path".to_owned()),
            ("delete", _) if parent.runs_once => Some("`delete` cannot be in an `atomic` selector".to_owned()),
            ("delete", _) => {
                (!labels.is_empty()).then(|| "`delete` takes no path; `remove` takes out a part".to_owned())
            }
            ("declare", _) => match labels[..] {
                [name] if RESERVED_VARIABLES.contains(&name) => Some(format!("Terraform reserves the name `{name}`")),
                [name] if is_identifier(name) => None,
                _ => Some("`declare` takes the name of one variable".to_owned()),
            },
            ("report" | "replace", _) => None,
            (verb, _) => labels.is_empty().then(|| format!("say what to {verb}: `{verb} \"PATH\" {{ ... }}`")),
        };
        if let Some(mistake) = mistake {
            return Err(block.header().problem(mistake));
        }
        let mut shared = None;
        for label in if labels.is_empty() || block.kind() == "extract" { &[""][..] } else { &labels } {
            let path = match block.kind() {
                _ if label.is_empty() => Vec::new(),
                "ignore" => Vec::new(),
                "set" | "append" | "remove" | "report" => keyed_path(block, label)?,
                _ => path(block, label)?,
            };
            let rule = match shared.take().filter(|_| block.kind() != "ignore") {
                Some(rule) => rule,
                None => Arc::new(rule(block, label, parent, known)?),
            };
            if matches!(&rule.verb, Verb::Rename(Rename { to, value, .. }) if *to == path && !matches!(value, Some(Replacement::Blocks { .. })))
            {
                return Err(block
                    .header()
                    .problem("this renames a path to itself; to change a value, use `set` with `overwrite = true`"));
            }
            if let Verb::Rename(Rename { to, .. }) | Verb::Redirect { to: Some(to), .. } = &rule.verb
                && to
                    .iter()
                    .enumerate()
                    .any(|(depth, name)| name == "*" && (path.len() <= depth + 1 || to[..=depth] != path[..=depth]))
            {
                return Err(block.header().problem("a `*` in `to` must be in the part that it shares with the path"));
            }
            shared = Some(rule.clone());
            push(&mut steps, Step { path, rule, tally: Arc::default() });
        }
    }
    Ok(steps)
}

/// A step on the name that the one before it declares becomes a part of that one.
fn push(steps: &mut Vec<Step>, step: Step) {
    let before = steps.last_mut().filter(|before| step.path.starts_with(&before.path));
    match before.and_then(|before| Arc::get_mut(&mut before.rule)) {
        Some(Rule { verb: Verb::Declare(declare), .. }) => declare.steps.push(step),
        _ => steps.push(step),
    }
}

fn applies_to(verb: &str, kind: &str) -> bool {
    match verb {
        "ignore" | "extract" => kind == "resource",
        "declare" => kind == "module",
        "retype" => matches!(kind, "resource" | "data"),
        "collect" => matches!(kind, "resource" | "data" | "provider"),
        "redirect" => matches!(kind, "resource" | "data" | "module"),
        "report" | "replace" | "delete" => true,
        _ => kind != ANY_KIND,
    }
}

fn path(block: &Block, dotted: &str) -> Result<Vec<String>, Problem> {
    let names: Vec<_> = dotted.split('.').map(str::to_owned).collect();
    match names.iter().all(|name| is_identifier(name) || name == "*") && !dotted.ends_with('*') {
        true => Ok(names),
        false => Err(block
            .header()
            .problem(format!("`{dotted}` is not a path; write names with dots and no indexes, as in `disk.size`"))),
    }
}

/// A path that may have a map's keys in brackets.
fn keyed_path(block: &Block, label: &str) -> Result<Vec<String>, Problem> {
    let written = unquote(&format!("\"{label}\"")).unwrap_or_else(|| label.to_owned());
    let mistake = || {
        block.header().problem(format!(
            "`{written}` is not a path; write names with dots and no indexes, as in `disk.size`, and any other key \
             in quotes, as in `tags[\"k8s.io/role\"]`"
        ))
    };
    let (mut names, mut rest) = (Vec::new(), written.as_str());
    while !rest.is_empty() {
        let (name, end) = match rest.strip_prefix('[') {
            Some(inside) => {
                let mut ends = inside.match_indices(']').map(|(end, _)| end);
                ends.find_map(|end| Some((unquote(&inside[..end])?, end + 2))).ok_or_else(mistake)?
            }
            None => {
                rest = if names.is_empty() { rest } else { rest.strip_prefix('.').ok_or_else(mistake)? };
                let end = rest.find(['.', '[']).unwrap_or(rest.len());
                let is_name = is_identifier(&rest[..end]) || &rest[..end] == "*" && end < rest.len();
                (is_name.then(|| rest[..end].to_owned()).ok_or_else(mistake)?, end)
            }
        };
        names.push(name);
        rest = &rest[end..];
    }
    Ok(names)
}

fn rule(block: &Block, label: &str, parent: Parent, known: &Known) -> Result<Rule, Problem> {
    let (arguments, blocks): (&[&str], &[&str]) = match block.kind() {
        "rename" => {
            (&["to", "value", "for_each", "references", "exclusive", "stops_computing", "unsafe"], &["content"])
        }
        "collect" => (&["to", "as", "objects", "unsafe"], &[]),
        "remove" => (&["references", "element", "parents", "unsafe"], &[]),
        "append" => (&["value", "code", "parents", "unsafe"], &[]),
        "set" => (&["value", "code", "for_each", "overwrite", "fallback", "parents", "unsafe"], &["content"]),
        "redirect" => (&["to", "value", "index", "unsafe"], &[]),
        "extract" => (
            &["to", "link", "import", "each", "upsert", "after", "carry", "unsafe"],
            &["rename", "remove", "set", "report", "exclusive"],
        ),
        "retype" => (&["to", "import", "upsert", "unsafe"], &[]),
        "replace" => (&["pattern", "with", "unsafe"], &[]),
        "ignore" => (&["unsafe"], &[]),
        "declare" => (&["type", "description", "default", "unsafe"], &[]),
        "delete" => (&["forget", "unsafe"], &[]),
        _ => (&["message", "only"], &[]),
    };
    let fields = Fields::of(block, &[arguments, &["when", "unknown", "before_upgrade", "impact"]].concat(), blocks)?;
    let target = fields.string("to")?.map(|to| path(block, &to)).transpose()?;
    let to = || target.clone().ok_or_else(|| fields.missing("to"));
    let to_type = || match &to()?[..] {
        [name] => Ok(name.clone()),
        _ => Err(block.header().problem("`to` must be a type, such as `aws_instance`")),
    };
    let references = fields.choice("references", &[("follow", References::Follow), ("keep", References::Keep)])?;
    let verb = match block.kind() {
        "rename" => Verb::Rename(Rename {
            to: to()?,
            value: replacement(block, &fields, known)?,
            references,
            is_exclusive: fields.flag("exclusive")?,
            stops_computing: fields.flag("stops_computing")?,
        }),
        "collect" => Verb::Collect(collect(block, &fields)?),
        "remove" if fields.flag("parents")? || fields.get("element").is_some() => {
            if references.is_some() {
                return Err(block.header().problem("`references` does not go with `parents` or `element`"));
            }
            let element = fields.get("element").map(Formula::verbatim).transpose()?;
            Verb::Unset(Unset { element, drops_parents: fields.flag("parents")?, breadth: parent.breadth })
        }
        "remove" => Verb::Remove { references },
        "set" | "append" if block.kind() == "append" || fields.flag("parents")? => {
            Verb::Put(put(block, &fields, parent, known)?)
        }
        "set" => Verb::Set(Set {
            value: replacement(block, &fields, known)?.ok_or_else(|| fields.missing("value"))?,
            overwrite: fields.flag("overwrite")?,
            fallback: fields.flag("fallback")?,
            checks_schema: parent.has_wildcard,
        }),
        "redirect" => {
            let adds_index = fields.typed("index", "0", |index| (index.value_text() == "0").then_some(()))?.is_some();
            let value = fields.get("value").map(|value| known.code(value, &["old"])).transpose()?;
            if target.is_none() && !adds_index && !(parent.runs_once && value.is_some()) {
                return Err(fields.missing("to"));
            }
            Verb::Redirect { to: target, value, adds_index }
        }
        "replace" => {
            let text = |key| fields.string(key)?.ok_or_else(|| fields.missing(key));
            let substitution =
                Substitution::new(&text("pattern")?, &text("with")?, &known.params, fields.get("when").is_some());
            Verb::Replace(Box::new(substitution.map_err(|mistake| block.header().problem(mistake))?))
        }
        "ignore" => {
            let entry = Some(Entry::parse(&format!("\"{label}\""))).filter(|entry| !entry.segments.is_empty());
            Verb::Ignore(entry.ok_or_else(|| block.header().problem(format!("`{label}` is not a path")))?)
        }
        "declare" => {
            let block = variable(label, &fields)?;
            check_type(&fields)?;
            Verb::Declare(Declare { block, steps: Vec::new() })
        }
        "delete" if fields.flag("forget")? && !matches!(parent.kind, "resource" | "module" | ANY_KIND) => {
            return Err(block.header().problem("only a resource or a module call has objects to forget"));
        }
        "delete" => Verb::Delete { forgets: fields.flag("forget")? },
        "extract" => Verb::Extract(Box::new(extract(block, &fields, to_type()?, known)?)),
        "retype" => Verb::Retype {
            to: to_type()?,
            import: fields.get("import").map(|id| known.code(id, &["self"])).transpose()?,
            upsert: fields.flag("upsert")?,
        },
        _ => Verb::Report {
            message: fields.string("message")?.ok_or_else(|| fields.missing("message"))?,
            only: fields
                .choice("only", &[("written", Only::Written), ("read", Only::Read), ("indexed", Only::Indexed)])?,
        },
    };
    let before_upgrade = fields.flag("before_upgrade")?;
    if before_upgrade && !known.is_upgrade {
        return Err(block.header().problem("`before_upgrade` needs an `upgrade` block in the codemod"));
    }
    if let Verb::Set(Set { fallback: true, overwrite, value, .. }) = &verb
        && (*overwrite || !matches!(value, Replacement::Value(formula) if !formula.uses("old")))
    {
        return Err(block.header().problem("`fallback` needs a `value` that does not read `old`, and no `overwrite`"));
    }
    let choices = [("skip", Unknown::Skip), ("report", Unknown::Report), ("dynamic", Unknown::Dynamic)];
    let unknown = fields.choice("unknown", &choices)?.unwrap_or(Unknown::Report);
    if unknown == Unknown::Dynamic && !(matches!(verb, Verb::Remove { .. }) && parent.runs_once) {
        let mistake = "`unknown = \"dynamic\"` is for a `remove` in an `atomic` selector or in an `extract`";
        return Err(block.header().problem(mistake));
    }
    Ok(Rule {
        verb,
        when: fields.get("when").map(|when| known.code(when, &NAMES)).transpose()?,
        unknown,
        cost: fields.string("unsafe")?,
        before_upgrade,
        impact: fields.choice("impact", &Impact::ALL.map(|impact| (impact.name(), impact)))?,
    })
}

fn put(block: &Block, fields: &Fields, parent: Parent, known: &Known) -> Result<Put, Problem> {
    let value = match replacement(block, fields, known)?.ok_or_else(|| fields.missing("value"))? {
        Replacement::Value(value) if !fields.flag("fallback")? => value,
        _ => return Err(block.header().problem("`parents` does not go with `content` or `fallback`")),
    };
    let how = match block.kind() {
        "append" => How::Append,
        _ if fields.flag("overwrite")? => How::Overwrite,
        _ => How::IfAbsent,
    };
    Ok(Put { value, how, makes_parents: fields.flag("parents")?, breadth: parent.breadth })
}

/// The block that declares `name`. It always has a default, so that the callers that pass nothing stay valid.
fn variable(name: &str, fields: &Fields) -> Result<String, Problem> {
    let code = |key| match fields.get(key).map(|attribute| (attribute, attribute.expr())) {
        None => Ok(None),
        Some((_, Err(problem))) => Err(problem.clone()),
        Some((attribute, Ok(expr))) if key == "default" && !expr.free_references().is_empty() => {
            Err(attribute.location().problem("a variable's default cannot refer to anything"))
        }
        Some((attribute, Ok(_))) => Ok(Some(layout::lift(&attribute.file, attribute.value).replace("\r\n", "\n"))),
    };
    let description = fields.string("description")?.map(|text| quote(&text));
    let default = code("default")?.or(Some("null".to_owned()));
    let arguments = [("type", code("type")?), ("description", description), ("default", default)];
    let arguments: Vec<_> = arguments.into_iter().filter_map(|(key, value)| Some((key, value?))).collect();
    Ok(layout::block(&format!("variable {}", quote(name)), &layout::arguments(&arguments), "  "))
}

/// Terraform loads no module with a variable whose type is none, or whose default does not fit it.
fn check_type(variable: &Fields) -> Result<(), Problem> {
    let part = |name| variable.get(name).and_then(|it| Some((it, it.expr().ok()?)));
    let Some((written, wanted)) = part("type") else { return Ok(()) };
    if !Type::is_valid(wanted) {
        let message = format!("`{}` is not a type, as `string` and `list(number)` are", written.value_text());
        return Err(written.location().problem(message));
    }
    match part("default").filter(|(_, value)| matches!(Type::of(wanted).convert(&constant(value)), Value::Error(_))) {
        Some((default, _)) => Err(default.location().problem(format!("the default is no `{}`", written.value_text()))),
        None => Ok(()),
    }
}

fn collect(block: &Block, fields: &Fields) -> Result<Collect, Problem> {
    let is_new =
        |name: &String| (0..block.labels.len()).all(|index| block.label(index).rsplit('.').next() != Some(name));
    let to = fields.typed("to", "one new name", |to| to.string().filter(|name| is_identifier(name) && is_new(name)))?;
    let is_object = fields.choice("as", &[("list", false), ("object", true)])?.unwrap_or(false);
    let nested = fields.strings("objects")?.into_iter().map(|nested| path(block, &nested));
    Ok(Collect { to, objects: is_object.then(|| Ok(Vec::new())).into_iter().chain(nested).collect::<Result<_, _>>()? })
}

fn replacement(block: &Block, fields: &Fields, known: &Known) -> Result<Option<Replacement>, Problem> {
    let code = |key| fields.get(key).map(|attribute| known.code(attribute, &NAMES)).transpose();
    let value = match (code("value")?, fields.get("code")) {
        (Some(_), Some(_)) => return Err(block.header().problem("give `value` or `code`, not both")),
        (_, Some(verbatim)) => Some(Formula::verbatim(verbatim)?),
        (value, None) => value,
    };
    match (value, block.body.block("content"), code("for_each")?) {
        (value, None, None) => Ok(value.map(Replacement::Value)),
        (None, Some(template), for_each) => {
            Ok(Some(Replacement::Blocks { content: content(template, known)?, for_each }))
        }
        (Some(_), Some(_), _) => {
            Err(block.header().problem("give `value` for an argument or `content` for a block, not both"))
        }
        (_, None, Some(_)) => Err(fields.missing("content")),
    }
}

fn content(template: &Block, known: &Known) -> Result<Content, Problem> {
    let part = |item: &Item| match item {
        Item::Attribute(attribute) => known.code(attribute, &NAMES).map(Replacement::Value),
        Item::Block(nested) if nested.labels.is_empty() => {
            Ok(Replacement::Blocks { content: content(nested, known)?, for_each: None })
        }
        Item::Block(nested) => Err(nested.header().problem("a block in `content` takes no label")),
    };
    template
        .body
        .items
        .iter()
        .map(|item| Ok((item.name().to_owned(), part(item)?)))
        .collect::<Result<_, _>>()
        .map(Content)
}

fn extract(block: &Block, fields: &Fields, to: String, known: &Known) -> Result<Extract, Problem> {
    let names: Vec<_> = (0..block.labels.len()).map(|index| block.label(index).to_owned()).collect();
    if let Some(nested) = names.iter().find(|name| !is_identifier(name)) {
        return Err(block
            .header()
            .problem(format!("`extract` moves top-level arguments and blocks, and `{nested}` is not one")));
    }
    let each = fields.get("each").map(|each| known.code(each, &["old"])).transpose()?;
    let exclusive = block.body.block("exclusive").map(|block| exclusive(block, known)).transpose()?;
    if each.is_some() && names.len() > 1 {
        return Err(block.header().problem("with `each`, `extract` moves one argument or one kind of block"));
    }
    if each.is_none() && exclusive.is_some() {
        return Err(fields.missing("each"));
    }
    Ok(Extract {
        names,
        target: target(block, fields, to, known)?,
        each,
        exclusive,
        upsert: fields.flag("upsert")?,
        after: fields.strings("after")?,
        carry: fields.strings("carry")?,
        steps: steps(
            block,
            Parent { kind: "resource", runs_once: true, has_wildcard: false, breadth: Breadth::One },
            known,
        )?,
    })
}

fn exclusive(block: &Block, known: &Known) -> Result<Exclusive, Problem> {
    let fields = Fields::of(block, &["to", "link", "import", "list", "of", "suffices"], &[])?;
    let required = |key| fields.string(key)?.ok_or_else(|| fields.missing(key));
    Ok(Exclusive {
        target: target(block, &fields, required("to")?, known)?,
        list: required("list")?,
        of: required("of")?,
        suffices: fields.flag("suffices")?,
    })
}

fn target(block: &Block, fields: &Fields, type_name: String, known: &Known) -> Result<NewResource, Problem> {
    const NAMES: [&str; 2] = ["source", "self"];
    let link = fields.object("link")?.into_iter();
    let link = link.map(|(name, expr)| Ok((name, known.expression(&block.file, expr, &NAMES, false)?)));
    Ok(NewResource {
        type_name,
        link: link.collect::<Result<_, Problem>>()?,
        import: known.code(fields.required("import")?, &NAMES)?,
    })
}
