//! Generators: values that may vary with a parameter `x` and with a sample that each particle keeps for life.

mod color;
mod curve;
mod gradient;
mod rotation;
mod segments;
mod size;
mod value;

pub use color::{COLOR_KINDS, Color, Shading};
pub use rotation::{ROTATION_KINDS, Rotation, turn_about};
pub use size::Size;
pub use value::Value;

use crate::simd::{F4, V3};
use crate::store::{Lanes, Rows};

/// Room for the values a kernel evaluates before its loop.
pub type ValueLanes = [Lanes; 4];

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

/// Evaluates three generators over a block, as one vector per group.
#[inline(always)]
pub fn vectors<'w>(
    axes: &[Value; 3],
    xs: &[F4],
    rows: &Rows,
    work: &'w mut ValueLanes,
) -> impl Iterator<Item = V3> + use<'w> {
    let [x, y, z, _] = work;
    let (x, y, z) = (axes[0].fill(xs, rows, x), axes[1].fill(xs, rows, y), axes[2].fill(xs, rows, z));
    x.iter().zip(y).zip(z).map(|((x, y), z)| V3::new(*x, *y, *z))
}
