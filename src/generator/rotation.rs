//! Generators of a quaternion.

use std::f32::consts::TAU;

use glam::Vec3;

use super::live::Vector;
use super::value::{Value, ValueLanes};
use crate::random::{ParticleSeeds, SampleKey};
use crate::schema::{Kind, Node, Setting, Table, choices, key, table, variants};
use crate::simd::{F4, Q4, V3};
use crate::store::{Column, Rows};

table! {
    /// A turn about an axis.
    pub struct AxisAngle = Table::typed("AxisAngle");
    keys {
        /// A unit vector. It is used as given.
        axis: Vector = key("axis").default_parts(&[0.0, 1.0, 0.0]),
        /// How far it turns.
        angle: Value = key("angle").default(0.0).unit("rad"),
    }
}

choices! {
    enum EulerOrder { Xyz = "XYZ", Yxz = "YXZ", Zxy = "ZXY", Zyx = "ZYX", Yzx = "YZX", Xzy = "XZY" }
}

table! {
    /// Three turns, combined as a three.js `Euler` combines them.
    pub struct Euler = Table::typed("Euler");
    keys {
        /// The turn about X.
        x: Value = key("angleX").default(0.0).unit("rad"),
        /// The turn about Y.
        y: Value = key("angleY").default(0.0).unit("rad"),
        /// The turn about Z.
        z: Value = key("angleZ").default(0.0).unit("rad"),
        /// Their order.
        order: EulerOrder = key("eulerOrder"),
    }
}

table! {
    /// A uniformly random orientation.
    pub struct RandomQuat = Table::typed("RandomQuat");
    keys {}
    derived(node) {
        /// One sample is hashed into the three numbers that a uniform quaternion needs.
        samples: Column<f32> = node.sample_column(),
    }
}

pub enum Rotation {
    AxisAngle(AxisAngle),
    Euler(Box<Euler>),
    Random(RandomQuat),
}

variants! {
    pub const ROTATION_GENERATORS = "rotation" for Rotation {
        AxisAngle => Rotation::AxisAngle,
        Euler => |euler| Rotation::Euler(Box::new(euler)),
        RandomQuat => Rotation::Random,
    }
}

impl Setting for Rotation {
    const KIND: Kind = Kind::Union(ROTATION_GENERATORS);

    fn compile(node: &Node) -> Rotation {
        Rotation::compile_variant(node)
    }
}

const QUATERNION_PARTS: [SampleKey; 3] =
    [SampleKey::named("share"), SampleKey::named("first angle"), SampleKey::named("second angle")];

impl Rotation {
    /// Multiplies each row of `column` from the right by the rotation at `x`, its angles scaled by `scale`.
    #[inline(never)]
    pub fn turn(&self, xs: &[F4], scale: f32, rows: &Rows, column: Column<[f32; 4]>, work: &mut ValueLanes) {
        match self {
            Rotation::AxisAngle(AxisAngle { axis, angle }) => {
                turn_about(axis.get(rows.parameters()), angle.fill(xs, rows, &mut work[0]), scale, rows, column)
            }
            Rotation::Euler(euler) => {
                let angles = [&euler.x, &euler.y, &euler.z];
                for letter in euler.order.word().bytes() {
                    let axis = usize::from(letter - b'X');
                    turn_about(Vec3::AXES[axis], angles[axis].fill(xs, rows, &mut work[0]), scale, rows, column);
                }
            }
            Rotation::Random(random) => {
                for (cell, sample) in rows.groups(column).iter().zip(rows.groups(random.samples)) {
                    let [share, first, second] =
                        QUATERNION_PARTS.map(|key| ParticleSeeds(sample.get().to_bits()).sample(key));
                    let (x, y) = (first * TAU).sin_cos();
                    let (z, w) = (second * TAU).sin_cos();
                    let near = share.sqrt();
                    let far = (F4::ONE - share).sqrt();
                    let random = Q4 { v: V3::new(x * near, y * near, z * far), w: w * far };
                    cell.set((Q4::unpack(cell.get()) * random).pack());
                }
            }
        }
    }
}

#[inline(always)]
pub fn turn_about(axis: Vec3, angles: &[F4], scale: f32, rows: &Rows, column: Column<[f32; 4]>) {
    turn_about_own(None, axis, angles, scale, rows, column)
}

/// About each row's own axis, if there is a column of those.
#[inline(never)]
pub fn turn_about_own(
    axes: Option<Column<[f32; 3]>>,
    usual: Vec3,
    angles: &[F4],
    scale: f32,
    rows: &Rows,
    column: Column<[f32; 4]>,
) {
    let axes = axes.map_or(&[][..], |axes| rows.groups(axes));
    for (group, (cell, &angle)) in rows.groups(column).iter().zip(angles).enumerate() {
        let axis = axes.get(group).map_or(V3::splat(usual), |own| V3::unpack(own.get()));
        let turned = Q4::unpack(cell.get()) * Q4::about(axis, angle * scale);
        // A long axis makes the quaternion grow, which files rely on; it must not reach infinity.
        let bounded = turned.length_squared().lt(F4::splat(1e6));
        cell.set(if bounded.bits() == 15 { turned } else { Q4::select(bounded, turned, turned.unit()) }.pack());
    }
}
