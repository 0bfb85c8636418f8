//! `tfmod set` and `tfmod unset`, judged by a plan.

use serde_json::{Value, json};

use crate::moto::Moto;
use crate::support::{Ran, Sandbox, files_under, testdata};
use crate::tools::Terraform;

#[test]
fn the_plan_has_the_tag_and_the_element_however_the_value_was_made() {
    let (sandbox, moto) = (Sandbox::with(files_under(&testdata("set/planned"))), Moto::start());
    for command in [
        r#"set 'aws_*.*' tags.Owner '"platform"'"#,
        r#"set 'aws_*.*' tags.Gone '"soon"'"#,
        r#"set aws_lb.none subnets '"m"' --append"#,
        r#"set aws_lb.none security_groups '"m"' --append"#,
    ] {
        sandbox.tfmod(command).exits(0);
    }
    for list in ["literal", "null", "set", "either", "choice"] {
        sandbox.tfmod(&format!(r#"set locals list_{list} '"m"' --append"#)).exits(0);
    }
    sandbox.tfmod(r#"set locals list_untyped '"m"' --append --unsafe"#).exits(0);
    // An input may hold that key too.
    sandbox.tfmod("unset 'aws_*.*' tags.Gone").exits(1);
    sandbox.write("provider.tf", moto.provider());
    let terraform = Terraform::init("terraform", &sandbox, &["aws-6.46.0"]);
    terraform.run("fmt -check main.tf").exits(0);
    Ran::of(moto.proxy_for(&mut terraform.command()).args(["plan", "-input=false", "-out=saved.tfplan"]), b"").exits(0);
    let plan: Value = serde_json::from_str(&terraform.run("show -json saved.tfplan").exits(0).stdout).unwrap();

    let resources = plan["planned_values"]["root_module"]["resources"].as_array().unwrap();
    assert_eq!(resources.len(), 7);
    for resource in resources {
        let is_named = resource["name"].as_str().unwrap().starts_with("named");
        let tags = if is_named { json!({ "Owner": "platform", "Name": "a" }) } else { json!({ "Owner": "platform" }) };
        assert_eq!(resource["values"]["tags"], tags, "{}", resource["address"]);
    }
    let balancer = &resources.iter().find(|resource| resource["type"] == "aws_lb").unwrap()["values"];
    assert_eq!([&balancer["subnets"], &balancer["security_groups"]], [&json!(["a", "m"]), &json!(["m"])]);
    let lists = json!({ "with_a": [["a", "m"], ["a", "m"], ["a", "m"]], "without": [["m"], ["m"], ["m"]] });
    assert_eq!(plan["planned_values"]["outputs"]["lists"]["value"], lists);
}
