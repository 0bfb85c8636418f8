use super::Codemod;
use crate::finding::Finding;
use crate::model::{Context, Module};

pub struct EcsForceNewDeployment;

impl Codemod for EcsForceNewDeployment {
    fn name(&self) -> &str {
        "ecs-force-new-deployment"
    }

    fn summary(&self) -> &str {
        "Not built yet"
    }

    fn explanation(&self) -> String {
        String::new()
    }

    fn triggers(&self) -> Vec<String> {
        Vec::new()
    }

    fn find(&self, _: &Module, _: Context) -> Vec<Finding> {
        Vec::new()
    }
}
