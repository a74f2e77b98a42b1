//! Fills new rows from the start generators and the shape.

use glam::Vec3;

use super::{Context, Emitter, NONE, Placement};
use crate::behavior::{Block, Unsaved};
use crate::effect::{EmitterSpec, RenderMode, StartRotation};
use crate::generator::{Shading, Workspace, turn_about};
use crate::limits::MAGNITUDE;
use crate::random::Random;
use crate::shape::SweepState;
use crate::simd::{F4, Q4, U4, V3};
use crate::store::columns::*;
use crate::store::{BLOCK, Rows};

/// Who bears: the emitter itself or a run.
pub struct Source<'a> {
    /// A run's placement; otherwise the emitter's own.
    pub placement: Option<&'a Placement>,
    /// Where the source was a step ago.
    pub from: Vec3,
    pub velocity: Vec3,
    pub run: u32,
}

/// One set of births.
#[derive(Clone, Copy)]
pub struct Births {
    pub count: f64,
    /// The source's clock as a fraction of the duration.
    pub fraction: f64,
    /// Where the start colour is read.
    pub start_x: f64,
    pub burst: Option<f64>,
    /// How far along the source's path the first birth lies, and how much further each next one.
    pub path: [f64; 2],
}

impl Emitter {
    /// Takes room for as many of `wanted` as the caps and memory allow. The rest are counted as dropped.
    fn make_room(&mut self, spec: &EmitterSpec, wanted: f64, context: &mut Context) -> usize {
        let (budget, live) = (&mut *context.budget, self.store.count());
        let allowed =
            spec.max_particles.saturating_sub(live).min(budget.max_particles.saturating_sub(budget.particles));
        let mut count = (wanted as usize).min(allowed);
        if spec.trail().is_some() {
            count = self.trails.reserve(count);
        }
        if self.store.ensure_capacity(live + count).is_err() {
            count = self.store.capacity() - live;
        }
        budget.particles += count;
        budget.dropped += wanted - count as f64;
        self.store.set_count(live + count);
        count
    }

    /// Appends the births, and returns how many there was room for.
    #[inline(never)]
    pub(super) fn bear(
        &mut self,
        spec: &EmitterSpec,
        source: &Source,
        births: &Births,
        context: &mut Context,
    ) -> usize {
        if births.count < 1.0 {
            return 0;
        }
        let first = self.store.count();
        let count = self.make_room(spec, births.count, context);
        // When some are dropped, the rest still cover the whole path.
        let births = Births { path: [births.path[0], births.path[1] * births.count / count.max(1) as f64], ..*births };
        let placement = source.placement.unwrap_or(&self.placement);
        let around = self.identity.surroundings(spec, placement, source.velocity, context);
        let (rows, layout) = self.store.rows_and_layout();
        let scratch = &mut *context.scratch;
        for rows in rows.part(first, count).blocks() {
            for slot in &layout.slots {
                rows.groups(*slot).iter().for_each(|samples| samples.set(self.random.lanes()));
            }
            for (group, ids) in rows.groups(ID).iter().enumerate() {
                ids.set(F4::from_bits(
                    U4::splat(self.born.wrapping_add(group as u32 * 4)) + U4::from_array([0, 1, 2, 3]),
                ));
            }
            self.born = self.born.wrapping_add(rows.len() as u32);

            let mut nursery =
                Nursery { spec, rows, births: &births, number: rows.start() - first, work: &mut scratch.work };
            nursery.start_values(around.seed);
            nursery.launch(self.sweep_phase, &mut self.random);
            if spec.world_positions {
                nursery.move_into_world(placement, source.from);
            }
            if let Some(trail) = spec.trail() {
                for (row, ring) in rows.cells(trail.ring).iter().enumerate() {
                    ring.set(self.trails.open(trail.length.at_row(births.fraction, &rows, row) as f32));
                }
            }
            if let Some(anchor) = spec.anchor {
                rows.fill(anchor, F4::from_bits(U4::splat(source.run)));
            }
            if let Some(response) = &spec.behaviors.collision {
                rows.fill(response.touching, F4::ZERO);
            }
            let progress = &[F4::ZERO; BLOCK / 4][..rows.group_count()];
            let (work, trails, runs) = (&mut scratch.work, &mut self.trails, &self.runs);
            let mut block = Block { rows, progress, work, around: &around, trails, runs, unsaved: Unsaved::NONE };
            for kernel in &spec.behaviors.kernels {
                kernel.birth(&mut block, &mut self.random);
            }
            show_start_values(&rows, around.tint, around.size_scale);
        }
        if spec.anchor.is_some() && source.run != NONE {
            self.runs.list[source.run as usize].children += count as u32;
        }
        count
    }
}

/// Sets size and colour to the start values under the instance's controls.
pub(super) fn show_start_values(rows: &Rows, tint: F4, size_scale: f32) {
    for (start, size) in rows.groups(START_SIZE).iter().zip(rows.groups(SIZE)) {
        size.set(start.get().map(|lanes| lanes * size_scale));
    }
    for (start, color) in rows.groups(START_COLOR).iter().zip(rows.groups(COLOR)) {
        color.set(start.get().map(|lanes| lanes * tint));
    }
}

