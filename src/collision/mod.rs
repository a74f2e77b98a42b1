//! What a world holds besides effects: solids that particles bounce off, and fields that push them.

mod bvh;
mod collider;
mod colliders;
mod field;
mod flight;
mod heights;
mod hit;
mod mesh;
mod nearby;
mod order;
mod pace;
mod region;
mod response;
mod shelf;
mod solid;
mod track;
mod triangle;

#[cfg(feature = "generate")]
pub use collider::Collider;
pub use colliders::Colliders;
pub use field::{Field, FieldOrder, Fields};
pub use flight::{Flight, Impact};
pub use hit::{sweep_box, sweep_sphere};
pub use nearby::{Nearby, Obstacle};
pub use order::ObstacleOrder;
pub use pace::{Clock, Pace};
pub use region::Region;
pub use response::{Response, Responses};
pub use shelf::Slot;
