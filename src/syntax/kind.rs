//! What a file is to Terraform, OpenTofu or Terragrunt, which its name alone decides.

use std::ffi::OsStr;
use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Configuration,
    /// Configuration that is merged into the rest.
    Override,
    /// `.tfvars`
    Variables,
    /// A file of `terraform test`, or its mocks.
    Test,
    /// `.tfquery.hcl`
    Query,
    /// A component or deployment file of Stacks.
    Stack,
    /// A unit, or any other `.hcl` file, which a unit may include.
    Terragrunt,
    Lock,
}

pub const LOCK_FILE: &str = ".terraform.lock.hcl";

impl FileKind {
    pub fn of(path: &Path) -> Option<Self> {
        Self::of_name(path.file_name()?)
    }

    pub fn of_name(name: &OsStr) -> Option<Self> {
        let name = name.as_encoded_bytes();
        // Terraform passes over hidden configuration, and macOS leaves a `._` file beside any other.
        let is_hidden = name.starts_with(b".");
        let bare = name.strip_suffix(b".json").or_else(|| name.strip_suffix(b".hcl")).unwrap_or(name);
        let (has_language_suffix, is_hcl) = (bare.len() < name.len(), name.ends_with(b".hcl"));
        let (stem, extension) = bare.split_at(bare.iter().rposition(|byte| *byte == b'.').unwrap_or(0));
        Some(match extension {
            _ if name == LOCK_FILE.as_bytes() => Self::Lock,
            b".tfvars" if !is_hcl && !name.starts_with(b"._") => Self::Variables,
            _ if is_hidden => return None,
            b".tf" | b".tofu" if is_hcl => return None,
            b".tf" | b".tofu" if stem == b"override" || stem.ends_with(b"_override") => Self::Override,
            b".tf" | b".tofu" => Self::Configuration,
            _ if !has_language_suffix => return None,
            b".tftest" | b".tofutest" | b".tfmock" => Self::Test,
            b".tfquery" => Self::Query,
            b".tfcomponent" | b".tfstack" | b".tfdeploy" => Self::Stack,
            _ if is_hcl || bare == b"terragrunt.hcl" => Self::Terragrunt,
            _ => return None,
        })
    }

    /// Whether the file is part of its directory's module.
    pub fn is_configuration(self) -> bool {
        matches!(self, Self::Configuration | Self::Override)
    }

    /// Whether the file can name a module as its `source`.
    pub fn can_call(self) -> bool {
        self.is_configuration() || matches!(self, Self::Test | Self::Stack | Self::Terragrunt)
    }
}

/// Whether Terragrunt runs in the directory of this file.
pub fn is_terragrunt_unit(path: &Path) -> bool {
    path.file_name().is_some_and(|name| UNIT_FILES.iter().any(|unit| name == *unit))
}

pub const UNIT_FILES: [&str; 2] = ["terragrunt.hcl", "terragrunt.hcl.json"];

/// Whether Terraform or OpenTofu loads a file of this name as part of a module.
pub fn is_configuration(path: &Path) -> bool {
    FileKind::of(path).is_some_and(FileKind::is_configuration)
}

#[cfg(test)]
mod tests {
    use super::FileKind::{self, *};

    #[test]
    fn a_name_decides_the_kind() {
        let cases = [
            ("main.tf", Some(Configuration)),
            ("a.b.tofu.json", Some(Configuration)),
            ("override.tf", Some(Override)),
            ("x_override.tf.json", Some(Override)),
            (".auto.tfvars", Some(Variables)),
            ("prod.tfvars.json", Some(Variables)),
            ("a.tftest.hcl", Some(Test)),
            ("a.tfquery.json", Some(Query)),
            ("a.tfcomponent.hcl", Some(Stack)),
            ("terragrunt.hcl.json", Some(Terragrunt)),
            ("root.hcl", Some(Terragrunt)),
            (".terraform.lock.hcl", Some(Lock)),
            ("._prod.tfvars", None),
            (".main.tf", None),
            ("main.tf.hcl", None),
            ("a.tftest", None),
            ("tf", None),
        ];
        for (name, kind) in cases {
            assert_eq!(FileKind::of(name.as_ref()), kind, "{name}");
        }
    }
}
