//! The way of an emitter that moves. The game poses it once a frame, and each step reads that at its own time.
//!
//! A step may end up to half a step after its frame. The births of that part are placed by a forecast, are not drawn
//! before their moment, and are moved to the true place as soon as a frame tells it.

use glam::{Affine3A, Quat, Vec3};

use super::Emitter;
use super::orders::{Amendment, OrderKind};
use crate::effect::{EmitterSpec, RenderMode};
use crate::leg::{Leg, Spacing, Waypoint};
use crate::placement::Placement;
use crate::store::columns::*;
use crate::{limits, memory};

/// The births that the rate gave in the latest step.
#[derive(Clone, Copy, Default)]
pub struct RateBirths {
    pub first_id: u32,
    pub count: u32,
    pub spacing: Spacing,
}

/// A range of ids, which may wrap.
#[derive(Clone, Copy)]
pub struct Ids {
    pub first: u32,
    pub count: u32,
}

impl Ids {
    #[inline(always)]
    pub fn contains(self, id: u32) -> bool {
        id.wrapping_sub(self.first) < self.count
    }
}

impl RateBirths {
    /// Those that come after this fraction of their step.
    fn after(&self, moment: f64) -> Option<Ids> {
        let passed = ((moment as f32 + 1e-4 - self.spacing.first) / self.spacing.stride + 1.0) as u32;
        (passed < self.count).then(|| Ids { first: self.first_id.wrapping_add(passed), count: self.count - passed })
    }
}

/// What an update tells the emitters of a play that moves.
#[derive(Clone, Copy)]
pub struct Frame {
    /// The play's clock at the end of the update.
    pub time: f64,
    /// Its latest step's.
    pub steps: f64,
    pub pivot: Vec3,
    /// Less than 1 where a stall has been dropped from the clock.
    pub kept_share: f32,
}

/// An emitter has one only while it moves.
#[derive(Clone)]
pub struct Path {
    /// The two latest frames.
    earlier: Waypoint,
    latest: Waypoint,
    /// The last true pose that a step has used, where the next leg begins.
    anchor: Waypoint,
    /// What placed the latest step's births.
    pub(super) leg: Leg,
    /// For an emitter with bursts: that leg without any forecast, and the one before it.
    step_leg: Option<Leg>,
    pub(super) earlier_leg: Option<Leg>,
    /// When the latest step began, and the origin at its end.
    pub(super) step_start: f64,
    reached: Vec3,
    /// Of the leg before it.
    earlier_pace: f32,
    kept_share: f32,
    /// The way that a jump cut off before a step came to it.
    pub(super) leftover: Option<Leg>,
    /// The pose that has been given for the next step's end.
    posed: Option<Waypoint>,
}

impl Path {
    #[inline(never)]
    fn resting(at: &Waypoint) -> Path {
        Path {
            earlier: *at,
            latest: *at,
            anchor: *at,
            leg: Leg::new(at, at),
            step_leg: Some(Leg::new(at, at)),
            earlier_leg: None,
            step_start: at.time,
            reached: at.origin(),
            earlier_pace: 0.0,
            kept_share: 1.0,
            leftover: None,
            posed: None,
        }
    }

    pub(super) fn shift(&mut self, offset: Vec3) {
        for point in [&mut self.earlier, &mut self.latest, &mut self.anchor] {
            point.shift(offset);
        }
        self.leg.shift(offset);
        for leg in [&mut self.earlier_leg, &mut self.leftover, &mut self.step_leg].into_iter().flatten() {
            leg.shift(offset);
        }
        self.reached += offset;
    }
}

fn waypoint(placement: &Placement, time: f64, pivot: Vec3) -> Waypoint {
    Waypoint { time, matrix: placement.matrix, rotation: placement.rotation, pivot }
}

impl Emitter {
    /// Comes before its placement changes, unless that is a jump. Without the memory for a path, it is one.
    #[inline(never)]
    pub fn set_off(&mut self, time: f64, pivot: Vec3) {
        if self.path.is_none() && memory::has_room(0) {
            self.path = Some(Box::new(Path::resting(&waypoint(&self.placement, time, pivot))));
        }
    }

    pub fn is_moving(&self) -> bool {
        self.path.is_some()
    }

    pub fn forget_path(&mut self) {
        self.path = None;
        self.velocity = Vec3::ZERO;
        self.step_move = Vec3::ZERO;
    }

    /// Comes after its placement has changed with no time passing.
    #[inline(never)]
    pub fn jump(&mut self, spec: &EmitterSpec, frame: &Frame) {
        self.follow_scale(spec);
        let Some(mut path) = self.path.take() else { return self.jump_depth = limits::SUB_EMITTER_DEPTH as u8 };
        let arrival = waypoint(&self.placement, frame.time, frame.pivot);
        if arrival.matrix != path.latest.matrix {
            self.jump_depth = limits::SUB_EMITTER_DEPTH as u8;
            self.velocity = Vec3::ZERO;
            self.move_early_births(spec, &path, &Leg::new(&arrival, &arrival), frame.steps);
            let cut = Leg::new(&path.anchor, &path.latest);
            let leftover =
                if cut.is_still() || path.latest.time < path.anchor.time { path.leftover } else { Some(cut) };
            *path = Path { leftover, ..Path::resting(&arrival) };
        }
        path.latest.time = frame.time;
        self.path = Some(path);
    }

