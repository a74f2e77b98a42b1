//! Fills new rows from the start generators and the shape.

use glam::Vec3;

use super::context::Context;
use super::on_mesh::OnMesh;
use super::orient::orient;
use super::path::Path;
use super::{Emitter, STRAND_BITS, factors, heritage, motion};
use crate::behavior::Block;
use crate::effect::{Emission, EmitterSpec, RenderMode, StartRotation};
use crate::generator::{Workspace, turn_about};
use crate::leg::{Leg, Spacing};
use crate::limits::{MAGNITUDE, TRAIL_POINTS};
use crate::placement::{HALF_TURN_ABOUT_X, Placement};
use crate::random::Seed;
use crate::shape::{Facing, Launch, Placing, SweepState};
use crate::simd::{F4, Q4, U4, V3, per_row};
use crate::store::columns::*;
use crate::store::{BLOCK, Column, ColumnSet, Layout, MaybeIndex, Rows};

const LIMIT: f32 = MAGNITUDE as f32;

/// Who spawns: the emitter itself or a run.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub run: Option<u32>,
    /// In place of the emitter's.
    pub placement: Option<&'a Placement>,
    /// Its way in this step and the one before, unless it stands still, and the time on those at which this one begins.
    pub leg: Option<&'a Leg>,
    pub earlier_leg: Option<&'a Leg>,
    pub step_start: f64,
    pub velocity: Vec3,
}

impl<'a> Source<'a> {
    #[inline(always)]
    pub fn on(path: Option<&'a Path>, velocity: Vec3) -> Source<'a> {
        Source {
            run: None,
            placement: None,
            leg: path.map(|path| &path.leg),
            earlier_leg: path.and_then(|path| path.earlier_leg.as_ref()),
            step_start: path.map_or(0.0, |path| path.step_start),
            velocity,
        }
    }
}

/// One set of births.
#[derive(Clone, Copy)]
pub struct Births {
    pub count: f64,
    /// The source's clock as a fraction of the duration.
    pub fraction: f64,
    /// Where the start colour is read.
    pub start_x: f64,
    /// The unrounded count, when the births are a burst.
    pub burst: Option<f64>,
    pub spacing: Spacing,
}

impl Births {
    /// None yet, at this time of the loop.
    #[inline(always)]
    pub fn at(emission: &Emission, time: f64) -> Births {
        let fraction = emission.fraction(time);
        let start_x = if emission.reads_seconds { time } else { fraction };
        Births { count: 0.0, fraction, start_x, burst: None, spacing: Spacing::default() }
    }

    /// When some are dropped, the rest still cover the whole way.
    pub fn spread_over(&self, born: usize) -> Spacing {
        Spacing { stride: self.spacing.stride * (self.count / born.max(1) as f64) as f32, ..self.spacing }
    }
}

impl Emitter {
    /// Takes room for as many of `wanted` as the caps and memory allow. The rest are counted as dropped.
    fn make_room(&mut self, spec: &EmitterSpec, wanted: f64, context: &mut Context) -> usize {
        let budget = &mut *context.budget;
        let live = self.store.count();
        let allowed =
            spec.max_particles.saturating_sub(live).min(budget.max_particles.saturating_sub(budget.particles));
        let mut count = context.scratch.admit(live + (wanted as usize).min(allowed)).saturating_sub(live);
        let points_each = spec.trail().map_or(0, |_| self.trails.points_each());
        if let Some(trails) = (TRAIL_POINTS - budget.trail_points).checked_div(points_each) {
            count = self.trails.reserve(count.min(trails));
        }
        if count > 0 {
            count = self.store.append(count, spec.usual_count, spec.pool.as_ref());
        }
        budget.particles += count;
        budget.trail_points += count * points_each;
        budget.dropped += wanted - count as f64;
        count
    }

    /// Appends the births, and returns how many there was room for.
    #[inline(always)]
    pub(super) fn spawn(
        &mut self,
        spec: &EmitterSpec,
        source: &Source,
        births: &Births,
        context: &mut Context,
    ) -> usize {
        if births.count < 1.0 {
            return 0;
        }
        if context.skips_births || (spec.birth.shape.mesh.is_some() && self.mesh.is_none()) {
            self.born = self.born.wrapping_add(births.count as u32);
            return 0;
        }
        if self.remote.is_some() {
            return self.order_births(spec, source, births, context.dt);
        }
        self.bear(spec, source, births, context)
    }

