//! What the repository gives a module's variables, before and after.

use std::collections::BTreeMap;

use crate::eval::{Evaluator, Scope, Value};
use crate::model::{Context, Module};
use crate::syntax::parse_expression;
use crate::text::SourceFile;

type Values = Vec<(String, Value)>;

pub struct Inputs {
    /// The variables that have lost a value. Each is unknown in another way on each side, so what reads it differs.
    pub changed: [Values; 2],
    /// The same, but with the value of each variable that has only one.
    pub deployed: [Values; 2],
}

impl Inputs {
    pub fn of(sides: [(Context, &Module); 2]) -> Self {
        let all = sides.map(|(context, module)| values(module, context));
        let has_lost_one = |name: &String| {
            let (Some(was), Some(is)) = (all[0].get(name), all[1].get(name)) else { return false };
            was.alternatives().iter().any(|value| value.is_known() && !is.alternatives().contains(value))
        };
        let listed = |side: usize, takes_known: bool| {
            let assumed = |(name, value): (&String, &Value)| match takes_known && value.is_known() {
                true => Some((name.clone(), value.clone())),
                false => has_lost_one(name).then(|| (name.clone(), Value::unknown(["before", "after"][side]))),
            };
            all[side].iter().filter_map(assumed).collect()
        };
        Self { changed: [0, 1].map(|side| listed(side, false)), deployed: [0, 1].map(|side| listed(side, true)) }
    }
}

fn values(module: &Module, context: Context) -> BTreeMap<String, Value> {
    let evaluator = Evaluator::deployed(module, context);
    let value = |name: String| {
        let code = SourceFile::new("", name.clone());
        Some((name, evaluator.eval(&parse_expression(&code, code.whole()).ok()?, &Scope::default())))
    };
    module.definitions("variable").iter().filter_map(|variable| value(variable.address().into())).collect()
}
