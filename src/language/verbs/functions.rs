//! The functions that Terraform and OpenTofu have.

use crate::prose::did_you_mean;
use crate::rewrite::code::Code;
use crate::syntax::ExprKind;

/// From `metadata functions -json` of both programs.
const BUILT_IN: &str = "\
    abs abspath alltrue anytrue base64decode base64encode base64gunzip base64gzip base64sha256 base64sha512 basename \
    bcrypt can ceil chomp chunklist cidrcontains cidrhost cidrnetmask cidrsubnet cidrsubnets coalesce coalescelist \
    compact concat contains convert csvdecode dirname distinct element endswith ephemeralasnull file filebase64 \
    filebase64sha256 filebase64sha512 fileexists filemd5 fileset filesha1 filesha256 filesha512 flatten floor format \
    formatdate formatlist indent index issensitive join jsondecode jsonencode keys length list log lookup lower map \
    matchkeys max md5 merge min nonsensitive one parseint pathexpand plantimestamp pow range regex regexall replace \
    reverse rsadecrypt sensitive setintersection setproduct setsubtract setunion sha1 sha256 sha512 signum slice \
    sort split startswith strcontains strrev substr sum templatefile templatestring textdecodebase64 \
    textencodebase64 timeadd timecmp timestamp title tobool tolist tomap tonumber toset tostring transpose trim \
    trimprefix trimspace trimsuffix try upper urldecode urlencode uuid uuidv5 values yamldecode yamlencode zipmap";

/// The cost of `new`, if it calls a function that neither program is known to have and that `old` does not call.
/// A later release may have it, so this is no error.
pub fn unknown_function(old: Option<&Code>, new: &Code) -> Option<String> {
    let is_known = |name: &String| name.contains("::") || BUILT_IN.split(' ').any(|known| known == name);
    let name =
        calls(new).into_iter().find(|name| !is_known(name) && old.is_none_or(|old| !calls(old).contains(name)))?;
    Some(format!("tfmod knows no function `{name}`{}", did_you_mean(&name, BUILT_IN.split(' '))))
}

fn calls(code: &Code) -> Vec<String> {
    let mut names = Vec::new();
    if let Some(expr) = code.expr() {
        expr.walk(&mut |part| {
            if let ExprKind::Call { name, .. } = &part.kind {
                names.push(name.clone());
            }
        });
    }
    names
}
