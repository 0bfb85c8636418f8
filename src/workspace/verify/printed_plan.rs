//! Reading a plan from the text that Terraform prints for people, which is all that a speculative run gives.
//!
//! That text is no stable format. What is read must agree with Terraform's own totals, or nothing is returned.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;

use super::planned::{Action, Change, Invocation, Planned};

/// What follows the address in a resource's heading.
const PHRASES: [(&str, Action); 11] = [
    ("will be created", Action::Create),
    ("will be read during apply", Action::Read),
    ("will be updated in-place", Action::Update),
    ("will be replaced", Action::Replace),
    ("must be replaced", Action::Replace),
    ("is tainted, so", Action::Replace),
    ("will be destroyed", Action::Destroy),
    ("will no longer be managed", Action::Forget),
    ("will be removed from", Action::Forget),
    ("will be imported", Action::Keep),
    ("has moved to ", Action::Keep),
];

macro_rules! pattern {
    ($name:ident, $pattern:literal) => {
        static $name: LazyLock<Regex> = LazyLock::new(|| Regex::new($pattern).expect("the pattern is valid"));
    };
}

// Values are indented further than any of these, so none can pass for one.
pattern!(HEADING, r#"^ {1,2}# ((?:[^ "(]|"(?:[^"\\]|\\.)*")+) (?:\(deposed object (\w+)\) )?(.*)"#);
pattern!(REMARK, r"^ {1,2}# \((.*)\)$");
pattern!(ATTRIBUTE, r"^ {6}([-+~ ]) ([\w-]+) *(.*)");
pattern!(INVOCATION, r#"^ {4}action "([^"]+)" "([^"]+)""#);
pattern!(OUTPUT, r"^  ([-+~]) (\S+) *(.*)");
pattern!(TOTAL, r"(\d+) to (import|add|change|destroy|invoke)");

pub fn read(text: &str) -> Option<Planned> {
    let lines: Vec<_> = text.lines().map(str::trim_end).collect();
    let position = |is_it: &dyn Fn(&str) -> bool| lines.iter().position(|line| is_it(line));
    let start = position(&|line| !line.starts_with(' ') && line.ends_with(" will perform the following actions:"));
    let totals = position(&|line| line.starts_with("Plan: "));
    let outputs = position(&|line| line == "Changes to Outputs:");
    let resources = match (start, totals) {
        (Some(start), Some(end)) => read_resources(lines.get(start + 1..end)?).filter(|it| add_up(it, lines[end]))?,
        (None, None) => outputs.or(position(&|line| line.starts_with("No changes. "))).map(|_| Vec::new())?,
        _ => return None,
    };
    let is_new = |it: &Change| matches!(it.action, Action::Create | Action::Read) || it.import.is_some();
    let was_refreshed = |line: &&str| {
        let refreshed = line.split_once(": Refreshing state...").filter(|_| !line.starts_with(' '));
        refreshed.is_some_and(|(address, _)| !resources.iter().any(|it| it.address == address && is_new(it)))
    };
    Some(Planned {
        has_state: resources.is_empty() || !resources.iter().all(is_new) || lines.iter().any(was_refreshed),
        is_partial: lines.iter().any(|line| line.ends_with("Warning: Resource targeting is in effect")),
        is_printed: true,
        outputs: outputs.map(|start| read_outputs(&lines[start + 1..])).unwrap_or_default(),
        resources,
    })
}

fn read_resources(lines: &[&str]) -> Option<Vec<Change>> {
    sections(lines, &HEADING).map(read_resource).collect()
}

/// Each line that `start` matches, with the lines up to the next.
fn sections<'l>(lines: &'l [&'l str], start: &'l Regex) -> impl Iterator<Item = &'l [&'l str]> {
    lines.chunk_by(|_, next| !start.is_match(next)).filter(|section| start.is_match(section[0]))
}

fn read_resource(lines: &[&str]) -> Option<Change> {
    let heading = HEADING.captures(lines[0])?;
    let (_, action) = PHRASES.iter().find(|(phrase, _)| heading[3].starts_with(phrase))?;
    let deposed = heading.get(2).map(|key| key.as_str().to_owned());
    let mut change = Change { address: heading[1].to_owned(), deposed, action: *action, ..Change::default() };
    if let Some(destination) = heading[3].strip_prefix("has moved to ") {
        change.previous_address = Some(std::mem::replace(&mut change.address, destination.to_owned()));
    }
    let body = &lines[..lines.iter().position(|line| line.starts_with("    # Actions ")).unwrap_or(lines.len())];
    for remark in body.iter().filter_map(|line| REMARK.captures(line)) {
        if let Some(source) = remark[1].strip_prefix("moved from ") {
            change.previous_address = Some(source.to_owned());
        } else if remark[1].contains("imported") {
            change.import = Some(remark[1].into());
        }
    }
    if heading[3].starts_with("will be imported") {
        // The heading has no ID. The attributes say which object it is.
        change.import = Some(text_of(body.iter().copied().filter(|line| line.starts_with("      "))));
    }

    let attributes = sections(body, &ATTRIBUTE).filter_map(|section| {
        let first = ATTRIBUTE.captures(section[0])?;
        let rest = section[1..].iter().copied().filter(|line| line.starts_with("      "));
        (&first[1] != " ").then(|| (first[2].to_owned(), format!("{} {}", &first[3], text_of(rest))))
    });
    let mut after = serde_json::Map::new();
    // A nested block can repeat.
    for (name, text) in attributes {
        let earlier = after.get(&name).and_then(Value::as_str).unwrap_or_default();
        after.insert(name, format!("{earlier}{text}").into());
    }
    change.after = after.into();

    let mut moment = "";
    for (index, line) in lines.iter().enumerate().skip(body.len()) {
        moment = line.strip_prefix("    # Actions ").unwrap_or(moment);
        if let Some(name) = INVOCATION.captures(line) {
            let block = lines[index + 1..].iter().copied().take_while(|line| line.starts_with("     "));
            let address = format!("action.{}.{}", &name[1], &name[2]);
            change.invocations.push(Invocation { address, settings: text_of(block.chain([moment])) });
        }
    }
    Some(change)
}

fn read_outputs(lines: &[&str]) -> Vec<Change> {
    let end = lines.iter().position(|line| !line.is_empty() && !line.starts_with(' ')).unwrap_or(lines.len());
    let output = |section: &[&str]| {
        let first = OUTPUT.captures(section[0])?;
        let action = match &first[1] {
            "+" => Action::Create,
            "-" => Action::Destroy,
            _ => Action::Update,
        };
        let after = text_of([&first[3]].into_iter().chain(section[1..].iter().copied()));
        Some(Change { address: format!("output.{}", &first[2]), action, after, ..Change::default() })
    };
    sections(&lines[..end], &OUTPUT).filter_map(output).collect()
}

/// The lines as one value, without Terraform's counts of what it hides.
fn text_of<'l>(lines: impl Iterator<Item = &'l str>) -> Value {
    let is_count = |line: &str| line.trim_start().starts_with("# (") && line.ends_with(" hidden)");
    lines.filter(|line| !line.is_empty() && !is_count(line)).collect::<Vec<_>>().join("\n").into()
}

