//! A grid of heights over XZ, centred on its collider and solid below.

use std::rc::Rc;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::collider::Hit;
use crate::limits;
use crate::reader::{Fields, Range};

const MAX_PROBES: f32 = 4096.0;

#[derive(Clone)]
pub struct Heights {
    /// Row by row from -Z, each from -X.
    samples: Rc<[f32]>,
    columns: usize,
    /// Cells along X and Z.
    cells: Vec2,
    cells_per_unit: Vec2,
    highest: f32,
}

impl Heights {
    pub fn read(fields: &mut Fields, before: Option<&Heights>) -> Heights {
        let [columns, rows] =
            ["columns", "rows"].map(|key| fields.whole(key, 2.0, Range(2.0, limits::HEIGHT_SAMPLES)) as usize);
        let size = Vec2::from(["width", "depth"].map(|key| fields.number_in(key, 1.0, Range(1e-6, 1e9)) as f32));
        let given = fields.take("heights");
        let (samples, highest) = match before {
            Some(before) if given.is_null() => (before.samples.clone(), before.highest),
            _ => {
                let samples = given.floats();
                if !samples.iter().all(|&height| Range::ANY.contains(f64::from(height))) {
                    fields.fail("heights", "use finite numbers only");
                }
                let highest = samples.iter().copied().fold(f32::MIN, f32::max);
                (samples.into(), highest)
            }
        };
        if samples.len() != columns * rows {
            fields.fail("heights", &format!("give columns × rows = {} numbers", columns * rows));
        }
        let cells = Vec2::new(columns as f32, rows as f32) - 1.0;
        Heights { samples, columns, cells, cells_per_unit: cells / size, highest }
    }

    fn grid_point(&self, point: Vec3) -> Vec2 {
        point.xz() * self.cells_per_unit + self.cells / 2.0
    }

    /// The height and slope under a point, blended between the four nearest samples.
    fn ground(&self, point: Vec3) -> (f32, Vec2) {
        let at = self.grid_point(point).max(Vec2::ZERO).min(self.cells);
        let cell = at.floor().min(self.cells - 1.0);
        let (within, first) = (at - cell, cell.y as usize * self.columns + cell.x as usize);
        let [a, b, c, d] = [0, 1, self.columns, self.columns + 1].map(|offset| self.samples[first + offset]);
        let (near, far) = (a + (b - a) * within.x, c + (d - c) * within.x);
        let slope = Vec2::new(b - a + (d - c - b + a) * within.y, far - near);
        (near + (far - near) * within.y, slope * self.cells_per_unit)
    }

    pub fn sweep(&self, from: Vec3, travel: Vec3, radius: f32) -> Option<Hit> {
        if from.y.min(from.y + travel.y) - radius > self.highest {
            return None;
        }
        let (start, across) = (self.grid_point(from), travel.xz() * self.cells_per_unit);
        let (mut above, mut last) = (0.0f32, 1.0f32);
        for axis in 0..2 {
            let [a, b] = [0.0, self.cells[axis]].map(|edge| (edge - start[axis]) / across[axis]);
            (above, last) = (above.max(a.min(b)), last.min(a.max(b)));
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
        let (first, stride) = (above, (last - above) / probes);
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
