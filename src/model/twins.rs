//! OpenTofu reads `x.tofu` in place of `x.tf`, and Terraform reads only the latter. A module with such twins is two.

use std::path::{Path, PathBuf};

use super::Module;

impl Module {
    /// The module as Terraform reads it and as OpenTofu does, if a file of one stands in for a file of the other.
    pub fn readings(&self) -> Option<[Self; 2]> {
        let stood_in_for = self.files.iter().filter_map(|file| terraform_twin(&file.source.path));
        let replaced: Vec<_> = stood_in_for.filter(|path| self.position(path).is_some()).collect();
        let without = |is_passed_over: &dyn Fn(&Path) -> bool| {
            let files = self.files.iter().filter(|file| !is_passed_over(&file.source.path));
            Self::new(&self.dir, files.cloned().collect(), self.lock_file.clone())
        };
        (!replaced.is_empty()).then(|| {
            [without(&|path| terraform_twin(path).is_some()), without(&|path| replaced.iter().any(|one| one == path))]
        })
    }
}

/// `x.tf` of `x.tofu`, and `x.tf.json` of `x.tofu.json`.
fn terraform_twin(path: &Path) -> Option<PathBuf> {
    let name = path.file_name()?.to_str()?;
    let (name, json) = name.strip_suffix(".json").map_or((name, ""), |name| (name, ".json"));
    Some(path.with_file_name(format!("{}.tf{json}", name.strip_suffix(".tofu")?)))
}
