//! The parts of a step that every particle takes: keeping previous values, moving and ageing.

use std::cell::Cell;

use crate::effect::{DerivedLook, EmitterSpec, RenderMode};
use crate::simd::{F4, ScalarGroup, add_to_ages, ages_and_lives, progress_of, speed_modifiers};
use crate::store::columns::*;
use crate::store::{BLOCK, Column, ColumnSet, Lanes, Layout, Rows, Span};

type Group<'a> = &'a Cell<[F4; 3]>;

/// The columns that frames smooth, each with the one that keeps its previous value.
const TWINS: [[Span; 2]; 4] = [
    [POSITION.span(), PREVIOUS_POSITION.span()],
    [SIZE.span(), PREVIOUS_SIZE.span()],
    [COLOR.span(), PREVIOUS_COLOR.span()],
    [ROTATION.span(), PREVIOUS_ROTATION.span()],
];
pub const LOOK: ColumnSet = ColumnSet::of(SIZE).with(COLOR);
pub const SMOOTHED: ColumnSet = LOOK.with(POSITION).with(ROTATION);

/// The smoothed columns that may differ from their previous twin, given those that are written.
#[inline(always)]
pub fn changing(written: ColumnSet) -> ColumnSet {
    TWINS.iter().fold(ColumnSet::of(POSITION), |changing, twins| {
        let [column, previous] = twins.map(ColumnSet::of_span);
        if written.meets(column.union(previous)) { changing.union(column) } else { changing }
    })
}

/// Copies these smoothed columns to their previous twins.
#[inline(never)]
pub fn save(rows: &Rows, columns: ColumnSet) {
    if columns.has(POSITION) {
        rows.copy(POSITION, PREVIOUS_POSITION);
    }
    if columns.has(SIZE) {
        rows.copy(SIZE, PREVIOUS_SIZE);
    }
    if columns.has(COLOR) {
        rows.copy(COLOR, PREVIOUS_COLOR);
    }
    if columns.has(ROTATION) {
        rows.copy(ROTATION, PREVIOUS_ROTATION);
    }
}

/// Saves the previous values that only some stores keep: velocities and quaternions.
#[inline(always)]
pub fn save_extras(rows: &Rows, spec: &EmitterSpec, layout: &Layout) {
    if let Some(previous) = layout.previous_velocity {
        rows.copy(VELOCITY, previous);
    }
    if let RenderMode::Mesh { quaternion, previous, .. } = spec.mode {
        rows.copy(quaternion, previous);
    }
}

/// `age / life` per row. Next to an edge it is moved to the side that `f64` puts it on.
#[inline(always)]
pub fn read_progress<'a>(rows: &Rows, edges: &[f64], out: &'a mut Lanes) -> &'a [F4] {
    let scalars = rows.scalar_groups();
    let out = &mut out[..rows.group_count()];
    for (out, scalars) in out.iter_mut().zip(scalars) {
        *out = progress_of(scalars);
    }
    if !edges.is_empty() {
        settle_edges(scalars, edges, out);
    }
    out
}

/// `age / life` per row, some seconds from now.
#[inline(never)]
pub fn read_progress_after<'a>(rows: &Rows, seconds: f32, out: &'a mut Lanes) -> &'a [F4] {
    for (out, scalars) in out.iter_mut().zip(rows.scalar_groups()) {
        let (ages, lives) = ages_and_lives(scalars);
        *out = ((ages + seconds) / lives).saturate(F4::ONE);
    }
    &out[..rows.group_count()]
}

/// Keeps what a derived look follows from.
#[inline(always)]
pub fn note_progress(rows: &Rows, look: &DerivedLook, progress: &[F4]) {
    for ((now, before), &progress) in
        rows.groups(look.read_at).iter().zip(rows.groups(look.previously_read_at)).zip(progress)
    {
        before.set(now.replace(progress));
    }
}

pub fn lanes_of<'a>(rows: &Rows, column: Column<f32>, out: &'a mut Lanes) -> &'a [F4] {
    out.iter_mut().zip(rows.groups(column)).for_each(|(out, cell)| *out = cell.get());
    &out[..rows.group_count()]
}

