//! Sets `force_new_deployment` on ECS services that have a capacity provider strategy.

use super::Codemod;
use crate::eval::{Evaluator, Scope, Variables};
use crate::finding::{Finding, Fix, Remedy, Safety};
use crate::model::state::Route;
use crate::model::{AttrPath, Constraint, Context, Module, Reach, Resource, Version};
use crate::rewrite::body;
use crate::rewrite::ignore_changes::IgnoreChanges;

const STRATEGY: &str = "capacity_provider_strategy";
const FLAG: &str = "force_new_deployment";
/// The first aws provider that updates a strategy in place.
const IN_PLACE: Version = Version(3, 67, 0);
/// The first one that fails the plan, where earlier ones replace the service.
const FAILS: Version = Version(6, 15, 0);

const EXPLANATION: &str = "\
Changing capacity_provider_strategy on an aws_ecs_service replaces the service, or fails the plan, unless
force_new_deployment is true. This codemod sets it on each service that has a strategy, static or dynamic.

  aws provider       A change without the flag   With it
  up to 3.66         replaces                    replaces, so the codemod only reports
  3.67.0 to 6.14.1   replaces                    updates; adding the first or removing the last strategy replaces
  6.15.0 and later   plan error                  updates

Applying the edit redeploys the service, and so does every later update of it. A value that is already there stays.
The fix is unsafe where the deployment controller can be CODE_DEPLOY or EXTERNAL, as ECS can refuse the update.
";

pub struct EcsForceNewDeployment;

impl Codemod for EcsForceNewDeployment {
    fn name(&self) -> &str {
        "ecs-force-new-deployment"
    }

    fn summary(&self) -> &str {
        "Let a change of capacity provider strategy update an ECS service in place"
    }

    fn explanation(&self) -> String {
        EXPLANATION.to_owned()
    }

    fn triggers(&self) -> Vec<String> {
        vec![STRATEGY.to_owned()]
    }

    fn find(&self, module: &Module, context: Context) -> Vec<Finding> {
        let resources = module.definitions_mentioning("resource", STRATEGY);
        let lacks_flag =
            |resource: &&Resource| resource.type_name() == "aws_ecs_service" && resource.attribute(FLAG).is_none();
        resources.iter().filter(lacks_flag).filter_map(|service| finding(module, context, service)).collect()
    }
}

fn finding(module: &Module, context: Context, service: &Resource) -> Option<Finding> {
    let location = service.items(STRATEGY).first()?.name_location();
    let finding = |remedy| Finding::new(service.address(), location, format!("`{STRATEGY}` lacks `{FLAG}`"), remedy);
    let versions = provider_versions(module, context, service);
    if versions.iter().any(|allowed| allowed.end <= IN_PLACE) {
        let advice = format!(
            "the aws provider is held below {IN_PLACE}, where the flag does not help; raise its version, run `terraform init -upgrade`, and run this again"
        );
        return Some(finding(Remedy::Manual(advice)).with_today("a change here replaces the service"));
    }
    let today = match versions.iter().any(|allowed| allowed.allows_at_least(FAILS)) {
        true => format!("a change here replaces the service, or fails the plan with aws {FAILS} or later"),
        false => "a change here replaces the service".to_owned(),
    };
    let safety = match other_controller(module, context, service) {
        Some(kind) => Safety::Safe.and_cost(format!("ECS can refuse to redeploy a service whose controller is {kind}")),
        None => Safety::Safe,
    };
    let code = format!("{FLAG} = true");
    let fix = Fix::new(format!("write `{code}`"), body::add_attribute(service.block, &code), safety);
    let mut finding = finding(Remedy::Fix(fix))
        .with_today(today)
        .with_note("applying this redeploys the service, and so does every later update of it");
    if versions.iter().any(|allowed| allowed.lowest < IN_PLACE && *allowed != Constraint::default()) {
        finding = finding.with_note(format!("it needs aws {IN_PLACE} or later, and older versions are allowed here"));
    }
    if IgnoreChanges::of(service).covers(&AttrPath::of_names([STRATEGY])) {
        finding =
            finding.with_note("`ignore_changes` hides the strategy, so no change to it is applied until that goes");
    }
    Some(finding)
}

/// The provider versions that may be in use, for each way that a root module reaches this one.
fn provider_versions(module: &Module, context: Context, service: &Resource) -> Vec<Constraint> {
    let name = service.provider_name();
    let along = |route: Route| {
        // Terraform reads only the root module's lock file.
        let children = route.modules[1..].iter().map(|child| child.requirements().provider(&name).constraint);
        children.fold(route.modules[0].requirements().provider(&name).in_use(), Constraint::and)
    };
    Route::all_to(module, context.snapshot, Reach::Scanned).into_iter().map(along).collect()
}

/// A deployment controller other than ECS's own that the service is known to have, for some input.
fn other_controller(module: &Module, context: Context, service: &Resource) -> Option<String> {
    let evaluator = Evaluator::new(module, context, Variables::Supplied);
    let items = service.items("deployment_controller").into_iter();
    let types = items.filter_map(|item| item.as_block()?.content()?.body.attribute("type"));
    let values: Vec<_> = types.map(|written| evaluator.attribute(written, &Scope::default())).collect();
    let mut kinds = values.iter().flat_map(|value| value.alternatives()).filter_map(|value| value.as_text());
    kinds.find(|kind| ["CODE_DEPLOY", "EXTERNAL"].contains(&&**kind)).map(|kind| kind.to_string())
}
