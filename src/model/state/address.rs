//! Instance addresses as Terraform prints them, and `--snapshot`, which is keyed by one.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use regex::Regex;

use crate::syntax::{quote, unquote};

const NAME: &str = r"[\w-]+";
const KEY: &str = r#"\[(?:[0-9]+|"(?:\\.|[^"\\])*")\]"#;

/// `module.app["blue"].aws_instance.db[1]`
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Address {
    /// Empty in the root module.
    pub module: String,
    /// `type.name`
    pub resource: String,
    pub key: Option<Key>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize)]
#[serde(untagged)]
pub enum Key {
    Index(usize),
    Name(String),
}

impl Address {
    /// The names of the module calls that lead here from the root, without their keys.
    pub fn calls(&self) -> Vec<&str> {
        static CALL: LazyLock<Regex> = LazyLock::new(|| Regex::new(&format!(r"module\.({NAME})(?:{KEY})?")).unwrap());
        CALL.captures_iter(&self.module).filter_map(|call| Some(call.get(1)?.as_str())).collect()
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}{}", self.module, if self.module.is_empty() { "" } else { "." }, self.resource)?;
        match &self.key {
            Some(Key::Index(index)) => write!(f, "[{index}]"),
            Some(Key::Name(name)) => write!(f, "[{}]", quote(name)),
            None => Ok(()),
        }
    }
}

/// `--snapshot 'aws_instance.db[1]:xvdd=snap-0123456789abcdef0'`
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot {
    pub instance: Address,
    pub device: String,
    pub id: String,
}

impl FromStr for Snapshot {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const FORM: &str = "expected ADDRESS:DEVICE=ID, such as 'aws_instance.db[1]:/dev/sdf=snap-0123456789abcdef0', with the \
            address as `terraform state list` prints it; a name in brackets needs its double quotes";
        let pattern = format!(r"^((?:module\.{NAME}(?:{KEY})?\.)*)(aws_instance\.{NAME})({KEY})?:([^\s:=]+)=(.*)$");
        let parts = Regex::new(&pattern).unwrap().captures(text.trim()).ok_or(FORM)?;
        let key = |written: &str| unquote(written).map(Key::Name).or_else(|| written.parse().ok().map(Key::Index));
        let key = parts.get(3).map(|found| key(&found.as_str()[1..found.len() - 1]).ok_or(FORM)).transpose()?;
        // An id that lost a digit would be pinned, and the instance replaced all the same.
        let is_whole = |digits: &str| {
            matches!(digits.len(), 8 | 17) && digits.bytes().all(|digit| matches!(digit, b'0'..=b'9' | b'a'..=b'f'))
        };
        if !parts[5].strip_prefix("snap-").is_some_and(is_whole) {
            return Err("a snapshot id is `snap-` and 8 or 17 lower-case hex digits; `aws ec2 describe-volumes \
                --volume-ids VOLUME --query Volumes[].SnapshotId` prints a volume's");
        }
        let module = parts[1].trim_end_matches('.').to_owned();
        let instance = Address { module, resource: parts[2].to_owned(), key };
        Ok(Self { instance, device: parts[4].to_owned(), id: parts[5].to_owned() })
    }
}

impl fmt::Display for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "--snapshot {}:{}", self.instance, self.device)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_may_hold_the_characters_that_part_an_address() {
        let address = r#"module.app["module.x:=\"]"].module.db[0].aws_instance.db["a:b=c"]"#;
        let snapshot: Snapshot = format!("{address}:/dev/sdf=snap-0123abcd").parse().unwrap();
        assert_eq!(snapshot.instance.to_string(), address);
        assert_eq!(snapshot.instance.calls(), ["app", "db"]);
        assert_eq!(snapshot.instance.key, Some(Key::Name("a:b=c".into())));
        assert_eq!((&*snapshot.device, &*snapshot.id), ("/dev/sdf", "snap-0123abcd"));
    }
}