    /// Takes its placement as the pose at the end of an update, before that update's steps.
    #[inline(never)]
    pub fn note_frame(&mut self, spec: &EmitterSpec, frame: &Frame) {
        let Some(mut path) = self.path.take_if(|path| frame.time > path.latest.time) else {
            return if self.is_moving() {
                self.jump(spec, frame)
            };
        };
        let now = waypoint(&self.placement, frame.time, frame.pivot);
        if path.anchor.time.max(path.latest.time) < frame.steps {
            let mut leg = Leg::new(&path.latest, &now);
            leg.forecast(frame.steps, path.earlier_pace);
            self.move_early_births(spec, &path, &leg, frame.steps);
            path.leg = leg;
        }
        let is_at_rest = [&path.anchor, &path.latest].iter().all(|point| point.matrix == now.matrix);
        if is_at_rest && path.reached == now.origin() && path.leftover.is_none() {
            return self.forget_path();
        }
        path.earlier = std::mem::replace(&mut path.latest, now);
        path.kept_share = frame.kept_share;
        self.path = Some(path);
    }

    /// Gives the next step the pose at its end, in place of one between frames. At time 0 it is where the way begins.
    pub fn pose_step(&mut self, matrix: Affine3A, time: f64, frame: &Frame, is_drawn: bool) {
        self.set_off(frame.time, frame.pivot);
        let Some(path) = &mut self.path else { return };
        self.placement.set(matrix);
        let point = waypoint(&self.placement, time, frame.pivot);
        if is_drawn {
            path.latest = point;
        }
        if time > 0.0 {
            path.posed = Some(point);
        } else {
            **path = Path { earlier: path.earlier, latest: path.latest, ..Path::resting(&point) };
        }
    }

    /// Places it where it is at `end`, for the step that ends then.
    #[inline(never)]
    pub fn follow_path(&mut self, spec: &EmitterSpec, end: f64, dt: f64) {
        let Some(path) = &mut self.path else { return };
        let known = path.posed.take().unwrap_or_else(|| match end < path.latest.time {
            true => Leg::new(&path.earlier, &path.latest).at(end),
            false => path.latest,
        });
        path.leg = Leg::new(&path.anchor, &known);
        if !spec.emission.cycles.is_empty() {
            path.earlier_leg = path.step_leg.replace(path.leg);
        }
        path.leg.forecast(end, path.earlier_pace);
        path.earlier_pace = path.leg.pace();
        path.anchor = known;
        path.step_start = end - 1.0;
        self.placement.set(path.leg.at(end).matrix);
        self.velocity = path.leg.displacement * (path.kept_share / (path.leg.duration() * dt) as f32);
        self.step_move = self.placement.origin() - std::mem::replace(&mut path.reached, self.placement.origin());
    }

    /// The latest pose of this step that is no forecast, and how many steps before the step's end it was given.
    pub(super) fn known_pose(&self) -> (Affine3A, f32) {
        let known =
            |path: &Path| (path.anchor.matrix, (path.step_start + 1.0 - path.anchor.time).clamp(0.0, 1.0) as f32);
        self.path.as_deref().map_or((self.placement.matrix, 0.0), known)
    }

    /// The particles whose moment lies after a frame that is drawn `fraction` steps past the latest.
    #[inline(always)]
    pub fn unborn(&self, fraction: f32) -> Option<Ids> {
        self.path.as_ref().filter(|path| fraction < 0.0 && !path.leg.is_still())?;
        self.rate_births.after(1.0 + f64::from(fraction))
    }

    /// Takes the births that came after the latest frame from the path's leg to a `truer` one.
    #[inline(never)]
    fn move_early_births(&mut self, spec: &EmitterSpec, path: &Path, truer: &Leg, steps: f64) {
        let step_start = steps - 1.0;
        let known = path.latest.time.max(path.anchor.time) - step_start;
        let Some(ids) = self.rate_births.after(known).filter(|_| spec.world_space) else { return };
        if let Some(remote) = &mut self.remote {
            let spacing = self.rate_births.spacing.after(ids.first.wrapping_sub(self.rate_births.first_id) as usize);
            let amendment = Amendment {
                first_id: ids.first,
                count: ids.count,
                first_moment: spacing.first,
                stride: spacing.stride,
            };
            remote
                .begin(OrderKind::Amendment)
                .add(&amendment)
                .add(&path.leg.order(step_start))
                .add(&truer.order(step_start));
        }
        let rows = self.store.rows();
        for (row, id) in rows.cells(ID).iter().enumerate().filter(|(_, id)| ids.contains(id.get())) {
            let moment = self.rate_births.spacing.of(id.get().wrapping_sub(self.rate_births.first_id) as usize);
            let [guessed, found] = [&path.leg, truer].map(|leg| leg.at(step_start + f64::from(moment)));
            let turn = found.rotation * guessed.rotation.conjugate();
            let [previous, position] = [PREVIOUS_POSITION, POSITION].map(|column| &rows.cells(column)[row]);
            let start = Vec3::from(previous.get());
            let flown = Vec3::from(position.get()) - start;
            let start = found.origin() + turn * (start - guessed.origin());
            let change = start + turn * flown - Vec3::from(position.replace((start + turn * flown).into()));
            previous.set(start.into());
            rows.cells(VELOCITY)[row].update(|velocity| (turn * Vec3::from(velocity)).into());
            match spec.mode {
                RenderMode::Mesh { quaternion, previous, is_aligned: false } => {
                    for column in [quaternion, previous] {
                        rows.cells(column)[row].update(|parts| (turn * Quat::from_array(parts)).to_array());
                    }
                }
                RenderMode::Trail(ref trail) => self.trails.carry(rows.cells(trail.ring)[row].get(), change),
                RenderMode::Sprite | RenderMode::Stretched { .. } | RenderMode::Mesh { .. } => {}
            }
        }
    }
}
