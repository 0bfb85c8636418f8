//! Whether Terraform marks a value as sensitive. A mark that state lacks is a change in the plan.

use super::subject::Pass;
use crate::references::with_locals;
use crate::rewrite::code::Code;
use crate::syntax::{Access, Expr, ExprKind};

/// The bundled schemas do not say which attributes are sensitive. One whose address has such a word is taken to be.
const SECRET_WORDS: [&str; 5] = ["password", "secret", "token", "private_key", "access_key"];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sensitivity {
    Plain,
    /// It comes from a caller, another module or a provider.
    Unknown,
    Sensitive,
}

impl Sensitivity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Unknown => "unknown",
            Self::Sensitive => "sensitive",
        }
    }
}

pub fn sensitivity(pass: &Pass, code: &Code) -> Sensitivity {
    let Some(expr) = code.expr() else { return Sensitivity::Unknown };
    let of_one = |expr: &Expr| {
        let mut is_marked = false;
        expr.walk(&mut |part| is_marked |= matches!(&part.kind, ExprKind::Call { name, .. } if name == "sensitive"));
        let references = expr.free_references().into_iter().filter_map(Expr::as_reference);
        references
            .map(|(root, steps)| of_reference(pass, root, steps))
            .chain(is_marked.then_some(Sensitivity::Sensitive))
            .max()
    };
    with_locals(pass.module, expr).into_iter().filter_map(of_one).max().unwrap_or(Sensitivity::Plain)
}

fn of_reference(pass: &Pass, root: &str, steps: &[Access]) -> Sensitivity {
    let names: Vec<_> = steps.iter().filter_map(Access::name).collect();
    let is_secret = |name: &str| SECRET_WORDS.iter().any(|word| name.contains(word));
    match (root, &names[..]) {
        // Terraform refuses a sensitive `for_each`, though the values in one may be.
        ("local" | "path" | "terraform" | "count", _) | ("each", ["key"]) => Sensitivity::Plain,
        ("var", [name, ..]) => {
            let flag = pass.definition(&format!("var.{name}")).and_then(|variable| variable.attribute("sensitive"));
            match flag {
                Some(flag) if flag.value_text() != "false" => Sensitivity::Sensitive,
                _ if pass.is_root() => Sensitivity::Plain,
                _ => Sensitivity::Unknown,
            }
        }
        ("module" | "each", _) => Sensitivity::Unknown,
        (_, [_, .., last]) if ["id", "arn"].iter().any(|plain| last.rsplit('_').next() == Some(plain)) => {
            Sensitivity::Plain
        }
        (_, [_, .., last]) if is_secret(last) || root == "random_password" => Sensitivity::Sensitive,
        ("data", ["aws_ssm_parameter", _, "value"]) | ("aws_ssm_parameter", [_, "value"]) => Sensitivity::Sensitive,
        _ => Sensitivity::Unknown,
    }
}
