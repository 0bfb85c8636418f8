//! Everything that a codemod may know besides its module.

use std::str::FromStr;
use std::sync::Arc;

use super::Surroundings;
use super::schema::Schemas;
use super::state::{Restore, State};
use crate::syntax::{File, is_identifier};

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub inputs: &'a Inputs,
    pub surroundings: &'a dyn Surroundings,
}

/// What the user supplied. It is cheap to clone.
#[derive(Clone, Default)]
pub struct Inputs {
    pub schemas: Arc<Schemas>,
    pub states: Vec<Arc<State>>,
    /// These win over what a state says of the same volume.
    pub snapshots: Vec<Restore>,
    pub var_files: Vec<Arc<File>>,
    /// Of two that match equally well, the later one wins.
    pub counts: Vec<Count>,
}

impl Inputs {
    /// The length given for the list at `path`, such as `spec.container`, in the resource at `address`.
    pub fn count(&self, address: &str, path: &str) -> Option<&Count> {
        let full = format!(".{address}.{path}");
        let matching =
            self.counts.iter().filter(|count| full.ends_with(&format!(".{}", count.block.replace(':', "."))));
        matching.max_by_key(|count| count.block.len())
    }
}

/// `--count rules=8`, or `--count ibm_is_network_acl.edge:rules=8`.
#[derive(Clone, Debug)]
pub struct Count {
    pub block: String,
    pub length: usize,
}

impl FromStr for Count {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parts = text.split_once('=').map(|(block, length)| (block.trim(), length.trim().parse()));
        match parts {
            Some((block, Ok(length @ 1..=crate::limits::EXPANSION))) if block.split(['.', ':']).all(is_identifier) => {
                Ok(Self { block: block.to_owned(), length })
            }
            _ => Err(format!("expected BLOCK=N or TYPE.NAME:BLOCK=N, with N from 1 to {}", crate::limits::EXPANSION)),
        }
    }
}
