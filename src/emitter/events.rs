//! Deaths, collisions and arrivals, gathered as columns for those who listen.

use glam::Vec3;

use crate::limits::{EVENTS, MAGNITUDE};
use crate::memory::reserve;
use crate::simd::F4;

/// A log with room for more events than this gives its memory back once far fewer come.
const KEPT_EVENTS: usize = 65_536;

#[derive(Clone, Copy)]
pub enum EventKind {
    Death,
    Collision,
    Arrival,
}

impl EventKind {
    /// `kinds` has one bit for each.
    pub fn is_in(self, kinds: u8) -> bool {
        kinds & 1 << self as u8 != 0
    }
}

/// Its vectors are in world space.
pub struct Event {
    pub kind: EventKind,
    pub id: u32,
    pub position: Vec3,
    pub velocity: Vec3,
    pub normal: Vec3,
}

#[derive(Clone, Copy)]
pub struct EventSource {
    pub instance: u64,
    pub emitter: usize,
}

/// Consecutive events of one kind and emitter. All `f64`, so that JavaScript reads it through one view.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct EventSpan {
    pub instance: f64,
    pub emitter: f64,
    pub kind: f64,
    pub first: f64,
    pub count: f64,
}

#[derive(Default)]
pub struct EventLog {
    pub spans: Vec<EventSpan>,
    pub ids: Vec<u32>,
    /// Position, velocity and normal, in world space.
    pub vectors: [Vec<Vec3>; 3],
    /// The emitter being stepped; `None` while events are not wanted.
    pub source: Option<EventSource>,
    /// The events of the update's earlier rounds.
    earlier: usize,
    /// It takes no more in this update. Asking for memory again would be slow, and would leave holes in the order.
    is_full: bool,
}

impl EventLog {
    /// Readies it for a round.
    pub fn clear(&mut self, begins_update: bool) {
        self.earlier += self.ids.len();
        if begins_update {
            if self.ids.capacity() > KEPT_EVENTS.max(16 * self.earlier) {
                *self = EventLog::default();
            }
            self.earlier = 0;
            self.is_full = false;
        }
        self.spans.clear();
        self.ids.clear();
        self.vectors.iter_mut().for_each(Vec::clear);
    }

    fn make_room(&mut self) -> bool {
        self.earlier + self.ids.len() < EVENTS
            && reserve(&mut self.spans, 1)
            && reserve(&mut self.ids, 1)
            && self.vectors.iter_mut().all(|column| reserve(column, 1))
    }

    /// Counts it in `dropped` if there is no room.
    #[inline(never)]
    pub fn push(&mut self, event: &Event, dropped: &mut f64) {
        let Some(source) = self.source else { return };
        self.is_full = self.is_full || !self.make_room();
        if self.is_full {
            *dropped += 1.0;
            return;
        }
        let instance = source.instance as f64;
        let emitter = source.emitter as f64;
        let kind = f64::from(event.kind as u8);
        match self.spans.last_mut() {
            Some(span) if (span.instance, span.emitter, span.kind) == (instance, emitter, kind) => span.count += 1.0,
            _ => self.spans.push(EventSpan { instance, emitter, kind, first: self.ids.len() as f64, count: 1.0 }),
        }
        self.ids.push(event.id);
        for (column, vector) in self.vectors.iter_mut().zip([event.position, event.velocity, event.normal]) {
            column.push(Vec3::from_slice(&F4::new(vector.extend(0.0).to_array()).clamp(MAGNITUDE as f32).to_array()));
        }
    }
}
