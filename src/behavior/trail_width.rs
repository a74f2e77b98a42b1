//! Stored sample `i` of `n`, oldest first, gets the width `width((n - i) / length)`.

use super::kernel::{AlongLength, Block, Kernel, require_strip};
use crate::generator::Value;
use crate::json::Json;
use crate::memory;
use crate::schema::{Cursor, Table, key, table};
use crate::store::columns::{SCALARS, SIZE};
use crate::store::{Column, ColumnSet, shared_columns};

table! {
    /// Sets the width of a trail, blade, ribbon or beam along its length.
    pub struct WidthOverLength = Table::typed("WidthOverLength").rule(check);
    keys {
        /// It is read from 0 at the head to 1 at the tail.
        width: Value = key("width").default(1.0).unit("units"),
        /// Sets the width at the head too, which otherwise is the particle's size.
        includes_head: bool = key("includesHead").default_true(),
        /// Without it, `width` multiplies the particle's size. By default true for a trail, and false for the others.
        is_absolute: bool = key("absolute").default_derived(),
    }
    derived(node) {
        /// Only plain trails have it. The frame pass widens the others.
        ring: Option<Column<u32>> = node.find_column(shared_columns::TRAIL),
    }
}

fn check(behavior: &mut Json, at: &Cursor) {
    require_strip(behavior, "SizeOverLife", at);
    if behavior.get("absolute").is_null() {
        behavior.set("absolute", Json::Bool(at.earlier("renderMode").as_text() == "trail"));
    }
}

impl Kernel for WidthOverLength {
    fn writes(&self) -> ColumnSet {
        if self.includes_head && self.ring.is_some() { ColumnSet::of(SIZE) } else { ColumnSet::NONE }
    }

    fn along_length(&self) -> Option<AlongLength<'_>> {
        Some(AlongLength::Width {
            width: &self.width,
            is_absolute: self.is_absolute,
            includes_head: self.includes_head,
        })
    }

    fn step(&self, Block { rows, trails, uniforms, .. }: &mut Block) {
        let Some(rings) = self.ring else { return };
        // Most emitters give every trail the same length and curve, so one row's widths serve the next.
        let mut widths = std::mem::take(&mut trails.widths);
        let mut made_for = None;
        for (row, (ring, scalars)) in rows.cells(rings).iter().zip(rows.cells(SCALARS)).enumerate() {
            let [age, life, _] = scalars.get();
            if age >= life {
                continue;
            }
            let (count, length) = trails.count_and_length(ring.get());
            let sample = self.width.samples(rows).get(row).map_or(0.0, |sample| sample.get());
            let width_at = |behind_head| {
                self.width.formula.at(behind_head, f64::from(sample), rows.parameters()) as f32 * uniforms.width_scale
            };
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
