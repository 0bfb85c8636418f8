//! Modules to verify, and what must hold of every run.

use std::collections::BTreeSet;
use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;
use std::process::Command;

use crate::support::{Ran, Sandbox, TFMOD};
use crate::tools::{Terraform, installed, offline, program};

pub const SECRET: &str = "hunter2-from-a-variable";

pub fn null_resource(entries: &str) -> String {
    let lifecycle = format!("  lifecycle {{\n    ignore_changes = [{entries}]\n  }}\n");
    format!("resource \"null_resource\" \"a\" {{\n  triggers = {{ size = \"1\" }}\n{lifecycle}}}\n")
}

pub fn terraform_data(name: &str, body: &str) -> String {
    format!("resource \"terraform_data\" \"{name}\" {{\n  {body}\n}}\n")
}

/// Modules, and a temporary folder of their own in which a forgotten copy would show.
pub struct Project {
    name: &'static str,
    pub sandbox: Sandbox,
    scratch: Sandbox,
    mirrors: Sandbox,
    /// For Terraform and for tfmod.
    pub environment: Vec<(&'static str, String)>,
}

impl Project {
    pub fn new(name: &'static str, files: &[(&str, &str)]) -> Self {
        let environment = vec![("TF_VAR_secret", SECRET.to_owned())];
        let (scratch, mirrors) = (Sandbox::empty(), Sandbox::empty());
        Self { name, sandbox: Sandbox::with(files.iter().copied()), scratch, mirrors, environment }
    }

    fn run(&self, command: &mut Command, arguments: &str) -> Ran {
        Ran::of(command.envs(self.environment.clone()).args(shell_words::split(arguments).unwrap()), b"")
    }

    pub fn terraform(&self, dir: &str, arguments: &str) {
        let mut command = Terraform { name: self.name, sandbox: &self.sandbox }.command();
        self.run(command.current_dir(self.sandbox.path().join(dir)), arguments).exits(0);
    }

    pub fn init(self, dirs: &[&str]) -> Self {
        let flag = |provider| format!("'-plugin-dir={}'", installed(provider).join("plugins").display());
        dirs.iter()
            .for_each(|dir| self.terraform(dir, &format!("init {} {}", flag("null-3.3.0"), flag("local-2.9.0"))));
        self
    }

    pub fn applied(self, dirs: &[&str]) -> Self {
        let project = self.init(dirs);
        dirs.iter().for_each(|dir| project.terraform(dir, "apply -auto-approve"));
        project
    }

    /// The flag for a folder that has the provider `release`, such as `null-3.3.0`, as `source` at `version`.
    pub fn mirror(&self, release: &str, source: &str, version: &str) -> String {
        let (name, real_version) = release.split_once('-').unwrap();
        let real = installed(&format!("{release}/plugins/registry.terraform.io/hashicorp/{name}/{real_version}"));
        let only_entry = |folder: &Path| folder.read_dir().unwrap().next().unwrap().unwrap();
        let (mirror, platform) = (self.mirrors.path().join(version), only_entry(&real));
        for registry in ["registry.terraform.io", "registry.opentofu.org"] {
            let folder = mirror.join(registry).join(source).join(version).join(platform.file_name());
            let program = format!("terraform-provider-{}", source.split_once('/').unwrap().1);
            fs::create_dir_all(&folder).unwrap();
            symlink(only_entry(&platform.path()).path(), folder.join(program)).unwrap();
        }
        format!("'-plugin-dir={}'", mirror.display())
    }

    /// The flags for a codemod that sets one argument of every resource of one type.
    pub fn setting(&self, kind: &str, argument: &str, value: &str) -> &'static str {
        self.codemod(kind, &format!("set \"{argument}\" {{\nvalue = {value}\noverwrite = true\n}}"));
        "-c set.hcl --unsafe"
    }

    pub fn codemod(&self, kind: &str, step: &str) {
        let codemod = format!("codemod \"set\" {{\ndescription = \"Set it\"\nresource \"{kind}\" {{\n{step}\n}}\n}}\n");
        self.sandbox.write("set.hcl", codemod);
    }

    /// The flag for a program that runs `script` and then Terraform.
    pub fn wrapper(&self, script: &str) -> &'static str {
        self.sandbox.write("wrapper", format!("#!/bin/sh\n{script}\nexec {} \"$@\"\n", self.name));
        fs::set_permissions(self.sandbox.path().join("wrapper"), fs::Permissions::from_mode(0o755)).unwrap();
        "--terraform ./wrapper"
    }

    /// Verifies a harmless fix with a plan, but shows Terraform `main_tf` as its result. That stands for a codemod
    /// with any fault at all, including those that the engine would stop.
    #[track_caller]
    pub fn plan_with_result(&self, main_tf: &str, flags: &str) -> Ran {
        self.sandbox.write("result", main_tf);
        self.sandbox
            .write("fix.tf", terraform_data("fix", "count = 0\n  lifecycle {\n    ignore_changes = [\"input\"]\n  }"));
        let wrapper = self.wrapper("grep -qF '[input]' fix.tf && cp result main.tf");
        self.apply(&format!("--verify=plan --dry-run {wrapper} {flags} fix.tf"), &[])
    }

    #[track_caller]
    pub fn apply(&self, arguments: &str, changed: &[&str]) -> Ran {
        self.tfmod(&format!("apply {arguments}"), changed)
    }

    /// Runs tfmod, and checks that it changes just `changed`, shows no secret and leaves no file behind.
    #[track_caller]
    pub fn tfmod(&self, arguments: &str, changed: &[&str]) -> Ran {
        let before = self.sandbox.files();
        let mut command = self.sandbox.command(TFMOD);
        let path = format!("{}:/usr/bin:/bin", program(self.name).parent().unwrap().display());
        offline(&mut command).env("PATH", path).env("TMPDIR", self.scratch.path()).env_remove("TFMOD_TERRAFORM");
        let ran = self.run(&mut command, arguments);
        let after = self.sandbox.files();
        let differing = before.keys().chain(after.keys()).filter(|path| before.get(*path) != after.get(*path));
        let differing: BTreeSet<_> = differing.map(|path| path.to_str().unwrap()).collect();
        assert_eq!(Vec::from_iter(differing), changed, "{}", ran.stderr);
        assert_eq!(self.scratch.path().read_dir().unwrap().count(), 0);
        assert!(!ran.stderr.contains("hunter") && !ran.stdout.contains("hunter"), "{ran:?}");
        ran
    }
}
