//! A collider's recent moves. The game moves it once a frame, and each play reads it at the times of its own steps.
//!
//! Times are counted in the world's steps, since the world began.

use glam::Vec3;

use super::region::Region;
use super::solid::{Pose, Solid};
use crate::memory::reserve;

/// Beyond this many moves between two steps of a play, the earliest become a jump.
const MAX_MOVES: usize = 256;
/// A move continues the one before it, if that ended at most this long before it began.
const LONGEST_PAUSE: f64 = 6.0;
/// The furthest that a move is continued past its end.
const LONGEST_FORECAST: f64 = 16.0;

/// When a step ends. That may be up to half a step after the end of the frame that takes it.
#[derive(Clone, Copy)]
pub struct Moment {
    pub time: f64,
    /// The end of that frame. Later moves are left out, so that the next step starts from the very same pose.
    pub known: f64,
}

impl Moment {
    pub const fn at(time: f64) -> Moment {
        Moment { time, known: time }
    }

    /// Moves that begin from now on have no part in it.
    pub fn horizon(self) -> f64 {
        self.time.min(self.known)
    }
}

/// The moments at which a step begins and ends.
#[derive(Clone, Copy)]
pub struct Passage {
    pub start: Moment,
    pub end: Moment,
    /// The world's steps that it lasts.
    pub length: f32,
}

#[derive(Clone, Copy)]
struct Move {
    start: f64,
    end: f64,
    from: Pose,
    to: Pose,
    /// The share of it per step that counts as steady motion: no more than the move before it had. Only that part is
    /// forecast and handed on to particles, so that placing a collider once flings nothing.
    steady_rate: f32,
}

impl Move {
    /// -1 gives the first pose, and 0 exactly the last.
    fn pose(&self, solid: &Solid, beyond: f32) -> Pose {
        solid.advance(self.to, &self.from, &self.to, beyond)
    }
}

#[derive(Clone, Default)]
pub struct Track {
    moves: Vec<Move>,
    /// When the latest move ended, and its distance per step.
    latest_end: f64,
    latest_speed: f32,
}

impl Track {
    pub fn is_empty(&self) -> bool {
        self.moves.is_empty()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.moves.as_slice())
    }

    pub fn shift(&mut self, offset: Vec3) {
        for it in &mut self.moves {
            it.from.position += offset;
            it.to.position += offset;
        }
    }

    pub fn add(&mut self, from: Pose, to: Pose, start: f64, end: f64) {
        if let Some(last) = self.moves.last_mut().filter(|last| end <= last.end) {
            last.to = to;
            return;
        }
        if start - self.latest_end > LONGEST_PAUSE {
            self.latest_speed = 0.0;
        }
        // A game may move it on fewer frames than it draws.
        let since = if self.latest_speed > 0.0 { self.latest_end.min(start) } else { start };
        let rate = ((end - since) as f32).recip();
        let speed = from.distance(&to) * rate;
        let steady_rate = if speed > self.latest_speed { rate * self.latest_speed / speed } else { rate };
        self.latest_end = end;
        self.latest_speed = speed;
        // With no memory for it, it is a jump.
        if reserve(&mut self.moves, 1) {
            self.moves.push(Move { start, end, from, to, steady_rate });
        }
    }

    pub fn forget_before(&mut self, time: f64) {
        while self.moves.len() > MAX_MOVES || self.moves.first().is_some_and(|first| first.end < time) {
            self.moves.remove(0);
        }
    }

    /// The latest move that has begun by then.
    #[inline(never)]
    fn move_at(&self, moment: Moment) -> Option<&Move> {
        self.moves.iter().rfind(|it| it.start < moment.horizon())
    }

    /// Where steady motion would have begun a step that ends in `pose`. `None` if the collider has stopped.
    pub fn steady_start(&self, solid: &Solid, pose: Pose, passage: &Passage) -> Option<Pose> {
        let it = self.move_at(passage.end).filter(|it| it.end > passage.start.horizon())?;
        Some(solid.advance(pose, &it.from, &it.to, -it.steady_rate * passage.length))
    }

    #[inline(never)]
    pub fn pose_at(&self, solid: &Solid, moment: Moment) -> Option<Pose> {
        let Some(it) = self.move_at(moment) else { return self.moves.first().map(|first| first.from) };
        let late = moment.time - it.end;
        let beyond = if late <= 0.0 {
            (late / (it.end - it.start)) as f32
        } else if it.end >= moment.known {
            late.min(LONGEST_FORECAST) as f32 * it.steady_rate
        } else {
            0.0
        };
        Some(it.pose(solid, beyond))
    }

    /// Widens `region` to hold the solid at any moment.
    pub fn widen(&self, solid: &Solid, mut region: Region) -> Region {
        for it in &self.moves {
            for beyond in [-1.0, LONGEST_FORECAST as f32 * it.steady_rate] {
                region = region.union(solid.region(&it.pose(solid, beyond), true));
            }
        }
        region
    }
}
