//! Back-to-front order in linear time: a two-pass radix sort on depths quantised to 22 bits.

use crate::simd::{F4, transpose};

const BITS: u32 = 11;
const BUCKETS: usize = 1 << BITS;

#[derive(Default)]
pub struct Sorter {
    keys: Vec<F4>,
    /// Row numbers after the first pass, and then the high digits beside them.
    halfway: Vec<[u32; 2]>,
    order: Vec<u32>,
}

fn fit<T: Clone + Default>(buffer: &mut Vec<T>, len: usize) -> bool {
    buffer.len() >= len
        || buffer.try_reserve(len - buffer.len()).map(|()| buffer.resize(buffer.capacity(), T::default())).is_ok()
}

impl Sorter {
    /// Copies `records` into `out`, furthest first; equal depths keep their order. `place` is the `vec4` of a record
    /// that holds its position. False if there is no memory.
    #[inline(never)]
    pub fn back_to_front(
        &mut self,
        records: &[F4],
        stride: usize,
        place: usize,
        depth_row: F4,
        out: &mut [F4],
    ) -> bool {
        let count = records.len() / stride;
        if !(fit(&mut self.keys, count.div_ceil(4)) && fit(&mut self.halfway, count) && fit(&mut self.order, count)) {
            return false;
        }
        let keys = &mut self.keys[..count.div_ceil(4)];
        let [along_x, along_y, along_z, _] = depth_row.broadcast();
        let (mut low, mut high) = (F4::splat(f32::MAX), F4::splat(f32::MIN));
        for (group, key) in keys.iter_mut().enumerate() {
            let [x, y, z, _] =
                transpose([0, 1, 2, 3].map(|row| records[(group * 4 + row).min(count - 1) * stride + place]));
            *key = x * along_x + y * along_y + z * along_z;
            (low, high) = (low.min(*key), high.max(*key));
        }
        let (low, high) =
            (low.to_array().into_iter().fold(f32::MAX, f32::min), high.to_array().into_iter().fold(f32::MIN, f32::max));
        let top = (BUCKETS * BUCKETS - 1) as f32;
        for key in keys.iter_mut() {
            *key = F4::from_bits(((*key - low) * (top / (high - low))).saturate(F4::splat(top)).whole_bits());
        }

        let keys = &bytemuck::cast_slice::<F4, u32>(keys)[..count];
        let digits = |key: u32| [key as usize % BUCKETS, (key >> BITS) as usize % BUCKETS];
        let mut starts = [[0u32; BUCKETS]; 2];
        for &key in keys {
            starts[0][digits(key)[0]] += 1;
            starts[1][digits(key)[1]] += 1;
        }
        for counts in &mut starts {
            counts.iter_mut().fold(0, |before, count| before + std::mem::replace(count, before));
        }
        for (row, &key) in keys.iter().enumerate() {
            let next = &mut starts[0][digits(key)[0]];
            self.halfway[*next as usize] = [row as u32, key];
            *next += 1;
        }
        for &[row, key] in &self.halfway[..count] {
            let next = &mut starts[1][digits(key)[1]];
            self.order[*next as usize] = row;
            *next += 1;
        }
        let order = &self.order[..count];
        match stride {
            3 => gather::<3>(records, order, out),
            4 => gather::<4>(records, order, out),
            5 => gather::<5>(records, order, out),
            _ => gather::<6>(records, order, out),
        }
        true
    }
}

fn gather<const STRIDE: usize>(records: &[F4], order: &[u32], out: &mut [F4]) {
    let records = records.as_chunks::<STRIDE>().0;
    for (out, &row) in out.as_chunks_mut::<STRIDE>().0.iter_mut().zip(order) {
        *out = records[row as usize];
    }
}