    /// As [`Emitter::spawn`], whatever would hold births back.
    #[inline(never)]
    pub(super) fn bear(
        &mut self,
        spec: &EmitterSpec,
        source: &Source,
        births: &Births,
        context: &mut Context,
    ) -> usize {
        let first = self.store.count();
        let count = self.make_room(spec, births.count, context);
        self.store.approach(first);
        let births = Births { spacing: births.spread_over(count), ..*births };
        let run = source.run;
        let strand = run.map_or(self.strand(), |run| self.runs.list[run as usize].clock.round << STRAND_BITS | run);
        let placement = source.placement.unwrap_or(&self.placement);
        let mut uniforms = self.identity.uniforms(spec, placement, self.step_move, &context.ambient());
        uniforms.velocity = source.velocity;
        let stored = motion::LOOK.without(self.store.unstored());
        let (rows, layout) = self.store.rows_and_layout();
        let work = &mut context.scratch.work;
        for rows in rows.part(first, count).blocks() {
            let newborns = Newborns { spec, rows, births: &births, number: rows.start() - first, seed: uniforms.seed };
            newborns.identify(self.born, layout);
            self.born = self.born.wrapping_add(rows.len() as u32);
            newborns.start_values(work);
            newborns.launch(self.sweep_phase, work);
            if self.placement.motion_scale.factor != 1.0 {
                newborns.scale_motion(self.placement.motion_scale.factor, source);
            }
            if spec.world_positions {
                newborns.move_into_world(placement, source);
            }
            if let Some(mesh) = &self.mesh {
                let speeds = spec.birth.speed.fill(&work.parameter, &rows, &mut work.values[0]);
                if spec.world_space {
                    speeds.iter_mut().for_each(|speed| *speed = *speed * self.placement.motion_scale.factor);
                }
                // A burst is on the pose that is drawn. Others are each on that of their own moment.
                let moments = births.burst.is_none().then(|| births.spacing.after(newborns.number));
                let block = OnMesh { spec, rows, placement, speeds, moments, emitter_velocity: source.velocity };
                block.bear(mesh, self.identity, context.dt as f32);
            }
            // A run's births lie on the step before, and a local one's go along with their emitter.
            if spec.world_space && source.leg.is_some_and(|leg| !leg.is_still()) && run.is_none() {
                uniforms.births = births.spacing.after(newborns.number);
            }
            if let Some(run) = run.filter(|&run| self.runs.list[run as usize].traits != 0) {
                heritage::inherit(&self.runs, run as usize, &rows, spec, &uniforms);
            }
            if let Some(trail) = spec.trail() {
                for (row, ring) in rows.cells(trail.ring).iter().enumerate() {
                    let length = trail.length.at_row(births.fraction, &rows, row);
                    ring.set(self.trails.open(trail.samples(length) as f32));
                }
            }
            if let Some(strands) = spec.strand {
                rows.fill(strands, F4::from_bits(U4::splat(strand)));
            }
            if let Some(anchor) = spec.anchor {
                rows.fill(anchor, MaybeIndex::new(run).group());
            }
            if let Some(response) = &spec.behaviors.collision {
                rows.fill(response.touching, MaybeIndex::new(None).group());
            }
            let mut block = Block {
                rows,
                progress: &[F4::ZERO; BLOCK / 4][..rows.group_count()],
                work,
                uniforms: &uniforms,
                trails: &mut self.trails,
                runs: &self.runs,
                unsaved: ColumnSet::NONE,
            };
            for &column in &spec.behaviors.arrivals {
                rows.fill(column, F4::ZERO);
            }
            for stage in &spec.behaviors.kernels {
                stage.kernel.birth(&mut block);
            }
            factors::show_start_values(&rows, stored, &context.controls);
            rows.copy(ROTATION, PREVIOUS_ROTATION);
            if let Some(look) = &spec.derived_look {
                rows.fill(look.read_at, F4::ZERO);
                rows.fill(look.previously_read_at, F4::ZERO);
            }
        }
        if let Some(run) = run.filter(|_| spec.anchor.is_some()) {
            self.runs.list[run as usize].children += count as u32;
        }
        count
    }
}

/// One block of births.
#[derive(Clone, Copy)]
struct Newborns<'a> {
    spec: &'a EmitterSpec,
    rows: Rows<'a>,
    births: &'a Births,
    /// The block's first birth within its set.
    number: usize,
    seed: Seed,
}

