//! `--snapshot`, which says what a state would: that a volume was restored.

use std::fmt;
use std::str::FromStr;

use super::InstanceAddress;

/// `--snapshot 'aws_instance.db[1]:xvdd=snap-0123456789abcdef0'`
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Restore {
    pub instance: InstanceAddress,
    pub device: String,
    pub id: String,
}

impl FromStr for Restore {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const FORM: &str = "expected ADDRESS:DEVICE=ID, such as 'aws_instance.db[1]:/dev/sdf=snap-0123456789abcdef0', with the \
            address as `terraform state list` prints it; a name in brackets needs its double quotes";
        let (volume, id) = text.trim().rsplit_once('=').ok_or(FORM)?;
        let is_device = |name: &str| !name.is_empty() && !name.contains(|c: char| c.is_whitespace() || c == '=');
        let (address, device) = volume.rsplit_once(':').filter(|(_, device)| is_device(device)).ok_or(FORM)?;
        let instance: InstanceAddress = address.parse().map_err(|()| FORM)?;
        if instance.resource.type_name() != "aws_instance" {
            return Err(FORM);
        }
        // An id that lost a digit would be pinned, and the instance replaced all the same.
        let is_whole = |digits: &str| {
            matches!(digits.len(), 8 | 17) && digits.bytes().all(|digit| matches!(digit, b'0'..=b'9' | b'a'..=b'f'))
        };
        if !id.strip_prefix("snap-").is_some_and(is_whole) {
            return Err("a snapshot id is `snap-` and 8 or 17 lower-case hex digits; `aws ec2 describe-volumes \
                --volume-ids VOLUME --query Volumes[].SnapshotId` prints a volume's");
        }
        Ok(Self { instance, device: device.to_owned(), id: id.to_owned() })
    }
}

impl fmt::Display for Restore {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "--snapshot {}:{}", self.instance, self.device)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::state::Key;

    #[test]
    fn keys_may_hold_the_characters_that_part_an_address() {
        let address = r#"module.app["module.x:=\"]"].module.db[0].aws_instance.db["a:b=c"]"#;
        let snapshot: Restore = format!("{address}:/dev/sdf=snap-0123abcd").parse().unwrap();
        assert_eq!(snapshot.instance.to_string(), address);
        assert_eq!(snapshot.instance.calls(), ["app", "db"]);
        assert_eq!(snapshot.instance.key, Some(Key::Name("a:b=c".into())));
        assert_eq!((&*snapshot.device, &*snapshot.id), ("/dev/sdf", "snap-0123abcd"));
    }
}
