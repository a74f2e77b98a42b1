//! A grid of heights over XZ, centred on its collider and solid below.

use std::rc::Rc;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::hit::Hit;
use crate::json::{Json, count_to_text, join};
use crate::limits;
use crate::schema::{Cursor, Key, Range, Table, key, table};

const MAX_PROBES: f32 = 4096.0;

const fn samples_along(name: &'static str) -> Key {
    key(name).default(2.0).range(Range::new(2.0, limits::HEIGHT_SAMPLES)).expected()
}

const fn extent(name: &'static str) -> Key {
    key(name).default(1.0).range(Range::new(1e-6, 1e9)).unit("units")
}

table! {
    #[derive(Clone)]
    pub struct Heights = Table::named("");
    keys {
        /// Samples along X.
        columns: usize = samples_along("columns"),
        /// Samples along Z.
        rows: usize = samples_along("rows"),
        /// Its extent along X.
        width: f32 = extent("width"),
        /// Its extent along Z.
        depth: f32 = extent("depth"),
        /// Row by row from -Z, each from -X.
        pub samples: Rc<[f32]> = key("heights").unit("units").expected(),
    }
    derived(_node) {
        /// Cells along X and Z.
        pub cells: Vec2 = Vec2::new(columns as f32, rows as f32) - 1.0,
        pub cells_per_unit: Vec2 = cells / Vec2::new(width, depth),
        pub highest: f32 = samples.iter().copied().fold(f32::MIN, f32::max),
    }
}

impl Heights {
    pub fn keep_samples_of(&mut self, other: &Heights) {
        self.samples = other.samples.clone();
        self.highest = other.highest;
    }

    pub fn check_count(&self, collider: &Json, at: &Cursor) {
        let needed = self.columns * self.rows;
        if self.samples.len() != needed {
            at.fail_key(collider, "heights", &join(&["give columns × rows = ", &count_to_text(needed), " numbers"]));
        }
    }

    /// Half its width, its greatest height, and half its depth.
    pub fn reach(&self) -> Vec3 {
        Vec3::new(self.width / 2.0, self.highest.max(0.0), self.depth / 2.0)
    }

    fn grid_point(&self, point: Vec3) -> Vec2 {
        point.xz() * self.cells_per_unit + self.cells / 2.0
    }

    /// The height and slope under a point, blended between the four nearest samples.
    fn ground(&self, point: Vec3) -> (f32, Vec2) {
        let at = self.grid_point(point).max(Vec2::ZERO).min(self.cells);
        let cell = at.floor().min(self.cells - 1.0);
        let within = at - cell;
        let first = cell.y as usize * self.columns + cell.x as usize;
        let [a, b, c, d] = [0, 1, self.columns, self.columns + 1].map(|offset| self.samples[first + offset]);
        let near = a + (b - a) * within.x;
        let far = c + (d - c) * within.x;
        let slope = Vec2::new(b - a + (d - c - b + a) * within.y, far - near);
        (near + (far - near) * within.y, slope * self.cells_per_unit)
    }

    pub fn sweep(&self, from: Vec3, travel: Vec3, radius: f32) -> Option<Hit> {
        if from.y.min(from.y + travel.y) - radius > self.highest {
            return None;
        }
        let start = self.grid_point(from);
        let across = travel.xz() * self.cells_per_unit;
        let mut above = 0.0f32;
        let mut last = 1.0f32;
        for axis in 0..2 {
            let [a, b] = [0.0, self.cells[axis]].map(|edge| (edge - start[axis]) / across[axis]);
            above = above.max(a.min(b));
            last = last.min(a.max(b));
        }
        if above > last {
            return None;
        }
        let is_below = |fraction: f32| {
            let point = from + travel * fraction;
            point.y - radius < self.ground(point).0
        };
        // Four probes per cell find the crossing, and halving pins it down.
        let probes = (across.abs().max_element() * (last - above) * 4.0).ceil().clamp(1.0, MAX_PROBES);
        let first = above;
        let stride = (last - above) / probes;
        let mut below =
            (0..=probes as u32).map(|probe| first + stride * probe as f32).find(|&fraction| is_below(fraction))?;
        above = (below - stride).max(first);
        for _ in 0..12 {
            let middle = (above + below) / 2.0;
            *(if is_below(middle) { &mut below } else { &mut above }) = middle;
        }
        let point = from + travel * above;
        let (height, slope) = self.ground(point);
        let normal = Vec3::new(-slope.x, 1.0, -slope.y).normalize_or(Vec3::Y);
        Some(Hit { fraction: above, point: point.with_y(point.y.max(height + radius)), normal })
    }
}
