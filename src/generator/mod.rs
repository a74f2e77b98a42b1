//! Generators: values that may vary with a parameter `x` and with a sample that each particle keeps for life.

mod color;
mod curve;
mod dial;
mod gradient;
mod live;
mod rotation;
mod segments;
mod size;
mod value;

pub use color::{COLOR_GENERATORS, Color, Shading};
pub use gradient::Gradient;
pub use live::{Number, Vector};
#[cfg(feature = "generate")]
pub use live::{NumberReference, VectorReference};
pub use rotation::{ROTATION_GENERATORS, Rotation, turn_about, turn_about_own};
#[cfg(feature = "generate")]
pub use size::PerAxis;
pub use size::{Scaling, Size};
pub use value::{Formula, PlayValue, VALUE_GENERATORS, Value, ValueLanes, read_at_zero};

use crate::store::Lanes;

pub struct Workspace {
    /// The `x` that generators are read at, where that is not the particle's progress.
    pub parameter: Lanes,
    pub values: ValueLanes,
}

impl Default for Workspace {
    fn default() -> Workspace {
        Workspace { parameter: bytemuck::Zeroable::zeroed(), values: bytemuck::Zeroable::zeroed() }
    }
}
