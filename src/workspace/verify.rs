//! Proving a rewrite with the user's own Terraform.