impl Newborns<'_> {
    /// Gives each its id, and the samples that follow from that.
    fn identify(&self, first_id: u32, layout: &Layout) {
        let mut ids = U4::splat(first_id) + U4::from_array([0, 1, 2, 3]);
        for (group, cell) in self.rows.groups(ID).iter().enumerate() {
            cell.set(F4::from_bits(ids));
            let seeds = self.seed.of_particles(ids);
            for samples in &layout.samples {
                self.rows.groups(samples.column)[group].set(seeds.sample(samples.key));
            }
            ids += U4::splat(4);
        }
    }

    /// Leaves `work.parameter` at the clock's fraction.
    fn start_values(&self, work: &mut Workspace) {
        let Newborns { spec: EmitterSpec { birth, mode, .. }, ref rows, births, seed, .. } = *self;
        let xs = &mut work.parameter[..rows.group_count()];
        let [lanes, ..] = &mut work.values;
        for (row, scalars) in rows.cells(SCALARS).iter().enumerate() {
            let age = 0.0;
            let speed_modifier = 1.0;
            scalars.set([age, birth.life.at_row(births.fraction, rows, row), speed_modifier]);
        }
        xs.fill(F4::splat(births.start_x.min(1e6) as f32));
        birth.color.fill(xs, rows, START_COLOR, seed, 0);
        xs.fill(F4::ZERO);
        birth.tile.fill_column(xs, rows, UV_TILE, lanes);

        xs.fill(F4::splat(births.fraction as f32));
        rows.fill(ROTATION, F4::ZERO);
        match (&birth.rotation, mode) {
            (start, &RenderMode::Mesh { quaternion, .. }) => {
                rows.fill(quaternion, Q4::IDENTITY.pack());
                match start {
                    StartRotation::Angle(angle) => {
                        turn_about(Vec3::Z, angle.fill(xs, rows, lanes), 1.0, rows, quaternion)
                    }
                    StartRotation::Spatial(rotation) => rotation.turn(xs, 1.0, rows, quaternion, &mut work.values),
                }
            }
            (StartRotation::Angle(angle), _) => angle.fill_column(xs, rows, ROTATION, lanes),
            (StartRotation::Spatial(_), _) => {}
        }
        birth.size.fill(xs, rows, START_SIZE, &mut work.values);
    }

    fn launch(&self, phase: f64, work: &mut Workspace) {
        let Newborns { spec, ref rows, births, .. } = *self;
        let [lanes, ..] = &mut work.values;
        let speeds = spec.birth.speed.fill(&work.parameter, rows, lanes);
        for (group, (&mut speed, ids)) in speeds.iter_mut().zip(rows.groups(ID)).enumerate() {
            let sweep = SweepState { phase, burst: births.burst, first: self.number + group * 4 };
            let seeds = self.seed.of_particles(ids.get().to_bits());
            let placing = Placing { seeds, sweep, parameters: rows.parameters() };
            let launch @ Launch { position, heading } = spec.birth.shape.launch(&placing);
            if let RenderMode::Mesh { quaternion, .. } = spec.mode
                && (spec.birth.axes.is_some() || spec.birth.aligns == Some(true))
            {
                orient(&spec.birth, &launch, rows, group, quaternion);
            }
            rows.groups(POSITION)[group].set(position.clamp(LIMIT).pack());
            rows.groups(VELOCITY)[group].set((heading * speed).clamp(LIMIT).pack());
            if let Some(colors) = spec.birth.shape.colors(seeds) {
                rows.groups(START_COLOR)[group].update(|start| per_row(|row| start[row] * colors[row]));
            }
            if let Some(column) = spec.birth_speed {
                rows.groups(column)[group].set(speed);
            }
        }
        if let RenderMode::Mesh { quaternion, is_aligned: false, .. } = spec.mode
            && spec.birth.aligns.is_none()
            && let Some(facing) = spec.birth.shape.facing()
        {
            let directions = match facing {
                Facing::Position => POSITION,
                Facing::Velocity => VELOCITY,
            };
            face_unturned(rows, quaternion, directions);
        }
        if let Some(origin) = spec.trail().and_then(|trail| trail.origin) {
            rows.copy(POSITION, origin);
        }
    }

    /// Scales what no matrix does: speeds in the world, and the sizes of a run's local children.
    #[inline(never)]
    fn scale_motion(&self, factor: f32, source: &Source) {
        let column = match self.spec.world_space {
            true => VELOCITY,
            false if self.spec.anchor.is_some() && source.run.is_some() => START_SIZE,
            false => return,
        };
        self.rows.flat(column.span()).iter().for_each(|cell| cell.update(|lanes| (lanes * factor).clamp(LIMIT)));
    }

    fn move_into_world(&self, placement: &Placement, source: &Source) {
        let Newborns { spec, ref rows, .. } = *self;
        let origin = V3::splat(placement.origin());
        let axes = placement.matrix.matrix3.into();
        for (group, cell) in rows.groups(POSITION).iter().enumerate() {
            let local = V3::unpack(cell.get());
            let position = match source.leg {
                Some(leg) => leg.place(local, self.shares(leg, source, group)),
                None => local.transform(&axes) + origin,
            };
            cell.set(position.clamp(LIMIT).pack());
        }
        if !spec.world_space {
            return;
        }
        let scale = V3::splat(placement.scale).pack();
        for size in rows.groups(START_SIZE) {
            size.set(std::array::from_fn(|part| (size.get()[part] * scale[part]).abs().min(F4::splat(LIMIT))));
        }
        if !placement.is_upright {
            if spec.mirrors && placement.is_mirrored() {
                self.mirror();
            }
            self.turn_into_world(placement);
        }
        if let Some(leg) = source.leg {
            self.turn_back(leg, source);
        }
    }

    #[inline(always)]
    fn shares(&self, leg: &Leg, source: &Source, group: usize) -> F4 {
        leg.shares(source.step_start, self.births.spacing.of_group(self.number + group * 4))
    }

    /// From how the source faces at the end of the step to how it did at each birth.
    #[inline(never)]
    fn turn_back(&self, leg: &Leg, source: &Source) {
        let Some((axis, angle)) = leg.turning() else { return };
        let at_end = leg.share_at(source.step_start + 1.0);
        for (group, velocity) in self.rows.groups(VELOCITY).iter().enumerate() {
            let angles = (self.shares(leg, source, group) - at_end) * angle;
            velocity.set(V3::unpack(velocity.get()).turn(V3::splat(axis), angles).pack());
            if let RenderMode::Mesh { quaternion, is_aligned: false, .. } = self.spec.mode {
                let cell = &self.rows.groups(quaternion)[group];
                cell.set((Q4::about(V3::splat(axis), angles) * Q4::unpack(cell.get())).pack());
            }
        }
    }

    /// In the source's own X, before its rotation.
    #[inline(never)]
    fn mirror(&self) {
        let Newborns { spec, ref rows, .. } = *self;
        rows.cells(VELOCITY).iter().for_each(|cell| cell.update(|[x, y, z]| [-x, y, z]));
        if let RenderMode::Mesh { quaternion, is_aligned: false, .. } = spec.mode {
            negate_sizes(rows);
            for cell in rows.groups(quaternion) {
                cell.set((Q4::splat(HALF_TURN_ABOUT_X) * Q4::unpack(cell.get())).pack());
            }
        }
    }

    fn turn_into_world(&self, placement: &Placement) {
        let Newborns { spec, ref rows, .. } = *self;
        for velocity in rows.groups(VELOCITY) {
            velocity.set(V3::unpack(velocity.get()).transform(&placement.heading).pack());
        }
        if let RenderMode::Mesh { quaternion, is_aligned: false, .. } = spec.mode {
            for cell in rows.groups(quaternion) {
                cell.set((Q4::splat(placement.rotation) * Q4::unpack(cell.get())).pack());
            }
        }
    }
}

pub(super) fn negate_sizes(rows: &Rows) {
    rows.numbers(START_SIZE.span()).iter().for_each(|size| size.update(|size| -size));
}

/// Turns each mesh that has no start rotation along its direction.
#[inline(never)]
fn face_unturned(rows: &Rows, orientations: Column<[f32; 4]>, directions: Column<[f32; 3]>) {
    for (cell, direction) in rows.groups(orientations).iter().zip(rows.groups(directions)) {
        let start = Q4::unpack(cell.get());
        let is_unturned = start.v.dot(start.v).equals(F4::ZERO) & start.w.equals(F4::ONE);
        cell.set(Q4::select(is_unturned, Q4::facing(V3::unpack(direction.get())), start).pack());
    }
}
