//! What a world holds besides effects: solids that particles bounce off, and fields that push them.

mod collider;
mod field;
mod heights;
mod hit;
mod response;

pub use collider::Collider;
pub use field::Field;
pub use response::{Flight, Impact, Response};
