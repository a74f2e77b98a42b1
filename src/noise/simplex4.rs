//! 4D simplex noise in fixed point. With two axes in each lane, a dot product takes three instructions.

use std::hint::black_box;
use std::ops::Add;

use bytemuck::{Pod, Zeroable, cast};
use wide::i32x4;

use super::{REACH, fourth_power};
use crate::simd::{F4, Pairs, U4, V3};

const SKEW: f32 = 0.309_017;
const UNSKEW: f32 = 0.138_196_6;
/// The length of 1 in an offset from a corner. No offset within a simplex reaches ±1, so all fit 16 bits.
const UNIT: f32 = 32_768.0;
/// `UNIT` in 16 bits, where subtracting it wraps to the right offset.
const STEP: Pairs = Pairs::splat(i16::MIN);
/// What a step along X and Y, and along Z and W, adds to the name of a corner. Names repeat after about 230 cells.
const STRIDES: [Pairs; 2] = [Pairs::new(0x2f6b, 0x6d35), Pairs::new(0x5dd7, 0x1fad)];

/// Four points in the skewed grid. Skewing is linear, so the sum of two places is the place of the sum of their points.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Place {
    /// The name of the cell's first corner.
    cell: Pairs,
    /// How far into the cell, in unsigned 65,536ths.
    xy: Pairs,
    zw: Pairs,
}

impl Place {
    #[inline(always)]
    pub fn of(point: V3, time: F4) -> Place {
        let V3 { x, y, z } = point.clamp(REACH);
        let w = time.clamp(REACH);
        let lean = (x + y + z + w) * SKEW;
        let (x, y, z, w) = (fixed(x + lean), fixed(y + lean), fixed(z + lean), fixed(w + lean));
        Place {
            cell: Pairs::of(x >> 16, y >> 16) * STRIDES[0] + Pairs::of(z >> 16, w >> 16) * STRIDES[1],
            xy: Pairs::of(x, y),
            zw: Pairs::of(z, w),
        }
    }

    /// One of the four points, in every lane.
    pub fn lane(self, index: usize) -> Place {
        let pick = |pairs: Pairs| cast(U4::splat(cast::<_, [u32; 4]>(pairs)[index]));
        Place { cell: pick(self.cell), xy: pick(self.xy), zw: pick(self.zw) }
    }
}

/// In 65,536ths, wrapping.
#[inline(always)]
fn fixed(value: F4) -> U4 {
    let whole = value.floor();
    (whole.whole_bits() << 16) + ((value - whole) * 65_536.0).whole_bits() - F4::ZERO.whole_bits()
}

impl Add for Place {
    type Output = Place;
    #[inline(always)]
    fn add(self, other: Place) -> Place {
        let carried = (self.xy.carries(other.xy) & STRIDES[0]) + (self.zw.carries(other.zw) & STRIDES[1]);
        Place { cell: self.cell + other.cell + carried, xy: self.xy + other.xy, zw: self.zw + other.zw }
    }
}

/// A corner after the first, by the number of steps that lead to it.
struct Corner {
    /// An axis has stepped if its rank is below this.
    rank: Pairs,
    /// What unskewing adds to each offset.
    back: Pairs,
}

impl Corner {
    const MIDDLE: [Corner; 3] = [Corner::after(1), Corner::after(2), Corner::after(3)];
    const LAST: Corner = Corner::after(4);

    const fn after(steps: i16) -> Corner {
        Corner { rank: Pairs::splat(steps - 3), back: Pairs::splat((steps as f32 * UNSKEW * UNIT + 0.5) as i16) }
    }
}

/// Per axis, how many other axes it steps before, negated. Of two equal axes, the later steps first.
#[inline(always)]
fn ranks(xy: Pairs, zw: Pairs) -> (Pairs, Pairs) {
    const TIE: Pairs = Pairs::new(0, 1);
    let (yx, wz) = (xy.swapped(), zw.swapped());
    let across = xy.gt(zw);
    (xy.gt(yx - TIE) + across + xy.gt(wz), zw.gt(wz - TIE) - across - yx.gt(zw) - Pairs::splat(2))
}

/// Turns a sum of shares into noise of about ±1. Classic gradients have three unit parts and these have four, so √¾
/// keeps the strength.
const SHARE_SCALE: f32 = {
    let falloff_unit = (UNIT * UNIT / 4.0) as f64;
    (27.0 * 0.866_025_4 / (falloff_unit * falloff_unit * falloff_unit * falloff_unit * UNIT as f64)) as f32
};

/// What one corner adds at an offset from it. Four bits of its hash are the signs of its gradient.
#[inline(always)]
fn share(name: Pairs, xy: Pairs, zw: Pairs) -> F4 {
    const RADIUS_SQUARED: i32x4 = i32x4::splat((0.6 * UNIT * UNIT) as i32);
    let name: U4 = cast(name);
    let hash: Pairs = cast((name ^ (name >> 15)) * name);
    let slope = xy.dot(hash.signs()) + zw.dot((hash + hash).signs());
    let falloff = (RADIUS_SQUARED - xy.dot(xy) - zw.dot(zw)).max(i32x4::splat(0));
    // Quartered, so that the product fits an `f32`.
    fourth_power(F4::from_whole(falloff >> 2)) * F4::from_whole(slope)
}

