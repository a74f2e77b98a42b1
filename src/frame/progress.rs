//! The end of the records of a batch that asks for it: how far each particle has come, and its emitter's own values.

use super::records::{Format, Part, Progress};
use super::ribbons;
use super::sprites::Subject;
use crate::limits;
use crate::random::SampleKey;
use crate::simd::{F4, ages_and_lives, progress_of, transpose};
use crate::store::columns::ID;
use crate::store::{BLOCK, Column, Lanes, Rows};

const RANDOM: SampleKey = SampleKey::named("particleRandom");
/// The custom values, and the amount of a dissolve.
pub const MOST_VALUES: usize = limits::CUSTOM_VALUES + 1;
const MOST_END_VECTORS: usize = Progress::VECTORS + MOST_VALUES.div_ceil(4);

/// The ages and lives of four rows, `ahead` seconds past their latest step.
#[inline(always)]
pub fn smoothed_ages(rows: &Rows, group: usize, ahead: f32) -> (F4, F4) {
    let (ages, lives) = ages_and_lives(&rows.scalar_groups()[group]);
    ((ages + F4::splat(ahead)).max(F4::ZERO), lives)
}

/// Writes the ends of one block's records, which lie `stride` vectors apart. `out` begins with the first row's end.
#[inline(never)]
pub fn write(subject: &mut Subject, first_row: usize, format: &Format, step: f64, stride: usize, out: &mut [F4]) {
    let seed = subject.emitter.seed();
    let rows = subject.emitter.store.rows().part(first_row, BLOCK);
    let time = F4::splat((subject.steps * step) as f32);
    let [mut moments, mut lanes]: [Lanes; 2] = bytemuck::Zeroable::zeroed();
    for (group, moment) in moments[..rows.group_count()].iter_mut().enumerate() {
        let (ages, lives) = smoothed_ages(&rows, group, subject.fraction * step as f32);
        *moment = (ages / lives).saturate(F4::ONE);
        let random = seed.of_particles(rows.groups(ID)[group].get().to_bits()).sample(RANDOM);
        let progress = progress_of(&rows.scalar_groups()[group]);
        for (row, vector) in transpose([progress, random, ages, time]).into_iter().enumerate() {
            let end = &mut out[(group * 4 + row) * stride..][..format.end_vectors];
            // The emitter may have fewer values than the batch has lanes for.
            end.fill(F4::ZERO);
            end[0] = vector;
        }
    }
    let numbers: &mut [f32] = bytemuck::cast_slice_mut(&mut out[Progress::VECTORS..]);
    let room = (format.end_vectors - Progress::VECTORS) * 4;
    for (place, value) in subject.spec.shader_values.iter().enumerate().take(room) {
        let values = value.fill(&moments[..rows.group_count()], &rows, &mut lanes);
        for (row, &number) in bytemuck::cast_slice::<F4, f32>(values).iter().enumerate() {
            numbers[row * stride * 4 + place] = number;
        }
    }
}

/// Writes the segments of trails at the back of their room, and moves each to its place with its particle's end.
#[inline(never)]
pub fn write_trails(subject: &mut Subject, rings: Column<u32>, format: &Format, step: f64, out: &mut [F4]) {
    let &Format { stride, end_vectors, .. } = format;
    let width = stride - end_vectors;
    let mut from = ribbons::count(subject.emitter, rings) * end_vectors;
    let mut to = 0;
    ribbons::write(subject.emitter, subject.spec, rings, subject.fraction, &mut out[from..]);
    let mut ends = [F4::ZERO; BLOCK * MOST_END_VECTORS];
    for row in 0..subject.emitter.store.count() {
        if row % BLOCK == 0 {
            write(subject, row, format, step, end_vectors, &mut ends);
        }
        let end = &ends[row % BLOCK * end_vectors..][..end_vectors];
        let ring = subject.emitter.store.rows().cells(rings)[row].get();
        for _ in 1..subject.emitter.trails.count_and_length(ring).0 {
            out.copy_within(from..from + width, to);
            out[to + width..to + stride].copy_from_slice(end);
            from += width;
            to += stride;
        }
    }
}
