//! Holds updates to a budget of time by thinning births.
//!
//! Births change the cost only over their lifetime. A controller that merely summed the error would swing, so the
//! present error counts too. Pressure is minus the logarithm of the share of births that a usual play keeps.

use crate::simd::F4;

/// About the seconds over which the cost is averaged.
const SMOOTHING: f64 = 0.2;
/// One update counts as no more than so many budgets, so that a hiccup thins nothing.
const WORST_UPDATE: f64 = 3.0;
/// Pressure per error, and per error and second.
const PROPORTIONAL_GAIN: f64 = 2.0;
const INTEGRAL_GAIN: f64 = 1.0;
/// It leaves a usual play a twentieth. A budget that cannot be met must not put out everything.
const MOST_PRESSURE: f64 = 3.0;

#[derive(Default)]
pub struct Throttle {
    /// Milliseconds per update; 0 without a budget.
    pub budget: f64,
    /// The average cost, in budgets.
    load: f64,
    integral: f64,
    pressure: f64,
}

impl Throttle {
    pub fn set_budget(&mut self, budget: f64) {
        if budget == 0.0 {
            *self = Throttle::default();
        }
        self.budget = budget;
    }

    /// Takes in that an update took `milliseconds`, and that `seconds` have passed since.
    pub fn follow(&mut self, milliseconds: f64, seconds: f64) {
        let seconds = seconds.min(SMOOTHING / 4.0);
        self.load += ((milliseconds / self.budget).min(WORST_UPDATE) - self.load) * (seconds / SMOOTHING);
        // Close to the logarithm of the load.
        let error = 2.0 * (self.load - 1.0) / (self.load + 1.0);
        self.integral = (self.integral + INTEGRAL_GAIN * error * seconds).clamp(0.0, MOST_PRESSURE);
        self.pressure = (self.integral + PROPORTIONAL_GAIN * error).clamp(0.0, MOST_PRESSURE);
    }

    /// The share of its births that a play keeps.
    #[inline(never)]
    pub fn share_for(&self, priority: f64) -> f32 {
        let pressure = self.pressure * 4.0 * (1.0 - priority) * (1.0 - priority);
        if pressure > 0.0 { F4::splat(-pressure as f32).exp().to_array()[0] } else { 1.0 }
    }
}
