//! One call, as the line between two modules.

use std::path::{Path, PathBuf};

use super::Refusal;
use super::draft::{self, Draft};
use crate::model::{Address, Context, Module, Resource};
use crate::references::Home;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    /// From the caller into the module that it calls.
    Down,
    Up,
}

pub struct Border {
    pub parent: PathBuf,
    pub child: PathBuf,
    pub call: Address,
    /// The way that the blocks go.
    pub direction: Direction,
}

/// A border in the code as it is at one moment.
pub struct Sides<'s> {
    pub context: Context<'s>,
    pub parent: &'s Module,
    pub child: &'s Module,
    pub call: Resource<'s>,
    pub direction: Direction,
}

impl Border {
    /// One for each of `calls`, which lead down from the module in `top`.
    pub fn along(draft: &Draft, top: &Path, calls: &[Address], direction: Direction) -> Result<Vec<Self>, Refusal> {
        let mut borders: Vec<Self> = Vec::new();
        for call in calls {
            let parent = borders.last().map_or(top, |above| &above.child).to_owned();
            let found =
                draft.snapshot.certain_call(&parent, call).ok_or_else(|| format!("`{call}` is not a local module"))?;
            borders.push(Self { parent, child: found.callee, call: call.clone(), direction });
        }
        Ok(borders)
    }

    pub fn sides<'s>(&self, context: Context<'s>) -> Result<Sides<'s>, Refusal> {
        let [parent, child] = [&self.parent, &self.child].map(|dir| draft::module(context.snapshot, dir));
        let (parent, child) = (parent?, child?);
        let call = parent.definition(&self.call).ok_or_else(|| format!("`{}` cannot be read", self.call))?;
        Ok(Sides { context, parent, child, call, direction: self.direction })
    }
}

impl Direction {
    pub fn reversed(self) -> Self {
        if self == Self::Down { Self::Up } else { Self::Down }
    }
}

impl<'s> Sides<'s> {
    /// The module that something leaves when it goes in `direction`.
    pub fn start_of(&self, direction: Direction) -> &'s Module {
        if direction == Direction::Down { self.parent } else { self.child }
    }

    pub fn source(&self) -> &'s Module {
        self.start_of(self.direction)
    }

    pub fn destination(&self) -> &'s Module {
        self.start_of(self.direction.reversed())
    }

    pub fn home(&self, module: &'s Module) -> Home<'s> {
        Home::new(self.context, module)
    }

    /// The resources and calls that the child has.
    pub fn blocks_of_child(&self) -> Vec<Address> {
        let all = self.child.all_declarations().map(|it| it.address);
        all.filter(|address| address.kind().is_in_state() || address.kind().is_typed()).collect()
    }
}
