//! How long updates take. Each reading of the host's clock leaves a number for its garbage collector, so while nobody
//! asks for the figure, only a few updates are timed.

use super::host;

/// Every update is timed for this long after the start or a question, and later one in as many.
const UPDATES: u32 = 128;

#[derive(Default)]
pub struct Stopwatch {
    updates_unasked: u32,
    began: Option<f64>,
    took: f64,
}

impl Stopwatch {
    pub fn start(&mut self) {
        self.updates_unasked = self.updates_unasked.wrapping_add(1);
        let is_timed = self.updates_unasked < UPDATES || self.updates_unasked.is_multiple_of(UPDATES);
        self.began = is_timed.then(host::now);
    }

    pub fn stop(&mut self) {
        if let Some(began) = self.began {
            self.took = host::now() - began;
        }
    }

    pub fn milliseconds(&mut self) -> f64 {
        self.updates_unasked = 0;
        self.took
    }
}
