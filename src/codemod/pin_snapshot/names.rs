//! What the AWS provider calls an instance, its volumes and their snapshots.

pub const TYPE: &str = "aws_instance";
pub const BLOCK: &str = "ebs_block_device";
pub const ARGUMENT: &str = "snapshot_id";
