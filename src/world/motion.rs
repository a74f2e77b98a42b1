//! Moving a play: what counts as motion, and what as a jump.

use glam::{Affine3A, Vec3};

use super::instance::{Instance, Motion, Mover};
use super::round::Round;
use crate::emitter::{Emitter, Frame};
use crate::placement::{MotionScale, bounded};

/// The rounds of an update add up to it within this many steps.
const ROUNDING: f64 = 1e-6;

impl Motion {
    /// Comes when a round ends.
    pub fn credit_scripts(&mut self) {
        if self.mover == Mover::Game {
            self.mover = Mover::Script;
        }
    }
}

impl Instance {
    /// Its clock, in steps, once the steps that are due have been taken.
    fn clock(&self) -> f64 {
        self.steps + f64::from(self.steps_due) + self.step_fraction + self.carried
    }

    fn frame(&self) -> Frame {
        Frame { time: self.clock(), steps: self.steps, pivot: self.matrix.translation.into(), kept_share: 1.0 }
    }

    /// A move takes time, so there is none while the clock stands or before it has started.
    fn can_move(&self) -> bool {
        !self.paused && !self.sleep.is_asleep && self.time_scale > 0.0 && self.clock() > 0.0
    }

    #[inline(never)]
    pub(super) fn place_emitters(&mut self) {
        for emitter in &mut self.emitters {
            emitter.placement.set(bounded(self.matrix * emitter.local_matrix));
        }
        if self.scales_motion() {
            self.spread_motion_scale();
        }
    }

    fn scales_motion(&self) -> bool {
        self.scales_motion.unwrap_or(self.effect.0.scales_motion)
    }

    #[inline(never)]
    pub(super) fn spread_motion_scale(&mut self) {
        let motion_scale = if self.scales_motion() { MotionScale::of(&self.matrix) } else { MotionScale::OFF };
        self.emitters.iter_mut().for_each(|emitter| emitter.placement.motion_scale = motion_scale);
    }

    pub fn set_scales_motion(&mut self, scales_motion: bool) {
        self.scales_motion = Some(scales_motion);
        self.spread_motion_scale();
    }

    /// Unless it `jumps`, the way there takes the time of the next update.
    #[inline(never)]
    pub fn set_matrix(&mut self, matrix: Affine3A, jumps: bool) {
        if matrix == self.matrix && !(jumps && self.motion.has_moved) {
            return;
        }
        self.note_change();
        if self.sleep.is_asleep {
            let has_turned = std::mem::replace(&mut self.matrix, matrix).matrix3 != matrix.matrix3;
            if has_turned {
                self.widen_bounds();
            }
            return self.place_emitters();
        }
        let moves = !jumps && self.can_move();
        let before = self.frame();
        if moves {
            self.emitters.iter_mut().for_each(|emitter| emitter.set_off(before.time, before.pivot));
            self.motion.mover = Mover::Game;
        }
        self.matrix = matrix;
        self.place_emitters();
        self.motion.has_moved = moves;
        self.motion.is_under_way |= moves;
        if !moves {
            let frame = self.frame();
            self.parts().for_each(|(emitter, spec)| emitter.jump(spec, &frame));
        }
    }

    pub fn set_emitter_matrix(&mut self, index: usize, local: Affine3A) {
        self.place_emitter(index, local, self.can_move());
    }

    /// Unless it `moves` there, it jumps.
    #[inline(never)]
    pub(super) fn place_emitter(&mut self, index: usize, local: Affine3A, moves: bool) {
        let frame = self.frame();
        let Some(emitter) = self.emitters.get_mut(index).filter(|emitter| emitter.local_matrix != local) else {
            return;
        };
        if moves {
            emitter.set_off(frame.time, frame.pivot);
            self.motion.mover = Mover::Game;
            self.motion.is_under_way = true;
        }
        emitter.local_matrix = local;
        emitter.placement.set(bounded(self.matrix * local));
        if !moves {
            emitter.jump(&self.effect.0.emitters[index], &frame);
        }
        self.note_change();
    }

