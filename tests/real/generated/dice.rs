//! Every choice that a seed makes.

use std::cell::RefCell;

/// What only some trees have. If all had everything, tfmod would rightly refuse most changes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Feature {
    /// Uses of an object that depend on the names of its attributes, such as `jsonencode`.
    Escapes,
    /// Spellings from 0.11 that Terraform still takes.
    Legacy,
    /// Values that depend on where Terraform runs.
    Paths,
    Sensitive,
    /// The code has been edited since it was applied, in ways that plan nothing.
    History,
    Dynamic,
    Json,
    Overrides,
    Tests,
    Tofu,
    Crlf,
    /// Configurations of a provider besides the default.
    Aliases,
    /// tfmod finds no state, as with a remote backend.
    HiddenState,
}

/// Each feature, and the percentage of trees that have it.
const FEATURES: [(Feature, u8); 13] = [
    (Feature::Escapes, 30),
    (Feature::Legacy, 70),
    (Feature::Paths, 50),
    (Feature::Sensitive, 20),
    (Feature::History, 50),
    (Feature::Dynamic, 12),
    (Feature::Json, 15),
    (Feature::Overrides, 25),
    (Feature::Tests, 15),
    (Feature::Tofu, 10),
    (Feature::Crlf, 10),
    (Feature::Aliases, 25),
    (Feature::HiddenState, 50),
];

/// Few, so that a name often stands for several things, and some are also the names of attributes.
pub const NAMES: [&str; 10] = ["app", "app_db", "db", "id", "input", "main", "name", "output", "triggers", "web-1"];

pub struct Dice {
    random: RefCell<fastrand::Rng>,
    features: Vec<Feature>,
}

impl Dice {
    pub fn new(seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let chosen = FEATURES.iter().filter(|(_, percent)| random.u8(..100) < *percent);
        Self { features: chosen.map(|(feature, _)| *feature).collect(), random: random.into() }
    }

    pub fn below(&self, end: usize) -> usize {
        self.random.borrow_mut().u32(..end as u32) as usize
    }

    pub fn chance(&self, percent: usize) -> bool {
        self.below(100) < percent
    }

    pub fn pick<T: Clone>(&self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    /// One to `most` different names, in order.
    pub fn names(&self, most: usize) -> Vec<String> {
        let mut names: Vec<_> = (0..=self.below(most)).map(|_| self.pick(&NAMES).to_owned()).collect();
        names.sort();
        names.dedup();
        names
    }

    pub fn has(&self, feature: Feature) -> bool {
        self.features.contains(&feature)
    }

    /// Whether to use `feature` here.
    pub fn uses(&self, feature: Feature, percent: usize) -> bool {
        self.has(feature) && self.chance(percent)
    }
}
