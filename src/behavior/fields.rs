//! Lets the world's force fields accelerate an emitter's particles.

use glam::{Affine3A, Mat3};

use super::kernel::{Block, Kernel, Uniforms};
use crate::collision::{Field, Region, Slot};
use crate::generator::Value;
use crate::placement::inverse_or_zero;
use crate::schema::{Range, Table, key, table};
use crate::simd::{F4, V3};
use crate::store::columns::{POSITION, VELOCITY};
use crate::store::{Column, ColumnSet, MaybeIndex, Rows, Runs, shared_columns};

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

/// The fields that may reach a block's rows, in their own order.
struct NearFields<'a> {
    first: [Option<&'a Field>; 16],
    /// The slots that were not searched, once `first` was full.
    rest: &'a [Slot<Field>],
    region: Region,
}

impl ApplyFields {
    #[inline(always)]
    fn felt<'a>(&self, slot: &'a Slot<Field>, region: &Region) -> Option<&'a Field> {
        slot.region.meets(region).then_some(slot.item.as_deref()?).filter(|field| field.reach.layers & self.layers != 0)
    }

    #[inline(never)]
    fn near<'a>(&self, slots: &'a [Slot<Field>], region: Region) -> NearFields<'a> {
        let mut slots = slots.iter();
        let mut first = [None; 16];
        for place in &mut first {
            *place = slots.find_map(|slot| self.felt(slot, &region));
        }
        NearFields { first, rest: slots.as_slice(), region }
    }

    /// The change in velocity over one step.
    #[inline(never)]
    fn push(&self, near: &NearFields, space: &Space, point: V3, velocity: V3, strength: F4, uniforms: &Uniforms) -> V3 {
        let point = point.transform(&space.to_world) + space.origin;
        let velocity = velocity.transform(&space.to_world);
        let first = near.first.iter().map_while(|field| *field);
        let mut sum = V3::ZERO;
        for field in first.chain(near.rest.iter().filter_map(|slot| self.felt(slot, &near.region))) {
            sum = sum + field.push(point, velocity, strength, uniforms.dt, uniforms.elapsed);
        }
        sum.transform(&space.to_local)
    }
}

/// Where rows lie in the world, each in the space of its own run.
fn region_of_runs(rows: &Rows, anchor: Column<MaybeIndex>, runs: &Runs, emitter: &Affine3A) -> Region {
    let mut region = Region::NOWHERE;
    let mut positions = rows.cells(POSITION);
    for anchors in rows.cells(anchor).chunk_by(|first, second| first.get() == second.get()) {
        let (own, later) = positions.split_at(anchors.len());
        region = region.union(Region::of_points(own, &runs.matrix_of(anchors[0].get()).unwrap_or(*emitter)));
        positions = later;
    }
    region
}

impl Kernel for ApplyFields {
    fn writes(&self) -> ColumnSet {
        ColumnSet::of(VELOCITY)
    }

    fn acts_in_world(&self) -> bool {
        true
    }

    fn step(&self, Block { rows, progress, work, uniforms, runs, .. }: &mut Block) {
        let strengths = self.strength.fill(progress, rows, &mut work.parameter);
        let emitter = if uniforms.world_space { Affine3A::IDENTITY } else { uniforms.placement.matrix };
        let own_space = Space::new(&emitter);
        let anchor = self.anchor.filter(|_| !uniforms.world_space);
        let anchors = anchor.map(|anchor| rows.groups(anchor));
        let slots = uniforms.fields.slots();
        let region = match anchor {
            _ if slots.iter().all(|slot| slot.region.holds(&Region::EVERYWHERE)) => Region::EVERYWHERE,
            Some(anchor) => region_of_runs(rows, anchor, runs, &emitter),
            None => Region::of_points(rows.cells(POSITION), &emitter),
        };
        let near = self.near(slots, region);
        for (group, (position, cell)) in rows.groups(POSITION).iter().zip(rows.groups(VELOCITY)).enumerate() {
            let point = V3::unpack(position.get());
            let velocity = V3::unpack(cell.get());
            let strength = strengths[group];
            let mut change = V3::ZERO;
            if let Some(anchors) = anchors {
                let lanes = anchors[group].get();
                let mut previous = None;
                for anchor in bytemuck::cast::<_, [MaybeIndex; 4]>(lanes) {
                    if previous.replace(anchor) != Some(anchor) {
                        let space = Space::new(&runs.matrix_of(anchor).unwrap_or(emitter));
                        let in_run = F4::from_bits(lanes.to_bits().simd_eq(anchor.group().to_bits()));
                        change =
                            V3::select(in_run, self.push(&near, &space, point, velocity, strength, uniforms), change);
                    }
                }
            } else {
                change = self.push(&near, &own_space, point, velocity, strength, uniforms);
            }
            cell.set((velocity + change).pack());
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
