//! WidthOverLength: stored sample `i` of `n`, oldest first, gets the width `width((n - i) / length)`.

use super::{Block, Kernel};
use crate::generator::Value;
use crate::store::Column;
use crate::store::columns::SCALARS;

pub struct WidthOverLength {
    pub width: Value,
    pub ring: Column<u32>,
}

impl Kernel for WidthOverLength {
    fn step(&self, Block { rows, around, trails, .. }: &mut Block) {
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
            trails.set_widths(ring.get(), &widths);
        }
        trails.widths = widths;
    }
}
