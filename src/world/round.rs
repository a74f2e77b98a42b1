//! The parts that an update is cut into, so that what a script asks for is done before any play's next step.

use crate::limits::STEPS_PER_UPDATE;

/// One part of an update. Without scripts, an update has only one. Times are in the world's steps.
#[derive(Clone, Copy, Default)]
pub struct Round {
    pub length: f64,
    /// How many rounds follow, each of one step.
    pub followers: f64,
    pub is_first: bool,
}

impl Round {
    /// The first takes the odd part of the frame, and all of a stall.
    pub fn first(frame: f64, has_scripts: bool) -> Round {
        let followers = if has_scripts { (frame.ceil() - 1.0).clamp(0.0, STEPS_PER_UPDATE - 1.0) } else { 0.0 };
        Round { length: frame - followers, followers, is_first: true }
    }

    pub fn next(self) -> Option<Round> {
        (!self.is_last()).then_some(Round { length: 1.0, followers: self.followers - 1.0, is_first: false })
    }

    pub fn is_last(self) -> bool {
        self.followers == 0.0
    }

    /// How long after its end the game's moves arrive, which take the whole frame.
    pub fn ahead(self) -> f64 {
        if self.is_first { self.followers } else { 0.0 }
    }

    /// The most steps that a play takes in it.
    pub fn most_steps(self, time_scale: f64) -> f64 {
        (STEPS_PER_UPDATE * time_scale.max(1.0)).floor() - (self.ahead() * time_scale).floor()
    }
}
