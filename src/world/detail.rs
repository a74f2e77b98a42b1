//! How much of its work a play may leave undone for the sake of the frame.

/// Rates are whole up to the distance `near`, and fall evenly to the share `least` at `far`.
#[derive(Clone, Copy)]
pub struct Falloff {
    pub near: f64,
    pub far: f64,
    pub least: f64,
}

impl Default for Falloff {
    fn default() -> Falloff {
        Falloff { near: 0.0, far: 0.0, least: 1.0 }
    }
}

impl Falloff {
    pub fn is_none(&self) -> bool {
        self.least == 1.0
    }

    pub fn share_at(&self, distance: f32) -> f32 {
        let way = ((f64::from(distance) - self.near) / (self.far - self.near)).clamp(0.0, 1.0);
        (1.0 + (self.least - 1.0) * way) as f32
    }
}

/// `None` stands for the world's setting.
#[derive(Clone, Copy)]
pub struct Detail {
    pub sleeps: Option<bool>,
    pub falloff: Option<Falloff>,
    /// From 0 to 1, at which a budget leaves it alone.
    pub priority: f64,
    /// The share of its rates that its distance left it in its latest step.
    pub distance_share: f32,
}

impl Detail {
    pub const USUAL_PRIORITY: f64 = 0.5;
    pub const DEFAULT: Detail =
        Detail { sleeps: None, falloff: None, priority: Detail::USUAL_PRIORITY, distance_share: 1.0 };
}
