//! Lets the world's force fields accelerate an emitter's particles.

use glam::{Affine3A, Mat3};

use super::kernel::{Block, Kernel, Uniforms};
use crate::generator::Value;
use crate::placement::inverse_or_zero;
use crate::schema::{Range, Table, key, table};
use crate::simd::{F4, V3};
use crate::store::columns::{POSITION, VELOCITY};
use crate::store::{Column, ColumnSet, MaybeIndex, shared_columns};

table! {
    /// Feels the world's fields.
    pub struct ApplyFields = Table::typed("ApplyFields");
    keys {
        /// Multiplies their effect.
        strength: Value = key("strength").default(1.0),
        /// A mask: it feels the fields that share a bit with it.
        layers: u32 = key("layers").default(Range::MASK.high).range(Range::MASK),
    }
    derived(node) {
        /// There when particles follow sub-emitter runs, each in its own space.
        anchor: Option<Column<MaybeIndex>> = node.find_column(shared_columns::ANCHOR),
    }
}

impl ApplyFields {
    /// The change in velocity over one step, at a strength of 1.
    #[inline(never)]
    fn push(&self, space: &Space, point: V3, velocity: V3, uniforms: &Uniforms) -> V3 {
        let point = point.transform(&space.to_world) + space.origin;
        let velocity = velocity.transform(&space.to_world);
        let fields = uniforms.fields.iter().filter(|field| field.reach.layers & self.layers != 0);
        let sum = fields.fold(V3::ZERO, |sum, field| sum + field.push(point, velocity, uniforms.dt, uniforms.elapsed));
        sum.transform(&space.to_local)
    }
}

impl Kernel for ApplyFields {
    fn writes(&self) -> ColumnSet {
        ColumnSet::of(VELOCITY)
    }

    fn step(&self, Block { rows, progress, work, uniforms, runs, .. }: &mut Block) {
        let strengths = self.strength.fill(progress, rows, &mut work.parameter);
        let emitter = if uniforms.world_space { Affine3A::IDENTITY } else { uniforms.placement.matrix };
        let own_space = Space::new(&emitter);
        let anchors = self.anchor.filter(|_| !uniforms.world_space).map(|anchor| rows.groups(anchor));
        for (group, (position, cell)) in rows.groups(POSITION).iter().zip(rows.groups(VELOCITY)).enumerate() {
            let point = V3::unpack(position.get());
            let velocity = V3::unpack(cell.get());
            let mut change = V3::ZERO;
            if let Some(anchors) = anchors {
                let lanes = anchors[group].get();
                let mut previous = None;
                for anchor in bytemuck::cast::<_, [MaybeIndex; 4]>(lanes) {
                    if previous.replace(anchor) != Some(anchor) {
                        let space = Space::new(&runs.matrix_of(anchor).unwrap_or(emitter));
                        let in_run = F4::from_bits(lanes.to_bits().simd_eq(anchor.group().to_bits()));
                        change = V3::select(in_run, self.push(&space, point, velocity, uniforms), change);
                    }
                }
            } else {
                change = self.push(&own_space, point, velocity, uniforms);
            }
            cell.set((velocity + change * strengths[group]).pack());
        }
    }
}

struct Space {
    to_world: Mat3,
    to_local: Mat3,
    origin: V3,
}

impl Space {
    #[inline(never)]
    fn new(matrix: &Affine3A) -> Space {
        let to_world = matrix.matrix3.into();
        Space { to_world, to_local: inverse_or_zero(to_world), origin: V3::splat(matrix.translation.into()) }
    }
}
