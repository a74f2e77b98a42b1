//! Stored sample `i` of `n`, oldest first, gets the width `width((n - i) / length)`.

use super::kernel::{Block, Kernel, require_mode};
use crate::generator::Value;
use crate::memory;
use crate::schema::{Table, key, table};
use crate::store::columns::{SCALARS, SIZE};
use crate::store::{Column, ColumnSet, shared_columns};

table! {
    /// Sets a trail's width along its length. Trails only.
    pub struct WidthOverLength =
        Table::typed("WidthOverLength").rule(|json, at| require_mode(json, "trail", "SizeOverLife", at));
    keys {
        /// It is read from 0 at the head to 1 at the tail.
        width: Value = key("width").default(1.0).unit("units"),
        /// Sets the width at the head too, which otherwise is the particle's size.
        includes_head: bool = key("includesHead").default_true(),
    }
    derived(node) {
        ring: Column<u32> = node.shared_column(shared_columns::TRAIL),
    }
}

impl Kernel for WidthOverLength {
    fn writes(&self) -> ColumnSet {
        if self.includes_head { ColumnSet::of(SIZE) } else { ColumnSet::NONE }
    }

    fn step(&self, Block { rows, trails, .. }: &mut Block) {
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
            let width_at =
                |behind_head| self.width.formula.at(behind_head, f64::from(sample), rows.parameters()) as f32;
            if made_for.replace((length, sample)) != Some((length, sample)) {
                widths.clear();
            }
            if !memory::reserve_total(&mut widths, count) {
                break;
            }
            while widths.len() < count {
                widths.push(width_at((widths.len() + 1) as f64 / f64::from(length)));
            }
            if self.includes_head {
                rows.cells(SIZE)[row].update(|[_, y, z]| [width_at(0.0), y, z]);
            }
            trails.set_widths(ring.get(), &widths);
        }
        trails.widths = widths;
    }
}
