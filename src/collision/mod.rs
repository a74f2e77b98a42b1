//! What a world holds besides effects: solids that particles bounce off, and fields that push them.

mod collider;
mod field;
mod heights;
mod response;

pub use collider::Collider;
pub use field::Field;
pub use response::{Flight, Response};
