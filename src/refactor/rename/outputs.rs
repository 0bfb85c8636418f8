//! The places where a calling module reads an output.

use std::path::Path;

use crate::model::Module;
use crate::references::References;
use crate::text::Location;

#[derive(Default)]
pub struct Reads {
    /// The output's name, in code that reads only this module.
    pub names: Vec<Location>,
    /// The name, in code that may read it from something else too.
    pub shared: Vec<Location>,
    /// Where a call's value is handed on whole, out of sight.
    pub escapes: Vec<Location>,
    pub unparsed: Vec<Location>,
}

/// How `caller` uses the output `name` of the module in `home`.
pub fn reads(caller: &Module, home: &Path, name: &str) -> Reads {
    let calls: Vec<_> = caller.local_calls().into_iter().filter(|(_, dir)| dir == home).map(|(call, _)| call).collect();
    let references = References::of(caller, &calls);
    let mut reads = Reads::default();
    for uses in calls.iter().map(|call| references.to(&call.address())) {
        for (read, hops) in uses.reads_of(&[name]) {
            if read.is_shared { &mut reads.shared } else { &mut reads.names }.push(read.hops[hops[0]].name_location());
        }
        reads.escapes.extend(uses.escapes_of(&[name]).cloned());
        reads.unparsed.extend(uses.unparsed.iter().filter(|code| code.text().contains(name)).cloned());
    }
    reads
}
