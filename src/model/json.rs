//! JSON that users pipe out of Terraform. PowerShell saves it as UTF-16.

use std::borrow::Cow;

pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}
