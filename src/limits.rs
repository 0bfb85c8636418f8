//! The stated limits. `docs/limits.md` explains each one.

/// Bytes in one configuration, variable or data file.
pub const FILE_BYTES: usize = 32 << 20;
/// Brackets, blocks and templates open at once.
pub const NESTING: usize = 200;
/// Keys in one object of an expression that has to be parsed; hcl-edit's time grows with their square.
pub const OBJECT_KEYS: usize = 5_000;
/// Bytes in one expression that has to be parsed; hcl-edit needs about 40 times as much memory.
pub const EXPRESSION_BYTES: usize = 4 << 20;
/// Steps of evaluation in one module; each list that needs a length adds a thousandth as many.
pub const EVALUATION_STEPS: usize = 3_000_000;
/// Expressions being evaluated at once, through locals and callers.
pub const EVALUATION_DEPTH: usize = 300;
/// Locals, arguments and outputs that one value is followed back through, constants aside.
pub const SOURCES: usize = 2_000;
/// Those of them that lead one to the next.
pub const SOURCE_DEPTH: usize = 200;
/// Elements, at every depth, in one value. 16 bytes of a string count as one.
pub const VALUE_SIZE: usize = 1_000_000;
/// Entries that one wildcard expands to.
pub const EXPANSION: usize = 10_000;
/// Vanished objects of one type times the new ones, that are compared for likely pairs.
pub const COMPARISONS: usize = 100_000;
/// Rounds of fixes on one module.
pub const PASSES: usize = 256;
/// Fresh starts on one module, each without the fixes that broke a guarantee in the last.
pub const ATTEMPTS: usize = 16;
/// Codemod files that include one another, one inside the next.
pub const INCLUDE_DEPTH: usize = 32;
