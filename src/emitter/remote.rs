//! An emitter whose particles are on a GPU. It keeps its clock and its place, has no rows, and writes [orders](super::orders).
//!
//! Only the GPU knows how many runs a step opens. One run here stands for that whole cohort, and keeps its clock.

use std::cell::Cell;
use std::rc::Rc;

use bytemuck::{Pod, bytes_of, cast_slice};
use glam::{Affine3A, Vec3};

use super::Emitter;
use super::context::{Context, Firing};
use super::orders::{Act, BirthOrder, OrderKind, PoseOrder};
use super::spawn::{Births, Source};
use crate::collision::{Nearby, Region, Responses};
use crate::effect::EmitterSpec;
use crate::shape::{Model, PosedMesh};
use crate::store::{Basis, EmissionClock, Heritage, Run};
use crate::{limits, memory};

/// A list with more room than this, as after a seek, is not kept.
const KEPT_WORDS: usize = 65_536;

thread_local! {
    static STAMP: Cell<u32> = const { Cell::new(0) };
}

#[derive(Default)]
pub struct Remote {
    /// Those that have yet to be taken.
    pub orders: Vec<u32>,
    /// Where the latest begins.
    latest: usize,
    /// One has found no memory, so none of them can be trusted.
    pub is_short: bool,
    /// Until no particle can be left.
    pub steps_left: u32,
    serial: u32,
    /// What was last sent. Holding it keeps others from having its address.
    heights: Vec<Rc<[f32]>>,
    model: Option<Rc<Model>>,
}

impl Remote {
    #[inline(never)]
    pub fn begin(&mut self, kind: OrderKind) -> &mut Remote {
        if self.orders.is_empty() && self.orders.capacity() > KEPT_WORDS {
            self.orders = Vec::new();
        }
        self.latest = self.orders.len();
        self.add(&[kind as u32, 0, STAMP.replace(STAMP.get().wrapping_add(1))])
    }

    #[inline(always)]
    pub fn add(&mut self, part: &impl Pod) -> &mut Remote {
        self.add_words(cast_slice(bytes_of(part)))
    }

    #[inline(never)]
    fn add_words(&mut self, words: &[u32]) -> &mut Remote {
        self.is_short |= !memory::reserve(&mut self.orders, words.len());
        if !self.is_short {
            self.orders.extend_from_slice(words);
            let length = self.orders.len() - self.latest;
            self.orders[self.latest + 1] = length as u32;
        }
        self
    }

    #[inline(never)]
    pub fn add_numbers(&mut self, numbers: &[f64]) {
        numbers.iter().for_each(|&number| _ = self.add(&(number as f32)));
    }

    /// Keeps it from ending while a particle of this life may be left. Returns the steps that that takes.
    #[inline(never)]
    pub fn outlast(&mut self, life: f64, trail_points: usize, dt: f64) -> u32 {
        let steps = ((life / dt).ceil() + 1.0 + trail_points as f64) as u32;
        self.steps_left = self.steps_left.max(steps);
        steps
    }

    /// `steps` are those that its emitter has taken.
    fn send_pose(&mut self, mesh: &PosedMesh, steps: u32) {
        if !self.model.as_ref().is_some_and(|sent| Rc::ptr_eq(sent, &mesh.model)) {
            self.model = Some(mesh.model.clone());
            self.begin(OrderKind::Model);
            mesh.model.write(&mut |words| _ = self.add(&(words.len() as u32)).add_words(words));
        }
        let step_start = steps.wrapping_sub(mesh.steps) as f32 - mesh.lead;
        let order =
            PoseOrder { is_steady: mesh.is_steady.into(), step_start, joint_count: mesh.model.joint_count as u32 };
        self.begin(OrderKind::Pose).add(&order).add_words(mesh.words());
    }

    /// Sends again what it has sent only once, for the GPU has other buffers now.
    pub fn forget_sent(&mut self) {
        self.heights.clear();
        self.model = None;
    }

    fn send_heights(&mut self, nearby: &Nearby) {
        let mut sent = self.heights.iter();
        if nearby.height_samples().all(|samples| sent.next().is_some_and(|sent| Rc::ptr_eq(sent, samples))) {
            return;
        }
        self.heights.clear();
        self.begin(OrderKind::Heights);
        for samples in nearby.height_samples() {
            self.is_short |= !memory::push(&mut self.heights, samples.clone());
            self.add_words(cast_slice(samples));
        }
    }
}

impl Emitter {
    /// Moves it to a GPU, or back. Its particles do not come along.
    pub fn set_remote(&mut self, is_remote: bool, context: &mut Context) {
        if is_remote != self.remote.is_some() {
            self.clear(context.budget);
            self.remote = is_remote.then(Box::default);
        }
        self.remote.iter_mut().for_each(|remote| remote.forget_sent());
    }

