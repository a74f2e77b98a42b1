//! Back-to-front order in linear time: a two-pass radix sort on depths quantised to 22 bits.

use super::records::Format;
use crate::memory;
use crate::simd::{F4, per_row, transpose};

const BITS: u32 = 11;
const BUCKETS: usize = 1 << BITS;

#[derive(Clone, Copy, Default)]
struct Keyed {
    row: u32,
    key: u32,
}

#[derive(Default)]
pub struct Sorter {
    keys: Vec<F4>,
    /// The rows after the first pass.
    halfway: Vec<Keyed>,
    order: Vec<u32>,
}

fn fit<T: Clone + Default>(buffer: &mut Vec<T>, len: usize) -> bool {
    buffer.len() >= len
        || memory::reserve_total(buffer, len).then(|| buffer.resize(buffer.capacity(), T::default())).is_some()
}

fn low_digit(key: u32) -> usize {
    key as usize % BUCKETS
}

fn high_digit(key: u32) -> usize {
    (key >> BITS) as usize % BUCKETS
}

impl Sorter {
    /// Copies `records` into `out`, furthest first; equal depths keep their order. False if there is no memory.
    #[inline(never)]
    pub fn back_to_front(&mut self, records: &[F4], format: &Format, backward: F4, out: &mut [F4]) -> bool {
        let count = records.len() / format.stride;
        let groups = count.div_ceil(4);
        if !(fit(&mut self.keys, groups) && fit(&mut self.halfway, count) && fit(&mut self.order, count)) {
            return false;
        }
        write_keys(records, format, backward, &mut self.keys[..groups]);
        let keys = &bytemuck::cast_slice::<F4, u32>(&self.keys)[..count];
        let order = &mut self.order[..count];
        order_by(keys, &mut self.halfway[..count], order);
        match format.stride {
            3 => gather::<3>(records, order, out),
            4 => gather::<4>(records, order, out),
            5 => gather::<5>(records, order, out),
            6 => gather::<6>(records, order, out),
            stride => {
                for (out, &row) in out.chunks_exact_mut(stride).zip(&*order) {
                    out.copy_from_slice(&records[row as usize * stride..][..stride]);
                }
            }
        }
        true
    }
}

/// Each record's depth, spread over the whole range of keys.
fn write_keys(records: &[F4], format: &Format, backward: F4, keys: &mut [F4]) {
    let stride = format.stride;
    let vector = format.sorted_by();
    let last = records.len() / stride - 1;
    let [along_x, along_y, along_z, _] = backward.broadcast();
    let mut low = F4::splat(f32::MAX);
    let mut high = F4::splat(f32::MIN);
    for (group, key) in keys.iter_mut().enumerate() {
        let [x, y, z, _] = transpose(per_row(|row| records[(group * 4 + row).min(last) * stride + vector]));
        *key = x * along_x + y * along_y + z * along_z;
        low = low.min(*key);
        high = high.max(*key);
    }
    let low = low.to_array().into_iter().fold(f32::MAX, f32::min);
    let high = high.to_array().into_iter().fold(f32::MIN, f32::max);
    let top = (BUCKETS * BUCKETS - 1) as f32;
    for key in keys {
        *key = F4::from_bits(((*key - low) * (top / (high - low))).saturate(F4::splat(top)).whole_bits());
    }
}

/// Fills `order` with the rows by ascending key.
fn order_by(keys: &[u32], halfway: &mut [Keyed], order: &mut [u32]) {
    let mut starts = [[0u32; BUCKETS]; 2];
    let [low_starts, high_starts] = &mut starts;
    for &key in keys {
        low_starts[low_digit(key)] += 1;
        high_starts[high_digit(key)] += 1;
    }
    for counts in [&mut *low_starts, &mut *high_starts] {
        counts.iter_mut().fold(0, |before, count| before + std::mem::replace(count, before));
    }
    for (row, &key) in keys.iter().enumerate() {
        let next = &mut low_starts[low_digit(key)];
        halfway[*next as usize] = Keyed { row: row as u32, key };
        *next += 1;
    }
    for &Keyed { row, key } in &*halfway {
        let next = &mut high_starts[high_digit(key)];
        order[*next as usize] = row;
        *next += 1;
    }
}

fn gather<const STRIDE: usize>(records: &[F4], order: &[u32], out: &mut [F4]) {
    let records = records.as_chunks::<STRIDE>().0;
    for (out, &row) in out.as_chunks_mut::<STRIDE>().0.iter_mut().zip(order) {
        *out = records[row as usize];
    }
}
