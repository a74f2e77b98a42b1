//! What the behaviours that take particles somewhere share. They run after the step's move, and amend it, so that no
//! force in the list can undo what they promise.

use glam::{Affine3A, Mat3, Vec3};

use super::kernel::Block;
use crate::generator::{Value, Vector};
use crate::limits::MAGNITUDE;
use crate::placement::inverse_or_zero;
use crate::schema::parameters::is_reference;
use crate::schema::{Node, Table, choices, key, table};
use crate::simd::{F4, V3, ages_and_lives, speed_modifiers};
use crate::store::columns::*;
use crate::store::{Column, ColumnSet, MaybeIndex, Rows, shared_columns};

pub const STEERED: ColumnSet = ColumnSet::of(POSITION).with(VELOCITY);

choices! {
    pub enum Space { Local = "local", World = "world" }
}

/// The space in which a behaviour sees its rows.
#[derive(Clone, Copy)]
pub struct Viewpoint {
    space: Space,
    /// There when particles follow sub-emitter runs, each in its own space.
    anchor: Option<Column<MaybeIndex>>,
    /// Its point is written in the description, and so moves with the world's origin. The game moves a parameter.
    is_fixed: bool,
}

impl Viewpoint {
    /// `point` is the key of its point, if it has one.
    #[inline(never)]
    pub fn new(node: &Node, space: Space, point: &str) -> Viewpoint {
        let is_fixed = node.json.find(point).is_some_and(|point| !is_reference(point));
        Viewpoint { space, anchor: node.find_column(shared_columns::ANCHOR), is_fixed }
    }
}

table! {
    /// Where a sphere, a field or a volume lies.
    pub struct Centre = Table::named("centre");
    keys {
        /// Its middle.
        point: Vector = key("center").default_parts(&[0.0; 3]).unit("units"),
        /// Whether it goes with the emitter, or stands in the world.
        _space: Space = key("space"),
    }
    derived(node) {
        viewpoint: Viewpoint = Viewpoint::new(node, _space, "center"),
    }
}

impl Centre {
    #[inline(never)]
    pub fn steer(&self, block: &mut Block, values: &[&Value], visit: Visit) {
        self.viewpoint.steer(self.point.get(block.rows.parameters()), block, values, visit);
    }
}

/// Four particles' moves of one step, from the behaviour's point and in its space.
#[derive(Default)]
pub struct Flight {
    pub group: usize,
    pub from: V3,
    pub to: V3,
    pub velocity: V3,
    /// The step's seconds, times each one's speed modifier.
    pub dt: F4,
    pub age: F4,
    pub life: F4,
    /// What the behaviour's lengths are to be multiplied by.
    pub scale: f32,
    /// Those that the behaviour has asked for.
    pub values: [F4; 4],
    /// Moves both ends and the trail, so that nothing is drawn along it.
    pub jump: V3,
    /// Masks: the rows that are drawn at `to` for the whole step, and those whose life ends with it.
    pub stops: F4,
    pub dies: F4,
}

impl Flight {
    /// Makes the move as if it had had this velocity.
    #[inline(never)]
    pub fn redirect(&mut self, velocity: V3) {
        self.to = self.to + (velocity - self.velocity) * self.dt;
        self.velocity = velocity;
    }
}

/// Returns false if it has changed nothing. One that ever sets `jump`, `stops` or `dies` must do so whenever it returns true.
pub type Visit<'a> = &'a mut dyn FnMut(&mut Flight) -> bool;

#[inline(always)]
pub fn lanes_of(vectors: [Vec3; 4]) -> V3 {
    V3::unpack(bytemuck::cast(vectors))
}

#[inline(always)]
pub fn vectors_of(lanes: V3) -> [Vec3; 4] {
    bytemuck::cast(lanes.pack())
}

/// A matrix for each of four rows; `None` for the identity.
struct Axes(Option<[V3; 3]>);

impl Axes {
    #[inline(never)]
    fn new([a, b, c, d]: &[Mat3; 4]) -> Axes {
        let is_upright = [a, b, c, d].iter().all(|&matrix| *matrix == Mat3::IDENTITY);
        let lanes = |axis| lanes_of([a.col(axis), b.col(axis), c.col(axis), d.col(axis)]);
        Axes((!is_upright).then(|| [0, 1, 2].map(lanes)))
    }

    #[inline(always)]
    fn apply(&self, vector: V3) -> V3 {
        #[inline(never)]
        fn product(&[x, y, z]: &[V3; 3], vector: V3) -> V3 {
            x * vector.x + y * vector.y + z * vector.z
        }
        self.0.as_ref().map_or(vector, |axes| product(axes, vector))
    }
}

/// Between simulation space and the behaviour's.
struct Passage {
    /// The behaviour's point, in simulation space.
    origin: V3,
    there: Axes,
    back: Axes,
}

impl Passage {
    /// Each of the `matrices` takes the one of the two spaces that is not the world into it.
    #[inline(never)]
    fn new(space: Space, point: Vec3, matrices: &[Affine3A; 4]) -> Passage {
        let mut origins = [point; 4];
        let mut outward = [Mat3::ZERO; 4];
        let mut inward = outward;
        for (lane, matrix) in matrices.iter().enumerate() {
            let translation = Vec3::from(matrix.translation);
            outward[lane] = matrix.matrix3.into();
            inward[lane] = inverse_or_zero(outward[lane]);
            origins[lane] = match space {
                Space::Local => outward[lane] * point + translation,
                Space::World => inward[lane] * (point - translation),
            };
        }
        let (there, back) = if space == Space::Local { (&inward, &outward) } else { (&outward, &inward) };
        Passage { origin: lanes_of(origins), there: Axes::new(there), back: Axes::new(back) }
    }

