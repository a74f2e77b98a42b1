//! Trail history: one ring buffer per particle in a flat pool. Rows move; their rings stay where they are.

use std::cell::Cell;

use bytemuck::{Pod, Zeroable};
use glam::Vec3;

use crate::memory;
use crate::simd::{F4, with_last};

/// A pool of no more samples than this is never trimmed.
const KEPT_SAMPLES: usize = 4096;

/// A point of a trail, without the instance's tint and size scale.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Sample {
    /// With the width in the fourth lane.
    pub place: F4,
    pub color: F4,
}

/// A point of a shaped strip. In a ring it takes two samples, so that whatever moves those moves its side too.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Point {
    pub place: F4,
    pub color: F4,
    /// A second place, towards which its width lies.
    pub side: F4,
    /// Its [`Marks`], as lanes. A frame that wrote them one by one would stall on reading them back.
    pub marks: F4,
}

/// Where a point is along its strip.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Marks {
    /// In a ring: the seconds by which it is older than the next point, or than the latest step.
    pub age: f32,
    pub u: f32,
    /// From the head. A ring keeps neither of these.
    pub distance: f32,
    pub number: f32,
}

impl Marks {
    pub const NONE: Marks = Marks { age: 0.0, u: 0.0, distance: 0.0, number: 0.0 };

    #[inline(always)]
    pub fn of(lanes: F4) -> Marks {
        bytemuck::cast(lanes)
    }

    #[inline(always)]
    pub fn lanes(self) -> F4 {
        F4::new([self.age, self.u, self.distance, self.number])
    }
}

impl Point {
    #[inline(always)]
    pub fn marks_mut(&mut self) -> &mut Marks {
        bytemuck::cast_mut(&mut self.marks)
    }

    /// Part by part, since copying a whole point would be a call.
    #[inline(never)]
    pub fn set_between(&mut self, from: &Point, to: &Point, share: f32) {
        let blend = |from: F4, to: F4| to.lerp(from, F4::splat(1.0 - share));
        self.place = blend(from.place, to.place);
        self.color = blend(from.color, to.color);
        self.side = blend(from.side, to.side);
        self.marks = blend(from.marks, to.marks);
    }
}

#[derive(Clone, Copy, Default)]
struct Ring {
    /// The place of the oldest sample.
    oldest: u16,
    count: u16,
    /// The most samples it keeps: the whole part of `length`.
    keeps: u16,
    length: f32,
    /// Its particle has died, and only the trail is left.
    orphaned: bool,
}

#[derive(Default)]
pub struct Trails {
    samples: Vec<Sample>,
    rings: Vec<Ring>,
    /// It has room for all, so that closing one needs no memory.
    free: Vec<u32>,
    /// Samples per ring.
    size: usize,
    /// What each sample is multiplied by when it is drawn.
    pub factors: Sample,
    /// Scratch for WidthOverLength.
    pub widths: Vec<f32>,
}

impl Trails {
    pub fn new(longest: f64) -> Trails {
        Trails {
            size: longest.max(1.0) as usize,
            factors: Sample { place: F4::ONE, color: F4::ONE },
            ..Trails::default()
        }
    }

    /// `None` if there is no memory.
    pub fn try_clone(&self) -> Option<Trails> {
        let mut copy = Trails {
            samples: memory::copy(&self.samples)?,
            rings: memory::copy(&self.rings)?,
            free: memory::copy(&self.free)?,
            widths: Vec::new(),
            ..*self
        };
        memory::reserve_total(&mut copy.free, self.rings.len()).then_some(copy)
    }

    /// 0 for an emitter without trails.
    pub fn points_each(&self) -> usize {
        self.size
    }

    pub fn bytes(&self) -> usize {
        self.samples.capacity() * size_of::<Sample>() + self.rings.capacity() * size_of::<Ring>()
    }

    pub fn clear(&mut self) {
        // A paused play never trims, and would keep what the world's cap gives to others.
        if self.samples.capacity() > KEPT_SAMPLES {
            self.samples = Vec::new();
        }
        self.samples.clear();
        self.rings.clear();
        self.free.clear();
    }

    /// Makes room for up to `wanted` more rings, and returns how many can be had.
    pub fn reserve(&mut self, wanted: usize) -> usize {
        let rings = self.rings.len() + wanted.saturating_sub(self.free.len());
        let has_room = memory::reserve_total(&mut self.samples, rings * self.size)
            && memory::reserve_total(&mut self.rings, rings)
            && memory::reserve_total(&mut self.free, rings);
        if has_room { wanted } else { wanted.min(self.free.len()) }
    }

    pub fn open(&mut self, length: f32) -> u32 {
        let index = self.free.pop().unwrap_or_else(|| {
            self.rings.push(Ring::default());
            self.samples.resize(self.rings.len() * self.size, Sample::default());
            self.rings.len() as u32 - 1
        });
        self.set_length(index, length);
        index
    }

