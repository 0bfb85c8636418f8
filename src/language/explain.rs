//! A codemod's steps in words.

use std::fmt::Write;

use super::declarative::Declarative;
use super::selector::UNLABELLED;
use super::step::{How, Put, Rename, Replacement, Step, Unset, Verb};
use crate::prose::series;

/// What the step does, as an instruction.
pub fn action(step: &Step) -> String {
    let path = step.dotted();
    let converted = |value: Option<&Replacement>| match value {
        Some(Replacement::Value(code)) => format!(" = {}", code.text()),
        Some(Replacement::Blocks { .. }) => " { ... }".to_owned(),
        None => String::new(),
    };
    match &step.rule.verb {
        Verb::Rename(Rename { to, value, .. }) => {
            format!("rename `{path}` to `{}{}`", to.join("."), converted(value.as_ref()))
        }
        Verb::Unset(Unset { element: Some(element), .. }) => format!("take `{}` out of `{path}`", element.text()),
        Verb::Remove { .. } | Verb::Unset(_) => format!("remove `{path}`"),
        Verb::Put(Put { value, how: How::Append, .. }) => format!("add `{}` to `{path}`", value.text()),
        Verb::Put(Put { value, .. }) => format!("set `{path} = {}`", value.text()),
        Verb::Set(set) => format!("set `{path}{}`", converted(Some(&set.value))),
        Verb::Redirect { to, value, adds_index } => {
            let target = to.as_ref().map_or(path.clone(), |to| to.join(".")) + if *adds_index { "[0]" } else { "" };
            format!(
                "read `{}` in place of `{path}`",
                value.as_ref().map_or(target.clone(), |value| value.text().replace("old", &target))
            )
        }
        Verb::Replace(substitution) => {
            let place = if path.is_empty() { path } else { format!(" in `{path}`") };
            format!("replace `{}` with `{}`{place}", substitution.pattern(), substitution.replacement())
        }
        Verb::Collect(collect) => {
            let name = collect.to.as_ref().or(step.path.last()).map_or("", String::as_str);
            let value = if collect.is_object() { "{ ... }" } else { "[{ ... }]" };
            format!("write `{name} = {value}` in place of `{path}` blocks")
        }
        Verb::Ignore(entry) => format!("ignore changes to `{}`", entry.text),
        Verb::Extract(extract) => {
            let names = series(extract.names.iter().map(|name| format!("`{name}`")));
            let each = if extract.each.is_some() { "each of " } else { "" };
            let listed = extract.exclusive.as_ref().map(|all| format!(", and list them in `{}`", all.target.type_name));
            format!("move {each}{names} into a new `{}`{}", extract.target.type_name, listed.unwrap_or_default())
        }
        Verb::Retype { to, .. } => format!("change the type to `{to}`"),
        Verb::Report { message, .. } => message.clone(),
        Verb::Declare(declare) => {
            let own = format!("declare `var.{path}` in its module");
            series([own].into_iter().chain(declare.steps.iter().map(action)))
        }
        Verb::Delete { forgets: false } => "delete it".to_owned(),
        Verb::Delete { forgets: true } => "delete it, and leave what is deployed standing".to_owned(),
    }
}

pub fn explain(codemod: &Declarative) -> String {
    let mut text = String::new();
    if let Some(upgrade) = &codemod.upgrade {
        let from = upgrade.from;
        _ = match upgrade.to.schema {
            Some(to) => writeln!(
                text,
                "After the steps below, it reports whatever {from} has and {to} lacks, deprecates or changes."
            ),
            None => writeln!(
                text,
                "No schema of {} is bundled. After the steps below, it reports only what {from} deprecates.",
                upgrade.to
            ),
        };
    }
    for cost in codemod.upgrade.iter().flat_map(|upgrade| &upgrade.cost) {
        _ = writeln!(text, "The upgrade is unsafe: {cost}.");
    }
    for (name, floor) in &codemod.requires {
        _ = writeln!(text, "The result needs {name} {floor} or later, and the module's constraint is raised to that.");
    }
    for (name, description, is_missing) in &codemod.params {
        _ = writeln!(text, "--param {name}=VALUE{}  {description}", if *is_missing { " (required)" } else { "" });
    }
    for selector in &codemod.selectors {
        let patterns: Vec<_> = selector.labels.iter().map(|label| label.text.as_str()).collect();
        let chosen = match &selector.address {
            Some(address) if selector.kind == "module" && patterns != ["*"] => {
                format!("{address} from {}", patterns[0])
            }
            Some(address) => address.clone(),
            None if UNLABELLED.contains(&selector.kind) => selector.kind.to_owned(),
            None => format!("{} {}", selector.kind, patterns.join(", ")),
        };
        _ = writeln!(text, "\n{chosen}{}", if selector.is_atomic { " (as one change)" } else { "" });
        for (name, floor) in &selector.requires {
            _ = writeln!(text, "  (a change here needs {name} {floor} or later)");
        }
        for step in &selector.steps {
            let report =
                if step.path.is_empty() { "report: ".to_owned() } else { format!("report `{}`: ", step.dotted()) };
            _ = write!(
                text,
                "  {}{}",
                if matches!(step.rule.verb, Verb::Report { .. }) { &report } else { "" },
                action(step)
            );
            step.rule
                .when
                .iter()
                .filter(|when| when.text() != "true")
                .for_each(|when| _ = write!(text, " [when {}]", when.text()));
            step.rule.cost.iter().for_each(|cost| _ = write!(text, " [unsafe: {cost}]"));
            text.push('\n');
        }
    }
    for step in &codemod.module_steps {
        _ = writeln!(text, "\n{}", step.action());
    }
    text.trim_start().to_owned()
}
