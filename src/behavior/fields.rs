//! ApplyFields: lets the world's force fields accelerate an emitter's particles.

use glam::Affine3A;

use super::{Block, Kernel};
use crate::generator::Value;
use crate::simd::V3;
use crate::store::Column;
use crate::store::columns::{POSITION, VELOCITY};

pub struct ApplyFields {
    pub strength: Value,
    pub layers: u32,
    /// Set when particles follow sub-emitter runs, each in its own space.
    pub anchor: Option<Column<u32>>,
}

impl Kernel for ApplyFields {
    fn step(&self, Block { rows, progress, work, around, runs, .. }: &mut Block) {
        let strengths = self.strength.fill(progress, rows, &mut work.values[0]);
        let emitter = if around.world_space { Affine3A::IDENTITY } else { around.placement.matrix };
        let mut space = Space::new(emitter);
        for (group, (position, velocity)) in rows.groups(POSITION).iter().zip(rows.groups(VELOCITY)).enumerate() {
            let (point, heading) = (V3::unpack(position.get()), V3::unpack(velocity.get()));
            let change = |space: &Space| {
                let point = point.transform(&space.to_world) + space.origin;
                let heading = heading.transform(&space.to_world);
                let fields = around.fields.iter().filter(|field| field.layers & self.layers != 0);
                let sum =
                    fields.fold(V3::ZERO, |sum, field| sum + field.push(point, heading, around.dt, around.elapsed));
                (sum * strengths[group]).transform(&space.to_local)
            };
            let Some(anchor) = self.anchor else {
                velocity.set((heading + change(&space)).pack());
                continue;
            };
            let anchors = rows.groups(anchor)[group].get();
            let mut pushed = heading;
            let mut previous = None;
            for run in anchors.to_bits().to_array() {
                if previous.replace(run) != Some(run) {
                    space = Space::new(runs.matrix_of(run).unwrap_or(emitter));
                    let lanes = anchors.to_bits().simd_eq(crate::simd::U4::splat(run));
                    pushed = V3::select(crate::simd::F4::from_bits(lanes), heading + change(&space), pushed);
                }
            }
            velocity.set(pushed.pack());
        }
    }
}

struct Space {
    to_world: glam::Mat3,
    to_local: glam::Mat3,
    origin: V3,
}

impl Space {
    fn new(matrix: Affine3A) -> Space {
        let to_world = matrix.matrix3.into();
        Space {
            to_world,
            to_local: crate::emitter::inverse_or_zero(to_world),
            origin: V3::splat(matrix.translation.into()),
        }
    }
}
