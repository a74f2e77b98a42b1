//! Turns newborn meshes by the way that their shape sends them.

use crate::effect::{Birth, StartRotation};
use crate::shape::Launch;
use crate::simd::{F4, Q4, V3};
use crate::store::{Column, Rows};

/// A direction or place this near to the Z axis gives no axis of rotation.
const NEAR_Z: f32 = 0.1;

/// `rotationAxis` and `alignToDirection`, for four rows that have their start rotation.
#[inline(never)]
pub fn orient(birth: &Birth, launch: &Launch, rows: &Rows, group: usize, orientations: Column<[f32; 4]>) {
    let cell = &rows.groups(orientations)[group];
    let mut orientation = Q4::unpack(cell.get());
    let heading = unit_or(launch.heading, V3::ZERO);
    if let Some(axes) = birth.axes {
        let axis = across_z(heading, across_z(launch.position, V3::Y));
        rows.groups(axes)[group].set(axis.pack());
        if let StartRotation::Angle(_) = birth.rotation {
            orientation.v = axis * orientation.v.z;
        }
    }
    if birth.aligns == Some(true) {
        // The shortest turn from -Z is about the vector half way.
        let half = unit_or(heading - V3::Z, V3::X);
        orientation = Q4 { v: V3::new(half.y, -half.x, F4::ZERO), w: -half.z } * orientation;
    }
    cell.set(orientation.pack());
}

#[inline(never)]
fn unit_or(vector: V3, fallback: V3) -> V3 {
    vector.unit_or(fallback)
}

#[inline(never)]
fn across_z(vector: V3, fallback: V3) -> V3 {
    let across = V3::new(-vector.y, vector.x, F4::ZERO);
    V3::select(across.dot(across).ge(F4::splat(NEAR_Z * NEAR_Z)), unit_or(across, fallback), fallback)
}
