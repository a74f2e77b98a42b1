//! What a play that may sleep knows of itself. `sleeping.rs` keeps it up.

use glam::Vec3;

use crate::collision::Region;

/// The next particles may fly further than those that were measured.
const BOUNDS_MARGIN: f32 = 1.15;

#[derive(Clone, Copy)]
pub struct Sleep {
    pub is_asleep: bool,
    /// What its observers were last told.
    pub is_known_asleep: bool,
    /// Seconds since a change that has yet to be taken in; infinite without one.
    pub(super) quiet: f32,
    /// The box that its particles keep to, from its origin.
    pub(super) centre: Vec3,
    pub(super) half: Vec3,
    /// What was measured in the running period, and in the one before. Forgetting older ones lets the box shrink.
    pub(super) measured: [Region; 2],
    /// The play's largest scale at the latest measurement.
    pub(super) scale: f32,
    /// Where it fell asleep, and its particles still are.
    pub(super) origin: Vec3,
    /// These are counts of its steps.
    pub(super) disturbed_at: f64,
    pub(super) watched_since: f64,
    pub(super) next_measurement: f64,
    pub(super) period_began: f64,
}

impl Sleep {
    pub const NEW: Sleep = Sleep {
        is_asleep: false,
        is_known_asleep: false,
        quiet: f32::INFINITY,
        centre: Vec3::ZERO,
        half: Vec3::ZERO,
        measured: [Region::NOWHERE; 2],
        scale: 1.0,
        origin: Vec3::ZERO,
        disturbed_at: 0.0,
        watched_since: f64::INFINITY,
        next_measurement: 0.0,
        period_began: 0.0,
    };

    pub(super) fn rewind(&mut self) {
        *self = Sleep { is_known_asleep: self.is_known_asleep, ..Sleep::NEW };
    }

    #[inline(never)]
    pub(super) fn measured_box(&self) -> (Vec3, Vec3) {
        let (centre, half) = self.measured[0].union(self.measured[1]).centre_and_half();
        (centre, half * BOUNDS_MARGIN)
    }
}
