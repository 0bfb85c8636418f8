//! The reference index: what code refers to, and on top of that, where the values go.
//!
//! A value is followed through indexes, splats, templates, locals, `for` variables, `each.value`, `dynamic` iterators,
//! the functions that only rearrange it, and the outputs and arguments of local modules. Where it goes somewhere that
//! cannot be followed, it escapes. The other way, from a reference to what gives its value, starts at a [`Home`].

mod backward;
mod crossing;
mod exported;
mod flow;
mod hop;
pub(crate) mod launched;
mod mentions;
mod scope;
mod sensitivity;
mod trace;
mod trail;
mod uses;
mod written;

pub use backward::{Home, Source};
pub use crossing::References;
pub use exported::exported;
pub use flow::Layer;
pub use hop::{Form, Hop, Within, hops_of};
pub use mentions::{Lineage, Mentions};
pub use scope::{Place, Role, Scope, address_of, can_be_listed, is_reserved, role_of, walk};
pub use sensitivity::{Sensitivity, is_secret, sensitivity_of};
pub use trail::Trail;
pub use uses::{Marked, Read, Uses};
pub use written::{Reference, Target, Written, with_locals};