    #[inline(never)]
    pub(super) fn order_births(&mut self, spec: &EmitterSpec, source: &Source, births: &Births, dt: f64) -> usize {
        let Some(remote) = &mut self.remote else { return 0 };
        let run = source.run.and_then(|run| self.runs.list.get(run as usize));
        let count = births.count as u32;
        let life_at = |sample| spec.birth.life.formula.at(births.fraction, sample, &self.store.parameters);
        let order = BirthOrder {
            first_id: self.born,
            count,
            first_of_loop: self.identity.first_of_loop,
            lasts: remote.outlast(life_at(0.0).max(life_at(1.0)), self.trails.points_each(), dt),
            parent: run.map_or(u32::MAX, |run| run.parent),
            cohort: run.map_or(0, |run| run.id),
            fraction: births.fraction as f32,
            start_x: births.start_x.min(1e6) as f32,
            burst: births.burst.unwrap_or(0.0) as f32,
            swept: spec.birth.shape.swept(self.sweep_phase),
            first_moment: births.spacing.first,
            stride: births.spacing.stride,
            velocity: source.velocity.into(),
            matrix: source.placement.unwrap_or(&self.placement).matrix.to_cols_array(),
        };
        if let Some(mesh) = &self.mesh {
            remote.send_pose(mesh, self.identity.steps);
        }
        remote.begin(OrderKind::Births).add(&order);
        if let Some(leg) = source.leg {
            remote.add(&leg.order(source.step_start));
        }
        if run.is_none() {
            self.born = self.born.wrapping_add(count);
        }
        count as usize
    }

    /// `frame` is the share of a step by which a frame is ahead, and the play's time in steps.
    #[inline(never)]
    pub fn order_act(&mut self, spec: &EmitterSpec, kind: OrderKind, frame: [f64; 2], context: &mut Context) {
        let [ahead, time] = frame;
        let unborn = self.unborn(ahead as f32).map_or([0; 2], |ids| [ids.first, ids.count]);
        let uniforms = self.identity.uniforms(spec, &self.placement, self.step_move, &context.ambient());
        let Some(remote) = &mut self.remote else { return };
        let is_step = kind == OrderKind::Step;
        let feels_world = is_step && spec.behaviors.act_in_world();
        let fields = if feels_world { context.fields.slots() } else { &[] };
        let fields = || fields.iter().filter_map(|slot| slot.item.as_deref());
        let nearby = spec.behaviors.collision.as_ref().filter(|_| is_step).map(|responses: &Responses| {
            let mut nearby = Nearby {
                colliders: context.colliders,
                responses,
                scale: self.placement.motion_scale.factor,
                passage: self.pace.passage(self.identity.steps, context.colliders.now),
                obstacles: &mut context.scratch.obstacles,
                searched: Region::NOWHERE,
            };
            nearby.search(Region::EVERYWHERE);
            remote.send_heights(&nearby);
            nearby
        });
        let act = Act {
            seed: bytemuck::cast(uniforms.seed.0),
            step: uniforms.step,
            serial: remote.serial,
            has_jumped: self.jump_depth.into(),
            unborn,
            field_count: fields().count() as u32,
            obstacle_count: nearby.as_ref().map_or(0, |nearby| nearby.obstacles.len() as u32),
            elapsed: uniforms.elapsed as f32,
            looped: uniforms.looped as f32,
            ahead: ahead as f32,
            time: (time * context.dt) as f32,
            motion_scale: self.placement.motion_scale.factor,
            size_scale: uniforms.size_scale,
            tint: uniforms.tint.to_array(),
            origin: uniforms.origin.into(),
            world_origin: uniforms.world_origin.into(),
            camera: uniforms.camera.into(),
            step_move: uniforms.step_move.into(),
            matrix: self.placement.matrix.to_cols_array(),
        };
        remote.begin(kind).add(&act);
        remote.add_numbers(self.store.parameters.numbers());
        fields().for_each(|field| _ = remote.add(&field.order()));
        if let Some(nearby) = nearby {
            nearby.obstacles.iter().for_each(|obstacle| _ = remote.add(&nearby.order(obstacle)));
        }
    }

    #[inline(never)]
    pub(super) fn order_step(&mut self, spec: &EmitterSpec, context: &mut Context) {
        let Some(remote) = self.remote.as_mut().filter(|remote| remote.steps_left > 0) else { return };
        remote.steps_left -= 1;
        remote.serial = remote.serial.wrapping_add(1);
        let first_cohort = remote.serial.wrapping_mul(limits::BEHAVIORS as u32);
        for (link, place) in spec.behaviors.links.iter().zip(0..) {
            let run = Run {
                clock: EmissionClock::default(),
                matrix: Affine3A::IDENTITY,
                previous_origin: Vec3::ZERO,
                velocity: Vec3::ZERO,
                parent: 0,
                basis: Basis::Own,
                late: link.late_births,
                row: None,
                id: first_cohort + place,
                emitting: true,
                children: 0,
                ends_with_parent: false,
                traits: 0,
            };
            let firing = Firing { target: link.target, run, heritage: Heritage::default() };
            context.budget.runs += usize::from(memory::push(&mut context.scratch.firings, firing));
        }
        self.order_act(spec, OrderKind::Step, [0.0; 2], context);
    }
}
