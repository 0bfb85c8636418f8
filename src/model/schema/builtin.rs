//! `terraform_data`, which is part of Terraform and needs no provider.

use super::provider_json::{object, plain_field};
use super::{Field, Shape, TypeSchema};

/// The type with this [`type_key`](super::type_key), if `source` is the built-in provider.
pub fn load(source: &str, key: &str) -> Option<TypeSchema> {
    let is_builtin = key == "terraform_data" && ["hashicorp/terraform", "builtin/terraform"].contains(&source);
    is_builtin.then(|| {
        let fields = [
            Field { read_only: true, computed: true, ..plain_field("id", Shape::String) },
            plain_field("input", Shape::Dynamic),
            Field { read_only: true, computed: true, ..plain_field("output", Shape::Dynamic) },
            plain_field("triggers_replace", Shape::Dynamic),
        ];
        TypeSchema { root: object(fields.into_iter()), origin: "Terraform 1.15".to_owned(), may_lag: false }
    })
}