    /// The time, in steps, that the owner must pose the emitters for before stepping goes on. While the play itself
    /// moves there is none: then the frames decide where it is, whatever the clips do.
    pub(super) fn take_pose_request(&mut self) -> Option<f64> {
        let needed = if self.is_prewarming() { 0.0 } else { self.steps + 1.0 };
        let motion = &mut self.motion;
        if !motion.is_posed || motion.poses > needed || motion.moved_until > self.steps {
            return None;
        }
        let time = if motion.poses == 0.0 { self.steps } else { needed };
        motion.poses = time + 1.0;
        Some(time)
    }

    /// Answers that request for one emitter.
    pub fn pose_emitter(&mut self, index: usize, local: Affine3A) {
        let frame = self.frame();
        let Some(emitter) = self.emitters.get_mut(index) else { return };
        // A seek has no frame of its own.
        if self.motion.is_seeking {
            emitter.local_matrix = local;
        }
        emitter.pose_step(bounded(self.matrix * local), self.motion.poses - 1.0, &frame, self.motion.is_seeking);
        self.motion.is_under_way = true;
    }

    /// Comes when a round has added `added` steps of time to the clock, of which it may have dropped some.
    #[inline(always)]
    pub(super) fn note_frame(&mut self, round: Round, added: f64, dropped: f64) {
        self.motion.is_seeking = false;
        if self.motion.is_under_way {
            self.extend_paths(round, added, dropped);
        }
    }

    #[inline(never)]
    fn extend_paths(&mut self, round: Round, added: f64, dropped: f64) {
        let ahead = if self.paused { 0.0 } else { round.ahead() * self.time_scale };
        let kept_share = if dropped > 0.0 { (1.0 - dropped / (added + ahead)) as f32 } else { 1.0 };
        let mut frame = Frame { kept_share, ..self.frame() };
        match std::mem::take(&mut self.motion.mover) {
            Mover::Nobody if added > 0.0 && frame.time < self.motion.arrival + ROUNDING => return,
            Mover::Game => frame.time += ahead,
            Mover::Script if self.time_scale == 1.0 && !self.paused => frame.time = self.steps + 1.0,
            Mover::Nobody | Mover::Script => {}
        }
        self.motion.arrival = frame.time;
        if std::mem::take(&mut self.motion.has_moved) {
            self.motion.moved_until = frame.time;
        }
        self.parts().for_each(|(emitter, spec)| emitter.note_frame(spec, &frame));
        self.motion.is_under_way = self.emitters.iter().any(Emitter::is_moving);
        if !self.is_due() {
            self.follow_growth();
        }
    }

    /// Comes when its emitters are placed for the frame, and no step is left that would find them smaller.
    #[inline(never)]
    pub(super) fn follow_growth(&mut self) {
        if self.motion.arrival < self.clock() + ROUNDING {
            self.parts().for_each(|(emitter, spec)| emitter.follow_growth(spec));
        }
    }

    /// The steps of a seek find the play standing where it is.
    pub(super) fn stand_for_seek(&mut self) {
        self.cut_move_short();
        let Motion { is_posed, poses, .. } = self.motion;
        self.motion = Motion { is_posed, poses, is_seeking: true, ..Motion::default() };
    }

    /// Makes the rest of its move a jump.
    #[inline(never)]
    pub(super) fn cut_move_short(&mut self) {
        self.place_emitters();
        for (emitter, spec) in self.parts() {
            emitter.forget_path();
            emitter.follow_scale(spec);
        }
        self.motion.arrival = 0.0;
    }

    pub(super) fn rewind_motion(&mut self) {
        self.motion = Motion { is_posed: self.motion.is_posed, ..Motion::default() };
    }

    pub fn shift(&mut self, offset: Vec3) {
        self.matrix.translation += glam::Vec3A::from(offset);
        self.sleep.origin += offset;
        self.parts().for_each(|(emitter, spec)| emitter.shift(spec, offset));
    }
}