    /// Only changes are taken back, so that rounding moves nothing that a behaviour has left alone.
    #[inline(never)]
    fn add(&self, cell: &std::cell::Cell<[F4; 3]>, change: V3) {
        cell.set((V3::unpack(cell.get()) + self.back.apply(change).clamp(MAGNITUDE as f32)).pack());
    }
}

impl Viewpoint {
    /// Lets `visit` amend the moves of a block's rows. Without any `values`, it is shown only their two ends.
    #[inline(never)]
    pub fn steer(&self, point: Vec3, block: &mut Block, values: &[&Value], visit: Visit) {
        let Block { rows, progress, uniforms, runs, .. } = *block;
        for (value, out) in values.iter().zip(&mut block.work.values) {
            value.fill(progress, &rows, out);
        }
        let is_in_world = self.space == Space::World;
        let point = if is_in_world && self.is_fixed { point + uniforms.world_origin } else { point };
        let emitter = uniforms.placement.matrix;
        let anchor = self.anchor.filter(|_| is_in_world && !uniforms.world_space);
        let mut passage = Passage { origin: V3::splat(point), there: Axes(None), back: Axes(None) };
        if is_in_world != uniforms.world_space {
            passage = Passage::new(self.space, point, &[emitter; 4]);
        }
        let scale = if is_in_world { uniforms.placement.motion_scale.factor } else { 1.0 };
        let mut flight = Flight { scale, ..Flight::default() };
        let moves = rows.groups(PREVIOUS_POSITION).iter().zip(rows.groups(POSITION)).zip(rows.groups(VELOCITY));
        for (group, (((previous, position), velocity), scalars)) in moves.zip(rows.scalar_groups()).enumerate() {
            if let Some(anchor) = anchor {
                let anchors: [MaybeIndex; 4] = bytemuck::cast(rows.groups(anchor)[group].get());
                passage = Passage::new(self.space, point, &anchors.map(|run| runs.matrix_of(run).unwrap_or(emitter)));
            }
            flight.group = group;
            flight.from = passage.there.apply(V3::unpack(previous.get()) - passage.origin);
            flight.to = passage.there.apply(V3::unpack(position.get()) - passage.origin);
            if !values.is_empty() {
                let [a, b, c, d] = &block.work.values;
                flight.values = [a[group], b[group], c[group], d[group]];
                flight.velocity = passage.there.apply(V3::unpack(velocity.get()));
                flight.dt = speed_modifiers(scalars) * uniforms.dt;
                (flight.age, flight.life) = ages_and_lives(scalars);
            }
            let Flight { to: given_to, velocity: given_velocity, .. } = flight;
            if !visit(&mut flight) {
                continue;
            }
            passage.add(position, flight.to - given_to + flight.jump);
            passage.add(velocity, flight.velocity - given_velocity);
            let jumps = flight.jump.dot(flight.jump).gt(F4::ZERO);
            if (jumps | flight.stops | flight.dies).bits() != 0 {
                settle(&flight, passage.back.apply(flight.jump).clamp(MAGNITUDE as f32), block);
            }
        }
    }
}

/// Carries out a flight's jumps, stops and deaths.
#[inline(never)]
fn settle(flight: &Flight, jump: V3, block: &mut Block) {
    let rows = block.rows.part(4 * flight.group, 4);
    for (row, (previous, jump)) in rows.cells(PREVIOUS_POSITION).iter().zip(vectors_of(jump)).enumerate() {
        let is_in = |mask: F4| mask.bits() >> row & 1 != 0;
        previous.update(|before| (Vec3::from(before) + jump).into());
        if let Some(ring) = block.uniforms.trail_ring.filter(|_| jump != Vec3::ZERO) {
            // Only a wrap moves a trail that has points, and its space is the world.
            let jump = if block.uniforms.leaves_trails_behind { vectors_of(flight.jump)[row] } else { jump };
            block.trails.carry(rows.cells(ring)[row].get(), jump);
        }
        if is_in(flight.stops) {
            previous.set(rows.cells(POSITION)[row].get());
        }
        if is_in(flight.dies) {
            let dt = block.uniforms.exact_dt;
            rows.cells(SCALARS)[row].update(|[age, life, modifier]| [age, life.min(age + dt), modifier]);
        }
    }
}

table! {
    pub struct Arrival = Table::named("");
    keys {
        /// Arriving ends the particle's life. Otherwise it stays there.
        kills: bool = key("kill").default_true(),
    }
    derived(node) {
        pub column: Column<f32> = node.column("arrival"),
    }
}

impl Arrival {
    /// What its column holds for a row that has arrived in the running step, and in an earlier one.
    pub const NOW: f32 = 1.0;
    const EARLIER: f32 = 2.0;

    /// Takes the mask of the rows that are there, and returns that of those that were before this step.
    #[inline(never)]
    pub fn note(&self, rows: &Rows, flight: &mut Flight, is_there: F4) -> F4 {
        let cell = &rows.groups(self.column)[flight.group];
        let earlier = cell.get().gt(F4::ZERO);
        // A trail outlasts its particle.
        let arrives = earlier.select(F4::ZERO, is_there & flight.age.lt(flight.life));
        cell.set((earlier & Arrival::EARLIER) | (arrives & Arrival::NOW));
        flight.stops = arrives;
        flight.dies = if self.kills { arrives } else { F4::ZERO };
        earlier
    }
}
