//! Generators of a quaternion.

use std::f32::consts::TAU;

use glam::Vec3;

use super::{Value, ValueLanes};
use crate::random::hashed_lanes;
use crate::reader::{Fields, Json};
use crate::simd::{F4, Q4, V3};
use crate::store::{Column, Rows};

pub const ROTATION_KINDS: [&str; 3] = ["AxisAngle", "Euler", "RandomQuat"];
const ORDERS: [&str; 6] = ["XYZ", "YXZ", "ZXY", "ZYX", "YZX", "XZY"];

pub enum Rotation {
    /// The axis is used as given, not normalised.
    AxisAngle(Vec3, Value),
    Euler(Box<[Value; 3]>, &'static str),
    /// One sample is hashed into the three numbers a uniform quaternion needs.
    Random(Column<f32>),
}

impl Rotation {
    #[inline(never)]
    pub fn read<'a>(parent: &mut Fields<'a>, key: &'a str) -> Rotation {
        let mut fields = parent.open(key);
        fields.null_is_zero = true;
        let rotation = match fields.kind(&ROTATION_KINDS, "read as RandomQuat") {
            Some("AxisAngle") => {
                Rotation::AxisAngle(fields.vector("axis", Vec3::Y), Value::read(&mut fields, "angle", 0.0))
            }
            Some("Euler") => {
                let angles = ["angleX", "angleY", "angleZ"].map(|key| Value::read(&mut fields, key, 0.0));
                Rotation::Euler(Box::new(angles), ORDERS[fields.choice("eulerOrder", &ORDERS, 0)])
            }
            _ => {
                fields.record("type", Json::text("RandomQuat"));
                Rotation::Random(fields.reading.layout.borrow_mut().claim_slot())
            }
        };
        parent.close(key, fields);
        rotation
    }

    /// Multiplies each row of `column` from the right by the rotation at `x`, its angles scaled by `scale`.
    #[inline(never)]
    pub fn turn(&self, xs: &[F4], scale: f32, rows: &Rows, column: Column<[f32; 4]>, work: &mut ValueLanes) {
        match self {
            Rotation::AxisAngle(axis, angle) => {
                turn_about(*axis, angle.fill(xs, rows, &mut work[0]), scale, rows, column)
            }
            Rotation::Euler(angles, order) => {
                for letter in order.bytes() {
                    let axis = usize::from(letter - b'X');
                    turn_about(Vec3::AXES[axis], angles[axis].fill(xs, rows, &mut work[0]), scale, rows, column);
                }
            }
            Rotation::Random(slot) => {
                for (cell, sample) in rows.groups(column).iter().zip(rows.groups(*slot)) {
                    let [share, first, second] = [0, 1, 2].map(|key| hashed_lanes(sample.get().to_bits(), key));
                    let ((x, y), (z, w)) = ((first * TAU).sin_cos(), (second * TAU).sin_cos());
                    let (near, far) = (share.sqrt(), (F4::ONE - share).sqrt());
                    let random = Q4 { v: V3::new(x * near, y * near, z * far), w: w * far };
                    cell.set((Q4::unpack(cell.get()) * random).pack());
                }
            }
        }
    }
}

#[inline(never)]
pub fn turn_about(axis: Vec3, angles: &[F4], scale: f32, rows: &Rows, column: Column<[f32; 4]>) {
    for (cell, &angle) in rows.groups(column).iter().zip(angles) {
        let turned = Q4::unpack(cell.get()) * Q4::about(V3::splat(axis), angle * scale);
        // A long axis makes the quaternion grow, which files rely on; it must not reach infinity.
        let bounded = turned.length_squared().lt(F4::splat(1e6));
        cell.set(if bounded.bits() == 15 { turned } else { Q4::select(bounded, turned, turned.unit()) }.pack());
    }
}
