//! Deaths and collisions, gathered as columns for those who listen.

use glam::Vec3;

use crate::limits::MAGNITUDE;
use crate::simd::F4;

/// Per update; later ones are not reported.
const MAX_EVENTS: usize = 2_000_000;

#[derive(Clone, Copy)]
pub enum EventKind {
    Death,
    Collision,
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
    /// The instance and emitter being stepped; `None` while events are not wanted.
    pub speaker: Option<(u64, usize)>,
}

impl EventLog {
    pub fn clear(&mut self) {
        self.spans.clear();
        self.ids.clear();
        self.vectors.iter_mut().for_each(Vec::clear);
    }

    #[inline(never)]
    pub fn push(&mut self, kind: EventKind, id: u32, vectors: [Vec3; 3]) {
        let Some((instance, emitter)) = self.speaker.filter(|_| self.ids.len() < MAX_EVENTS) else { return };
        let (instance, emitter, kind) = (instance as f64, emitter as f64, f64::from(kind as u8));
        match self.spans.last_mut() {
            Some(span) if (span.instance, span.emitter, span.kind) == (instance, emitter, kind) => span.count += 1.0,
            _ => self.spans.push(EventSpan { instance, emitter, kind, first: self.ids.len() as f64, count: 1.0 }),
        }
        self.ids.push(id);
        for (column, vector) in self.vectors.iter_mut().zip(vectors) {
            column.push(Vec3::from_slice(&F4::new(vector.extend(0.0).to_array()).clamp(MAGNITUDE as f32).to_array()));
        }
    }
}