/// One block of newborns.
struct Nursery<'a> {
    spec: &'a EmitterSpec,
    rows: Rows<'a>,
    births: &'a Births,
    /// The block's first birth within its set.
    number: usize,
    work: &'a mut Workspace,
}

fn tame(vector: V3) -> V3 {
    let limit = MAGNITUDE as f32;
    V3::new(vector.x.clamp(limit), vector.y.clamp(limit), vector.z.clamp(limit))
}

impl Nursery<'_> {
    /// Leaves `work.parameter` at the clock's fraction.
    fn start_values(&mut self, noise_seed: u32) {
        let Nursery { spec, rows, births, .. } = *self;
        let (xs, values) = (&mut self.work.parameter[..rows.group_count()], &mut self.work.values);
        for (row, scalars) in rows.cells(SCALARS).iter().enumerate() {
            scalars.set([0.0, spec.start_life.at_row(births.fraction, &rows, row), 1.0]);
        }
        xs.fill(F4::splat(births.start_x.min(1e6) as f32));
        rows.fill(START_COLOR, [F4::ONE; 4]);
        spec.start_color.shade(
            xs,
            &rows,
            &Shading { base: START_COLOR, tint: F4::ONE, out: START_COLOR, saved: START_COLOR, noise_seed },
        );

        xs.fill(F4::ZERO);
        for (cell, &mut tile) in rows.groups(UV_TILE).iter().zip(spec.start_tile.fill(xs, &rows, &mut values[0])) {
            cell.set(tile);
        }

        xs.fill(F4::splat(births.fraction as f32));
        rows.fill(START_SIZE, [F4::ONE; 3]);
        spec.start_size.scale(xs, &rows, [START_SIZE; 3], 1.0, values);
        rows.fill(ROTATION, F4::ZERO);
        match (&spec.start_rotation, &spec.mode) {
            (start, &RenderMode::Mesh { quaternion, .. }) => {
                rows.fill(quaternion, Q4::IDENTITY.pack());
                match start {
                    StartRotation::Angle(angle) => {
                        turn_about(Vec3::Z, angle.fill(xs, &rows, &mut values[0]), 1.0, &rows, quaternion)
                    }
                    StartRotation::Spatial(rotation) => rotation.turn(xs, 1.0, &rows, quaternion, values),
                }
            }
            (StartRotation::Angle(angle), _) => {
                for (cell, &mut angle) in rows.groups(ROTATION).iter().zip(angle.fill(xs, &rows, &mut values[0])) {
                    cell.set(angle);
                }
            }
            (StartRotation::Spatial(_), _) => {}
        }
    }

    fn launch(&mut self, phase: f64, random: &mut Random) {
        let Nursery { spec, rows, .. } = *self;
        let speeds = spec.start_speed.fill(&self.work.parameter, &rows, &mut self.work.values[0]);
        let sweep = SweepState { phase, burst: self.births.burst };
        for (group, &mut speed) in speeds.iter_mut().enumerate() {
            let launch = spec.shape.launch(spec.shape.sweep.along(sweep, self.number + group * 4, random), random);
            let (position, velocity) = (tame(launch.position), tame(launch.heading * speed));
            rows.groups(POSITION)[group].set(position.pack());
            rows.groups(VELOCITY)[group].set(velocity.pack());
            if let Some(column) = spec.behaviors.start_speed {
                rows.groups(column)[group].set(speed);
            }
            if let RenderMode::Mesh { quaternion, .. } = spec.mode
                && let Some(direction) = spec.shape.facing(position, velocity)
            {
                let cell = &rows.groups(quaternion)[group];
                let start = Q4::unpack(cell.get());
                let unturned = start.v.dot(start.v).equals(F4::ZERO) & start.w.equals(F4::ONE);
                cell.set(Q4::select(unturned, Q4::facing(direction), start).pack());
            }
        }
        if let Some(origin) = spec.trail().and_then(|trail| trail.origin) {
            rows.copy(POSITION, origin);
        }
    }

    fn move_into_world(&mut self, placement: &Placement, from: Vec3) {
        let Nursery { spec, rows, births, .. } = *self;
        let (origin, back) = (V3::splat(placement.origin()), V3::splat(from - placement.origin()));
        let axes = placement.matrix.matrix3.into();
        for (group, position) in rows.groups(POSITION).iter().enumerate() {
            let number = F4::new([0.0, 1.0, 2.0, 3.0]) + (self.number + group * 4) as f32;
            let along = (number * births.path[1] as f32 + births.path[0] as f32).saturate(F4::ONE);
            position.set(tame(V3::unpack(position.get()).transform(&axes) + origin + back * (F4::ONE - along)).pack());
        }
        if !spec.world_space {
            return;
        }
        let scale = V3::splat(placement.scale).pack();
        for size in rows.groups(START_SIZE) {
            size.set(std::array::from_fn(|part| {
                (size.get()[part] * scale[part]).abs().min(F4::splat(MAGNITUDE as f32))
            }));
        }
        if placement.is_upright {
            return;
        }
        for velocity in rows.groups(VELOCITY) {
            velocity.set(V3::unpack(velocity.get()).transform(&placement.heading).pack());
        }
        if let RenderMode::Mesh { quaternion, .. } = spec.mode {
            for cell in rows.groups(quaternion) {
                cell.set((Q4::splat(placement.rotation) * Q4::unpack(cell.get())).pack());
            }
        }
    }
}