    /// Moves the `live` rings to a smaller pool and renames them, if few of the present one's are in use.
    pub fn trim(&mut self, live: &[Cell<u32>]) {
        let mut small = Trails { size: self.size, factors: self.factors, ..Trails::default() };
        let is_wasteful = self.samples.capacity() > (8 * live.len() * self.size).max(KEPT_SAMPLES);
        if !is_wasteful || small.reserve(live.len()) < live.len() {
            return;
        }
        for name in live {
            let ring = name.replace(small.rings.len() as u32) as usize;
            small.rings.push(self.rings[ring]);
            small.samples.extend_from_slice(&self.samples[ring * self.size..][..self.size]);
        }
        *self = small;
    }

    /// Fills an empty ring with as much of another pool's as it keeps.
    #[inline(never)]
    pub fn adopt(&mut self, ring: u32, other: &mut Trails, other_ring: u32) {
        self.rings[ring as usize].orphaned = other.rings[other_ring as usize].orphaned;
        let (older, newer) = other.history(other_ring);
        older.iter().chain(&*newer).for_each(|&sample| self.append(ring, sample));
    }

    /// Gives a ring that is still empty another length.
    pub fn set_length(&mut self, ring: u32, length: f32) {
        self.rings[ring as usize] = Ring { keeps: (length as u16).min(self.size as u16), length, ..Ring::default() };
    }

    pub fn close(&mut self, ring: u32) {
        self.free.push(ring);
    }

    /// True the first time.
    pub fn note_death(&mut self, ring: u32) -> bool {
        !std::mem::replace(&mut self.rings[ring as usize].orphaned, true)
    }

    pub fn count_and_length(&self, ring: u32) -> (usize, f32) {
        let ring = &self.rings[ring as usize];
        (usize::from(ring.count), ring.length)
    }

    #[inline(always)]
    pub fn append(&mut self, index: u32, sample: Sample) {
        let ring = &mut self.rings[index as usize];
        let place = usize::from(ring.oldest + ring.count);
        self.samples[index as usize * self.size + if place >= self.size { place - self.size } else { place }] = sample;
        ring.count += 1;
        if ring.count > ring.keeps {
            self.drop_oldest(index);
        }
    }

    #[inline(always)]
    pub fn drop_oldest(&mut self, index: u32) {
        let ring = &mut self.rings[index as usize];
        if ring.count > 0 {
            ring.count -= 1;
            ring.oldest = if usize::from(ring.oldest) + 1 == self.size { 0 } else { ring.oldest + 1 };
        }
    }

    /// The point that comes so many before the newest, in a ring of points.
    #[inline(never)]
    pub fn point(&mut self, index: u32, behind: usize) -> Option<&mut Point> {
        let Ring { oldest, count, .. } = self.rings[index as usize];
        let place = usize::from(oldest) + usize::from(count).checked_sub(2 * behind + 2)?;
        let first = index as usize * self.size + if place >= self.size { place - self.size } else { place };
        bytemuck::cast_slice_mut(&mut self.samples[first..first + 2]).first_mut()
    }

    /// Takes up to so many points off the newer end.
    pub fn drop_points(&mut self, index: u32, points: usize) {
        let count = &mut self.rings[index as usize].count;
        *count -= 2 * usize::from(*count / 2).min(points) as u16;
    }

    /// A ring's samples, oldest first, in two parts.
    #[inline(always)]
    pub fn history(&mut self, index: u32) -> (&mut [Sample], &mut [Sample]) {
        let Ring { oldest, count, .. } = self.rings[index as usize];
        let (wrapped, first) =
            self.samples[index as usize * self.size..][..self.size].split_at_mut(usize::from(oldest));
        let in_first = first.len().min(usize::from(count));
        (&mut first[..in_first], &mut wrapped[..usize::from(count) - in_first])
    }

    /// `widths` runs from the newest sample back.
    pub fn set_widths(&mut self, index: u32, widths: &[f32]) {
        let (older, newer) = self.history(index);
        for (sample, &width) in newer.iter_mut().rev().chain(older.iter_mut().rev()).zip(widths) {
            sample.place = with_last(sample.place, F4::splat(width));
        }
    }

    /// Moves one trail.
    pub fn carry(&mut self, index: u32, offset: Vec3) {
        let (older, newer) = self.history(index);
        for sample in older.iter_mut().chain(newer) {
            sample.place += F4::new(offset.extend(0.0).to_array());
        }
    }

    /// Gives each point of one trail a new place.
    pub fn move_points(&mut self, index: u32, moved: &dyn Fn(Vec3) -> Vec3) {
        let (older, newer) = self.history(index);
        for sample in older.iter_mut().chain(newer) {
            let [x, y, z, width] = sample.place.to_array();
            sample.place = F4::new(moved(Vec3::new(x, y, z)).extend(width).to_array());
        }
    }

    pub fn shift(&mut self, offset: Vec3) {
        for sample in &mut self.samples {
            sample.place += F4::new(offset.extend(0.0).to_array());
        }
    }
}