#[inline(never)]
fn settle_edges(scalars: &[ScalarGroup], edges: &[f64], out: &mut [F4]) {
    for &edge in edges {
        let rounded = edge as f32;
        for (out, scalars) in out.iter_mut().zip(scalars) {
            let near = (*out - rounded).abs().le(F4::splat(rounded * 4e-7));
            if near.bits() != 0 {
                let sides = scalars.each_ref().map(|row| match row.exact_progress() {
                    exact if exact < edge => rounded.next_down(),
                    exact if exact > edge => rounded.next_up(),
                    _ => rounded,
                });
                *out = near.select(F4::new(sides), *out);
            }
        }
    }
}

/// `p += v · modifier · dt`, saving `p` first if `saves`. Returns false if some position may no longer be finite.
#[inline(always)]
pub fn travel(rows: &Rows, dt: f32, with_modifier: bool, saves: bool) -> bool {
    let mut poison = F4::ZERO;
    let mut advance = |((position, saved), velocity): ((Group, Group), Group), [i, j, k]: [F4; 3]| {
        let [a, b, c] = position.get();
        let [x, y, z] = velocity.get();
        let moved = [a + x * i, b + y * j, c + z * k];
        poison += moved[0] + moved[1] + moved[2];
        saved.set([a, b, c]);
        position.set(moved);
    };
    let saved = rows.groups(if saves { PREVIOUS_POSITION } else { POSITION });
    let groups = rows.groups(POSITION).iter().zip(saved).zip(rows.groups(VELOCITY));
    if with_modifier {
        groups
            .zip(rows.scalar_groups())
            .for_each(|(group, scalars)| advance(group, (speed_modifiers(scalars) * dt).spread()));
    } else {
        groups.for_each(|group| advance(group, [F4::splat(dt); 3]));
    }
    poison.abs().le(F4::splat(f32::MAX)).bits() == 15
}

/// Ends the life of each particle that has left the numbers an `f32` can hold.
#[cold]
pub fn retire_runaways(rows: &Rows) {
    let finite = |vector: [f32; 3]| vector.iter().all(|part| part.is_finite());
    for (row, (position, velocity)) in rows.cells(POSITION).iter().zip(rows.cells(VELOCITY)).enumerate() {
        if !(finite(position.get()) && finite(velocity.get())) {
            let previous = &rows.cells(PREVIOUS_POSITION)[row];
            if !finite(previous.get()) {
                previous.set([0.0; 3]);
            }
            position.set(previous.get());
            velocity.set([0.0; 3]);
            rows.cells(SCALARS)[row].update(|[age, life, _]| [age, life.min(age), 1.0]);
        }
    }
}

/// One bit for each row of a block.
#[derive(Clone, Copy)]
pub struct RowSet([u64; BLOCK / 64]);

impl RowSet {
    pub const EMPTY: RowSet = RowSet([0; BLOCK / 64]);

    /// Appends those of the `len` rows from `first` on, numbering that one `number`.
    #[inline(always)]
    pub fn list(&self, first: usize, len: usize, number: usize, out: &mut Vec<u32>) {
        let end = first + len;
        let mut row = first;
        while row < end {
            let span = (64 - row % 64).min(end - row);
            let mut bits = self.0[row / 64 % self.0.len()] >> (row % 64) & u64::MAX >> (64 - span);
            while bits != 0 {
                out.push((number + row - first) as u32 + bits.trailing_zeros());
                bits &= bits - 1;
            }
            row += span;
        }
    }
}

/// `age += dt` in a block. Returns the rows whose life is over, and any past the last.
#[inline(always)]
pub fn age(rows: &Rows, dt: f64) -> RowSet {
    let mut over = RowSet::EMPTY;
    for (word, groups) in over.0.iter_mut().zip(rows.scalar_groups().chunks(16)) {
        *word = !groups.iter().rev().fold(0u64, |alive, scalars| alive << 4 | u64::from(add_to_ages(scalars, dt)));
    }
    over
}