fn add_up(resources: &[Change], totals: &str) -> bool {
    let doing = |actions: &[Action]| resources.iter().filter(|it| actions.contains(&it.action)).count();
    let counted = |word: &str| match word {
        "import" => resources.iter().filter(|it| it.import.is_some()).count(),
        "add" => doing(&[Action::Create, Action::Replace]),
        "change" => doing(&[Action::Update]),
        "destroy" => doing(&[Action::Destroy, Action::Replace]),
        _ => resources.iter().map(|it| it.invocations.len()).sum(),
    };
    TOTAL.is_match(totals) && TOTAL.captures_iter(totals).all(|total| total[1].parse() == Ok(counted(&total[2])))
}

#[cfg(test)]
mod tests {
    use super::*;

    const PLAN: &str = r#"
Terraform will perform the following actions:

  # a.b["x y"] (deposed object 1f) will be destroyed
  - resource "a" "b" {
      - id = "1" -> null
    }

  # a.c will be updated in-place
  # (moved from a.old)
  ~ resource "a" "c" {
        id   = "2"
      ~ text = <<-EOT
          + # a.d will be destroyed
        EOT
    }

Plan: 0 to add, 1 to change, 1 to destroy.
"#;

    #[test]
    fn keys_and_values_are_not_taken_for_structure() {
        let plan = read(PLAN).unwrap();
        let seen: Vec<_> = plan.resources.iter().map(|it| (&*it.address, it.deposed.as_deref(), it.action)).collect();
        assert_eq!(seen, [("a.b[\"x y\"]", Some("1f"), Action::Destroy), ("a.c", None, Action::Update)]);
        assert_eq!(plan.resources[1].previous_address.as_deref(), Some("a.old"));
        assert_eq!(plan.resources[1].after.as_object().unwrap().keys().collect::<Vec<_>>(), ["text"]);
    }

    #[test]
    fn text_that_is_not_wholly_understood_is_no_plan() {
        for text in [
            String::new(),
            PLAN.replace("1 to destroy", "2 to destroy"),
            PLAN.replace("will be updated in-place", "will be frobnicated"),
            PLAN.replace("Plan: ", "Total: "),
        ] {
            assert!(read(&text).is_none(), "{text}");
        }
    }
}
