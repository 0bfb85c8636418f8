//! Plain names for the variables and outputs that carry values across a call.

use crate::model::{Address, Kind};

/// Names that say nothing of what a block is.
const EMPTY_NAMES: [&str; 6] = ["this", "main", "default", "current", "self", "selected"];
/// Types that say nothing of it.
const EMPTY_TYPES: [&str; 3] = ["terraform_data", "null_resource", "null_data_source"];

/// For `attribute` of the block at `address`, or of each of its instances: `vpc_id`, `private_subnet_ids`.
pub fn of(address: &Address, attribute: Option<&str>, is_plural: bool) -> String {
    let (name, type_name) = (address.name().replace('-', "_"), address.type_name());
    let noun = type_name.split_once('_').map_or(type_name, |(_, noun)| noun);
    let subject = match address.kind() {
        Kind::Other => return "module_path".to_owned(),
        Kind::Local | Kind::Variable => return address.name().to_owned(),
        _ if type_name.is_empty() || EMPTY_TYPES.contains(&type_name) => name,
        _ if EMPTY_NAMES.contains(&name.as_str()) => noun.to_owned(),
        _ => joined(&name, noun),
    };
    let whole = attribute.map_or(subject.clone(), |attribute| joined(&subject, attribute));
    if is_plural { plural(&whole) } else { whole }
}

fn plural(name: &str) -> String {
    match name.as_bytes() {
        [.., b's', b's'] | [.., b'x'] | [.., b'c' | b's', b'h'] => format!("{name}es"),
        [.., b's'] => name.to_owned(),
        [.., before, b'y'] if !b"aeiou".contains(before) => format!("{}ies", &name[..name.len() - 1]),
        [.., last] if last.is_ascii_alphabetic() => format!("{name}s"),
        _ => format!("{name}_instances"),
    }
}

/// The words of both, with those once that end the first and start the second.
fn joined(first: &str, second: &str) -> String {
    let [first, second] = [first, second].map(|name| name.split('_').collect::<Vec<_>>());
    let shared = (0..=second.len()).rev().find(|&length| first.ends_with(&second[..length])).unwrap_or(0);
    let is_repeated = shared == 0 && second.ends_with(&first);
    [if is_repeated { &[] } else { &first[..] }, &second[shared..]].concat().join("_")
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_name_says_each_word_once() {
        for (address, attribute, is_plural, name) in [
            ("aws_vpc.this", Some("id"), false, "vpc_id"),
            ("aws_subnet.private", Some("id"), true, "private_subnet_ids"),
            ("aws_iam_role.role", Some("arn"), false, "iam_role_arn"),
            ("aws_s3_bucket.logs", Some("bucket_domain_name"), false, "logs_s3_bucket_domain_name"),
            ("module.vpc", Some("vpc_id"), false, "vpc_id"),
            ("terraform_data.web-1", None, true, "web_1_instances"),
            ("aws_iam_policy.app", None, true, "app_iam_policies"),
            ("aws_db_instance.this", Some("address"), true, "db_instance_addresses"),
            ("local.tags", None, false, "tags"),
        ] {
            assert_eq!(super::of(&address.parse().unwrap(), attribute, is_plural), name);
        }
    }
}