#[inline(always)]
fn simplex(place: Place, seed: Pairs) -> F4 {
    const UNSKEW_FIXED: Pairs = Pairs::splat((UNSKEW * 65_536.0 + 0.5) as i16);
    /// A quarter, where a half is usual: halving has rounded down, and the constant above up.
    const ROUNDING: i32x4 = i32x4::splat(1 << 14);
    let first = place.cell + seed;
    let (xy, zw) = (place.xy.halved(), place.zw.halved());
    let lean = cast::<_, Pairs>(xy.dot(UNSKEW_FIXED) + zw.dot(UNSKEW_FIXED) + ROUNDING).highs();
    let (xy, zw) = (xy - lean, zw - lean);
    let (ranks_xy, ranks_zw) = ranks(xy, zw);

    let to_last = Corner::LAST.back - STEP;
    let mut sum = share(first, xy, zw) + share(first + (STRIDES[0] + STRIDES[1]), xy + to_last, zw + to_last);
    // Opaque, so that the loop is not unrolled in the download.
    for Corner { rank, back } in black_box(Corner::MIDDLE.as_slice()) {
        let (stepped_xy, stepped_zw) = (rank.gt(ranks_xy), rank.gt(ranks_zw));
        let name = first + (stepped_xy & STRIDES[0]) + (stepped_zw & STRIDES[1]);
        sum += share(name, xy + *back - (stepped_xy & STEP), zw + *back - (stepped_zw & STEP));
    }
    sum * SHARE_SCALE
}

/// `Σ noise(L · (place + shift)) / L` for `L = 1, 2, 4…`, where the noise is about ±1.
#[inline(never)]
pub fn fill_octaves(places: &[Place], shift: Place, octaves: u32, seed: u32, sums: &mut [F4]) {
    let seed = cast(U4::splat(seed));
    for (place, sum) in places.iter().zip(sums) {
        let mut place = *place + shift;
        let mut weight = F4::ONE;
        let mut total = F4::ZERO;
        for _ in 0..octaves {
            total += simplex(place, seed) * weight;
            place = place + place;
            weight = weight * 0.5;
        }
        *sum = total;
    }
}

#[cfg(test)]
mod tests {
    use super::super::tests::lanes;
    use super::*;

    /// Simplex noise as it is usually stated, one point at a time: sort the axes, and walk the corners.
    fn plain_simplex(point: [f32; 4], seed: u32) -> f32 {
        let skew = (5f32.sqrt() - 1.0) / 4.0;
        let unskew = (5.0 - 5f32.sqrt()) / 20.0;
        let [[x_stride, y_stride, ..], [z_stride, w_stride, ..]] = STRIDES.map(cast::<_, [i16; 8]>);
        let lean = point.iter().sum::<f32>() * skew;
        let mut corner = point.map(|part| (part + lean).floor());
        let offsets = |corner: [f32; 4]| -> [f32; 4] {
            std::array::from_fn(|axis| point[axis] - corner[axis] + corner.iter().sum::<f32>() * unskew)
        };
        let near = offsets(corner);
        let mut axes = [0, 1, 2, 3];
        axes.sort_by(|&a, &b| near[b].total_cmp(&near[a]));
        let mut sum = 0.0;
        for steps in 0..5 {
            let along = |axis: usize, stride: i16| corner[axis] as i32 * i32::from(stride);
            let low = (along(0, x_stride) + along(2, z_stride) + i32::from(seed as u16)) as u16;
            let high = (along(1, y_stride) + along(3, w_stride) + (seed >> 16) as i32) as u16;
            let name = u32::from(high) << 16 | u32::from(low);
            let hash = (name ^ name >> 15).wrapping_mul(name);
            let offset = offsets(corner);
            let signed = |(part, bit): (f32, u32)| if hash >> bit & 1 == 1 { -part } else { part };
            let slope: f32 = offset.into_iter().zip([15, 31, 14, 30]).map(signed).sum();
            sum += (0.6 - offset.iter().map(|part| part * part).sum::<f32>()).max(0.0).powi(4) * slope;
            axes.get(steps).inspect(|&&axis| corner[axis] += 1.0);
        }
        sum * 27.0 * 0.75f32.sqrt()
    }

    fn check(point: [F4; 4], tolerance: f32) {
        let [x, y, z, time] = point;
        let mut sums = [F4::ZERO];
        let now = Place::of(V3::ZERO, time);
        fill_octaves(&[Place::of(V3::new(x, y, z), F4::ZERO)], now, 1, 7, &mut sums);
        for (lane, value) in sums[0].to_array().into_iter().enumerate() {
            let expected = plain_simplex(point.map(|part| part.to_array()[lane]), 7);
            assert!((value - expected).abs() < tolerance, "{value} is not {expected}");
        }
    }

    #[cfg_attr(target_arch = "wasm32", wasm_bindgen_test::wasm_bindgen_test)]
    #[cfg_attr(not(target_arch = "wasm32"), test)]
    fn lanes_of_simplex_noise_equal_the_plain_statement() {
        for round in 0..500 {
            check([0, 1, 2, 3].map(|axis| lanes(round, axis) * 8.0 - 4.0), 1e-3);
        }
    }

    /// On the border of two simplices, either may be taken. They differ by what a sixth corner would add: under 0.01.
    #[cfg_attr(target_arch = "wasm32", wasm_bindgen_test::wasm_bindgen_test)]
    #[cfg_attr(not(target_arch = "wasm32"), test)]
    fn equal_coordinates_still_pick_a_simplex() {
        for choice in 0..1024 {
            check([0, 2, 4, 6].map(|shift| lanes(choice >> 8, choice >> shift & 3) * 8.0 - 4.0), 0.01);
        }
    }
}
