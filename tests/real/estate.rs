//! A deployed estate, taken from version 4 of the AWS provider to version 6 by one command.

use std::process::Command;
use std::thread;

use serde_json::Value;

use crate::moto::Moto;
use crate::support::{Ran, Sandbox, files_under, testdata};
use crate::tools::{Terraform, changes, installed};

const ROOTS: [&str; 2] = ["live/prod", "live/staging"];
const PACKS: &str = "-c aws-5 -c aws-6 -c aws-s3-split";

struct Estate<'m> {
    sandbox: Sandbox,
    moto: &'m Moto,
}

impl Estate<'_> {
    fn command(&self, name: &'static str, root: &str) -> Command {
        let mut command = Terraform { name, sandbox: &self.sandbox }.command();
        self.moto.proxy_for(&mut command).arg(format!("-chdir={root}"));
        command
    }

    fn run(&self, name: &'static str, root: &str, arguments: &str) -> Ran {
        Ran::of(self.command(name, root).args(arguments.split(' ')), b"").exits(0)
    }

    /// Installs the newest release that the constraints allow.
    fn init(&self, name: &'static str, root: &str) {
        let releases = ["aws-4.67.0", "aws-5.100.0", "aws-6.46.0"];
        let plugins = releases.map(|release| format!("-plugin-dir={}", installed(release).join("plugins").display()));
        Ran::of(self.command(name, root).args(["init", "-upgrade", "-input=false"]).args(plugins), b"").exits(0);
    }

    fn plan(&self, name: &'static str, root: &str) -> Value {
        self.init(name, root);
        self.run(name, root, "plan -input=false -no-color -out=saved.tfplan");
        serde_json::from_str(&self.run(name, root, "show -json saved.tfplan").stdout).unwrap()
    }

    /// The code with its states and lock files.
    fn copy(&self) -> Self {
        let entries = walkdir::WalkDir::new(self.sandbox.path()).into_iter();
        let entries = entries.filter_entry(|entry| entry.file_name() != ".terraform").map(Result::unwrap);
        let files = entries.filter(|entry| entry.file_type().is_file()).map(|file| {
            (file.path().strip_prefix(self.sandbox.path()).unwrap().to_owned(), std::fs::read(file.path()).unwrap())
        });
        Self { sandbox: Sandbox::with(files), moto: self.moto }
    }

    fn is_on(&self, root: &str, version: &str) -> bool {
        self.sandbox.read(format!("{root}/.terraform.lock.hcl")).contains(&format!("= \"{version}\""))
    }
}

fn in_each_root<T: Send>(work: impl Fn(&'static str) -> T + Sync) -> [T; 2] {
    let work = &work;
    thread::scope(|scope| ROOTS.map(|root| scope.spawn(move || work(root))).map(|thread| thread.join().unwrap()))
}

fn resources(plan: &Value) -> impl Iterator<Item = &Value> {
    plan["resource_changes"].as_array().unwrap().iter()
}

fn change_of<'p>(plan: &'p Value, address: &str) -> &'p Value {
    &resources(plan).find(|resource| resource["address"] == address).unwrap()["change"]
}

/// Version 6 reads a NAT gateway's addresses only if it is told an `availabilityMode`, which moto leaves out. The lists
/// that version 4 did not have then stay null, and are planned as unknown. Told `zonal`, it plans no change.
fn assert_only_unread_lists_differ(change: &Value) {
    let mut before = change["before"].as_object().unwrap().clone();
    assert_eq!(before["availability_mode"], "");
    for list in ["regional_nat_gateway_address", "secondary_allocation_ids", "secondary_private_ip_addresses"] {
        assert_eq!(before.remove(list), Some(Value::Null), "{list}");
        assert_eq!(change["after_unknown"][list], true, "{list}");
    }
    assert_eq!(change["after"], Value::Object(before));
}

fn imports(plan: &Value) -> usize {
    resources(plan).filter(|resource| resource["change"]["importing"].is_object()).count()
}

#[test]
fn an_estate_crosses_two_major_versions_and_nothing_is_created_or_destroyed() {
    let moto = Moto::start();
    let applied = Estate { sandbox: Sandbox::with(files_under(&testdata("estate/aws"))), moto: &moto };
    let deployed = in_each_root(|root| {
        applied.sandbox.write(format!("{root}/provider.tf"), moto.provider_with_account());
        applied.init("terraform", root);
        applied.run("terraform", root, "apply -auto-approve -no-color -parallelism=30");
        assert!(applied.is_on(root, "4.67.0"));
        let listed = applied.run("terraform", root, "state list").stdout;
        listed.lines().filter(|address| !address.contains("data.aws_")).count()
    });
    assert!(deployed.iter().sum::<usize>() >= 60, "{deployed:?}");

    // The unsafe move of an API's stage holds both trees, so only the buckets change.
    let careful = applied.copy();
    careful.sandbox.tfmod(&format!("apply {PACKS}")).exits(1);
    for (root, plan) in ROOTS.iter().zip(in_each_root(|root| careful.plan("terraform", root))) {
        assert!(careful.is_on(root, "4.67.0") && imports(&plan) > 0, "{root}");
        assert_eq!(changes(&plan), [""; 0], "{root}");
    }

    let upgraded = applied.copy();
    upgraded.sandbox.tfmod(&format!("apply --unsafe {PACKS}")).exits(0);
    upgraded.run("terraform", ".", "fmt -check -diff -recursive");
    for name in Terraform::BOTH {
        let [prod, staging] = in_each_root(|root| upgraded.plan(name, root));
        assert!(ROOTS.iter().all(|root| upgraded.is_on(root, "6.46.0")), "{name}");
        // An import cannot read an object's content, and moto has only the new default for what `aws-5` pins.
        let rules = "aws_s3_bucket_lifecycle_configuration.logs";
        let gateway = "module.network.aws_nat_gateway.this[0]";
        let expected = [
            &format!("{rules}: update"),
            "aws_s3_bucket_object.index: forget",
            "aws_s3_object.index: update",
            &format!("{gateway}: update"),
        ];
        assert_eq!(changes(&prod), expected, "{name}");
        assert_only_unread_lists_differ(change_of(&prod, gateway));
        let pinned = change_of(&prod, rules);
        let sizes = ["before", "after"].map(|side| &pinned[side]["transition_default_minimum_object_size"]);
        assert_eq!(sizes, ["all_storage_classes_128K", "varies_by_storage_class"], "{name}");
        assert_eq!(changes(&staging), [""; 0], "{name}");
        assert_eq!([imports(&prod), imports(&staging)], [28, 16], "{name}");
    }
}
