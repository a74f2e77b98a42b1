//! WidthOverLength: stored sample `i` of `n`, oldest first, gets the width `width((n - i) / length)`.

use super::{Block, Kernel};
use crate::generator::Value;
use crate::store::Column;
use crate::store::columns::{PREVIOUS_SIZE, SCALARS, SIZE};

pub struct WidthOverLength {
    pub width: Value,
    pub ring: Column<u32>,
    /// Sets the particle's `size.x`, and so the sample it is about to add, to `width(0)`. three.quarks does not.
    pub includes_head: bool,
}

impl Kernel for WidthOverLength {
    fn step(&self, Block { rows, around, trails, unsaved, .. }: &mut Block) {
        if self.includes_head && std::mem::take(&mut unsaved.size) {
            rows.copy(SIZE, PREVIOUS_SIZE);
        }
        // Most emitters give every trail the same length and curve, so one row's widths serve the next.
        let mut widths = std::mem::take(&mut trails.widths);
        let mut made_for = None;
        for (row, (ring, scalars)) in rows.cells(self.ring).iter().zip(rows.cells(SCALARS)).enumerate() {
            let [age, life, _] = scalars.get();
            if age >= life {
                continue;
            }
            let (count, length) = trails.count_and_length(ring.get());
            let sample = self.width.samples(rows).get(row).map_or(0.0, |sample| sample.get());
            if made_for.replace((length, sample)) != Some((length, sample)) {
                widths.clear();
            }
            while widths.len() < count {
                let behind_head = (widths.len() + 1) as f64 / f64::from(length);
                widths.push(self.width.at(behind_head, f64::from(sample)) as f32 * around.size_scale);
            }
            if self.includes_head {
                let head = self.width.at(0.0, f64::from(sample)) as f32 * around.size_scale;
                rows.cells(SIZE)[row].update(|[_, y, z]| [head, y, z]);
            }
            trails.set_widths(ring.get(), &widths);
        }
        trails.widths = widths;
    }
}
