//! Where an emitter's steps fall on the clock of the world's colliders.

use super::track::{Moment, Passage};

/// A play's clock at the start of an update.
pub struct Clock {
    /// The signed remainder, in its own steps.
    pub fraction: f64,
    /// 0 while it is paused.
    pub time_scale: f64,
    /// The most steps that it takes in an update.
    pub most_steps: f64,
}

/// It is planned only while some collider moves, and holds for one update.
#[derive(Clone, Copy)]
pub struct Pace {
    /// The end of the latest step before that update, and how many steps the emitter had taken.
    before: Moment,
    steps_before: u32,
    /// The end of the update's first step, and the time from each step to the next.
    first: Moment,
    stride: f64,
    length: f32,
}

impl Pace {
    /// Its steps find each collider standing where it was last put.
    pub const NONE: Pace =
        Pace { before: Moment::at(0.0), steps_before: 0, first: Moment::at(-1.0), stride: 0.0, length: 0.0 };

    #[inline(never)]
    fn after(&self, steps: u32) -> Moment {
        match steps.wrapping_sub(self.steps_before) {
            0 => self.before,
            taken => Moment { time: self.first.time + f64::from(taken - 1) * self.stride, ..self.first },
        }
    }

    /// Plans the update from `start` to `end`. Returns the earliest time that the emitter has yet to step through.
    pub fn plan(&mut self, steps: u32, clock: &Clock, [start, end]: [f64; 2], has_moved: bool) -> f64 {
        let before = if has_moved && clock.time_scale == 0.0 {
            // What moves while a play stands still has jumped.
            Moment::at(end)
        } else if self.first.known == start {
            self.after(steps)
        } else {
            Moment::at(start)
        };
        let length = clock.time_scale.recip();
        // After a stall, the few steps that are taken share out all of it.
        let stride = length.max((end - start) / clock.most_steps);
        let first = Moment { time: start + (1.0 - clock.fraction) * stride, known: end };
        *self = Pace { before, steps_before: steps, first, stride, length: length as f32 };
        before.horizon()
    }

    /// The step that follows so many, if it is part of the update that ends `now`.
    pub fn passage(&self, steps: u32, now: f64) -> Option<Passage> {
        (self.first.known == now).then(|| Passage {
            start: self.after(steps),
            end: self.after(steps.wrapping_add(1)),
            length: self.length,
        })
    }
}
