//! The sizes and colours of a block of rows at the frame's own moment.

use std::cell::Cell;

use bytemuck::{Pod, Zeroable};

use crate::behavior::OverLife;
use crate::effect::{DerivedLook, EmitterSpec};
use crate::generator::{Scaling, Shading, ValueLanes};
use crate::random::Seed;
use crate::simd::{F4, per_row};
use crate::store::columns::*;
use crate::store::{BLOCK, ColumnSet, Lanes, Rows, Triples};

const GROUPS: usize = BLOCK / 4;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct LookLanes {
    /// Where a derived look is read.
    moments: Lanes,
    /// With the spare group that [`Triples`] needs.
    sizes: [[F4; 3]; GROUPS + 1],
    colors: [[F4; 4]; GROUPS],
}

fn cells<T>(items: &mut [T]) -> &[Cell<T>] {
    Cell::from_mut(items).as_slice_of_cells()
}

impl LookLanes {
    /// Notes the moments of one store's rows, from `first_row` on, `ahead` steps past the latest.
    #[inline(always)]
    pub fn set_moments(&mut self, first_row: usize, rows: &Rows, look: &DerivedLook, ahead: F4) {
        let steps = rows.groups(look.read_at).iter().zip(rows.groups(look.previously_read_at));
        for (moment, (now, before)) in self.moments[first_row / 4..].iter_mut().zip(steps) {
            *moment = (now.get() + (now.get() - before.get()) * ahead).saturate(F4::ONE);
        }
    }

    /// Works out a derived look at the moments, without any play's tint or size scale.
    #[inline(never)]
    pub fn derive(&mut self, rows: &Rows, spec: &EmitterSpec, look: &DerivedLook, work: &mut ValueLanes) {
        let groups = rows.group_count();
        let xs = &self.moments[..groups];
        for generator in look.generators(&spec.behaviors) {
            match generator {
                OverLife::Size(size) => {
                    let out = cells(&mut self.sizes[..groups]);
                    size.scale(
                        xs,
                        rows,
                        &Scaling { base: rows.groups(START_SIZE), factor: 1.0, out, saved: None },
                        work,
                    );
                }
                OverLife::Color(color) => {
                    let (base, out) = (rows.groups(START_COLOR), cells(&mut self.colors[..groups]));
                    color.shade(xs, rows, &Shading { base, tint: F4::ONE, out, saved: None, seed: Seed(0), step: 0 });
                }
            }
        }
    }

    /// Continues the stored `columns` by `ahead` steps, into the rows from `first_row` on.
    #[inline(never)]
    pub fn smooth(&mut self, first_row: usize, rows: &Rows, columns: ColumnSet, ahead: F4) {
        if columns.has(SIZE) {
            let steps = rows.flat(SIZE.span()).iter().zip(rows.flat(PREVIOUS_SIZE.span()));
            for (out, (now, before)) in self.sizes[first_row / 4..].as_flattened_mut().iter_mut().zip(steps) {
                let [now, before] = [now.get(), before.get()];
                let size = now + (now - before) * ahead;
                // A size may be negative, but one that shrinks to nothing does not come out on the other side.
                *out = size & ((size * now).gt(F4::ZERO) | (size * before).gt(F4::ZERO));
            }
        }
        if columns.has(COLOR) {
            let rgb_is_free = F4::new([f32::MAX, f32::MAX, f32::MAX, 0.0]);
            let steps = rows.groups(COLOR).iter().zip(rows.groups(PREVIOUS_COLOR));
            for (out, (now, before)) in self.colors[first_row / 4..].iter_mut().zip(steps) {
                let [now, before] = [now.get(), before.get()];
                *out = per_row(|row| {
                    let ceiling = now[row].max(before[row]).max(rgb_is_free);
                    (now[row] + (now[row] - before[row]) * ahead).min(ceiling)
                });
            }
        }
    }

    /// The sizes and colours of so many groups.
    #[inline(always)]
    pub fn read(&mut self, first_row: usize, groups: usize) -> (Triples<'_>, &[Cell<[F4; 4]>]) {
        (Triples::new(&self.sizes[first_row / 4..], groups), cells(&mut self.colors[first_row / 4..][..groups]))
    }
}
