//! Back-to-front order in linear time: a two-pass radix sort on depths quantised to 22 bits.

use glam::Vec3;

use super::records::Format;
use crate::memory;
use crate::simd::{F4, per_row, transpose};

const BITS: u32 = 11;
const BUCKETS: usize = 1 << BITS;
pub const LAST_KEY: u32 = (BUCKETS * BUCKETS - 1) as u32;
/// Up to so many rows take less time to insert one by one than the buckets do to clear.
const FEW: usize = 64;

/// Records that keep their order, and are sorted as if they all lay at one point.
pub struct Stack {
    pub first: usize,
    pub count: usize,
    pub origin: Vec3,
}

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

pub fn fit<T: Clone + Default>(buffer: &mut Vec<T>, len: usize) -> bool {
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
    pub fn back_to_front(
        &mut self,
        records: &[F4],
        format: &Format,
        backward: F4,
        stacks: &[Stack],
        out: &mut [F4],
    ) -> bool {
        let count = records.len() / format.stride;
        let groups = count.div_ceil(4);
        if !self.make_room(count) {
            return false;
        }
        write_keys(records, format, backward, stacks, &mut self.keys[..groups]);
        let keys = &bytemuck::cast_slice::<F4, u32>(&self.keys)[..count];
        let order = &mut self.order[..count];
        order_by(keys, &mut self.halfway[..count], order);
        gather(records, format.stride, order, out);
        true
    }

    /// Puts `rows` in the order of their keys, which go up to [`LAST_KEY`]. Equal ones keep their order.
    #[inline(never)]
    pub fn reorder(&mut self, rows: &mut [u32], key_of: &dyn Fn(usize) -> u32) -> bool {
        let count = rows.len();
        if !self.make_room(count) {
            return false;
        }
        let keys = &mut bytemuck::cast_slice_mut::<F4, u32>(&mut self.keys)[..count];
        for next in 0..count {
            let (row, key) = (rows[next], key_of(rows[next] as usize));
            let mut place = next;
            while count <= FEW && place > 0 && keys[place - 1] > key {
                (rows[place], keys[place]) = (rows[place - 1], keys[place - 1]);
                place -= 1;
            }
            (rows[place], keys[place]) = (row, key);
        }
        if count > FEW {
            let order = &mut self.order[..count];
            order_by(keys, &mut self.halfway[..count], order);
            order.iter_mut().for_each(|place| *place = rows[*place as usize]);
            rows.copy_from_slice(order);
        }
        true
    }

    #[inline(never)]
    fn make_room(&mut self, count: usize) -> bool {
        fit(&mut self.keys, count.div_ceil(4)) && fit(&mut self.halfway, count) && fit(&mut self.order, count)
    }
}

/// Each record's depth, spread over the whole range of keys.
fn write_keys(records: &[F4], format: &Format, backward: F4, stacks: &[Stack], keys: &mut [F4]) {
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
    for &Stack { first, count, origin } in stacks {
        let depth = along_x * origin.x + along_y * origin.y + along_z * origin.z;
        bytemuck::cast_slice_mut(keys)[first..first + count].fill(depth.to_array()[0]);
        low = low.min(depth);
        high = high.max(depth);
    }
    let low = low.to_array().into_iter().fold(f32::MAX, f32::min);
    let high = high.to_array().into_iter().fold(f32::MIN, f32::max);
    let top = LAST_KEY as f32;
    for key in keys {
        *key = F4::from_bits(((*key - low) * (top / (high - low))).saturate(F4::splat(top)).whole_bits());
    }
}

/// Fills `order` with the rows by ascending key.
#[inline(never)]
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

/// Copies the records into `out`, in that order.
#[inline(never)]
pub fn gather(records: &[F4], stride: usize, order: &[u32], out: &mut [F4]) {
    match stride {
        3 => gather_fixed::<3>(records, order, out),
        4 => gather_fixed::<4>(records, order, out),
        6 => gather_fixed::<6>(records, order, out),
        _ => {
            for (out, &row) in out.chunks_exact_mut(stride).zip(order) {
                out.iter_mut().zip(&records[row as usize * stride..]).for_each(|(out, vector)| *out = *vector);
            }
        }
    }
}

fn gather_fixed<const STRIDE: usize>(records: &[F4], order: &[u32], out: &mut [F4]) {
    let records = records.as_chunks::<STRIDE>().0;
    for (out, &row) in out.as_chunks_mut::<STRIDE>().0.iter_mut().zip(order) {
        *out = records[row as usize];
    }
}
