//! Simplex noise, four points at a time. Gradients come from a hash of the corner, since lanes cannot index a table.

use bytemuck::cast;
use wide::i32x4;

use crate::simd::{F4, U4, V3, scramble};

const PRIMES: [u32; 4] = [0x8da6_b343, 0xd816_3841, 0xcb1a_b31f, 0x1656_67b1];
/// Beyond this an `f32` cannot tell the cells apart.
pub const REACH: f32 = 1e6;

#[inline(always)]
fn flip_by(value: F4, sign_bits: U4) -> F4 {
    value ^ (F4::from_bits(sign_bits) & -0.0)
}

#[inline(always)]
fn fourth_power(value: F4) -> F4 {
    let squared = value * value;
    squared * squared
}

/// Four independent curves through 2D simplex noise along `(0, y)`, each about ±1 and 0 at `y = 0`.
#[inline(always)]
pub fn four_curves(y: F4, seeds: U4) -> [F4; 4] {
    const SKEW: f32 = 0.366_025_4;
    const UNSKEW: f32 = 0.211_324_87;
    let y = y.clamp(REACH);
    let column = (y * SKEW).floor();
    let row = (y + y * SKEW).floor();
    let back = (column + row) * UNSKEW;
    let near_x = back - column;
    let near_y = y + back - row;
    let across = F4::ONE & near_x.gt(near_y);
    let mut curves = [F4::ZERO; 4];
    for (step_x, step_y, steps) in [(F4::ZERO, F4::ZERO, 0.0), (across, F4::ONE - across, 1.0), (F4::ONE, F4::ONE, 2.0)]
    {
        let x = near_x - step_x + steps * UNSKEW;
        let y = near_y - step_y + steps * UNSKEW;
        let weight = fourth_power((F4::splat(0.5) - x * x - y * y).max(F4::ZERO)) * 70.0;
        let cell =
            (column + step_x).whole_bits() * U4::splat(PRIMES[0]) + (row + step_y).whole_bits() * U4::splat(PRIMES[1]);
        let mut hash = scramble(cell + seeds);
        for curve in &mut curves {
            // One byte picks among the twelve classic gradients: a third diagonal, a third along each axis.
            let third = F4::unit_from(hash << 2);
            let along_x = flip_by(x, hash) & third.lt(F4::splat(2.0 / 3.0));
            let along_y = flip_by(y, hash << 1) & third.ge(F4::splat(1.0 / 3.0));
            *curve += (along_x + along_y) * weight;
            hash <<= 8;
        }
    }
    curves
}

/// The simplex that holds a point: its first corner, and the order in which the other corners step along the axes.
#[derive(Clone, Copy)]
struct Simplex<const N: usize> {
    /// From the first corner to the point.
    near: [F4; N],
    /// Per axis, how many other axes it steps before, negated.
    ranks: [i32x4; N],
    hash: U4,
}

impl<const N: usize> Simplex<N> {
    #[inline(always)]
    fn around(point: [F4; N], [skew, unskew]: [f32; 2], seed: u32) -> Self {
        let sum = |lanes: [F4; N]| lanes.into_iter().skip(1).fold(lanes[0], |sum, lane| sum + lane);
        let lean = sum(point) * skew;
        let cell = point.map(|part| (part + lean).floor());
        let back = sum(cell) * unskew;
        let near: [F4; N] = std::array::from_fn(|axis| point[axis] - cell[axis] + back);
        let mut ranks: [i32x4; N] = std::array::from_fn(|axis| i32x4::splat(-(axis as i32)));
        for first in 0..N {
            for second in first + 1..N {
                let wins: i32x4 = cast(near[first].gt(near[second]));
                ranks[first] += wins;
                ranks[second] -= wins;
            }
        }
        let hash = (0..N).fold(U4::splat(seed), |hash, axis| hash + cell[axis].whole_bits() * U4::splat(PRIMES[axis]));
        Simplex { near, ranks, hash }
    }

    /// The offsets from the corner that lies `steps` steps from the first, and that corner's hash.
    #[inline(always)]
    fn corner(&self, steps: usize, unskew: f32) -> ([F4; N], U4) {
        let mut offsets = self.near;
        let mut hash = self.hash;
        for axis in 0..N {
            let stepped: F4 = cast(self.ranks[axis].simd_lt(i32x4::splat(steps as i32 + 1 - N as i32)));
            offsets[axis] = offsets[axis] + steps as f32 * unskew - (F4::ONE & stepped);
            hash += stepped.to_bits() & U4::splat(PRIMES[axis]);
        }
        (offsets, (hash ^ (hash >> 15)) * hash)
    }
}

/// Adds `gain` times 4D simplex noise, which is about ±1, at `level` times each point and at one time.
///
/// It goes corner by corner over a few groups. All five corners in one loop would need far more than 16 registers.
#[inline(never)]
pub fn add_simplex([xs, ys, zs]: [&[F4]; 3], level: f32, time: f32, seed: u32, gain: f32, sums: &mut [F4]) {
    const CHUNK: usize = 16;
    const UNSKEW: f32 = 0.138_196_6;
    // The classic gradients have three unit parts and these have four, so √¾ keeps the strength.
    let time = F4::splat(time).clamp(REACH);
    let gain = gain * 27.0 * 0.866_025_4;
    let mut simplices = [Simplex { near: [F4::ZERO; 4], ranks: [i32x4::splat(0); 4], hash: U4::splat(0) }; CHUNK];
    for (chunk, sums) in sums.chunks_mut(CHUNK).enumerate() {
        let simplices = &mut simplices[..sums.len()];
        let [xs, ys, zs] = [xs, ys, zs].map(|axis| &axis[chunk * CHUNK..][..sums.len()]);
        for (group, simplex) in simplices.iter_mut().enumerate() {
            *simplex = Simplex::around(
                [xs[group] * level, ys[group] * level, zs[group] * level, time],
                [0.309_017, UNSKEW],
                seed,
            );
        }
        // Opaque, so that the loop is not unrolled into five copies in the download.
        for steps in 0..std::hint::black_box(5) {
            for (simplex, sum) in simplices.iter().zip(&mut *sums) {
                let ([x, y, z, w], hash) = simplex.corner(steps, UNSKEW);
                let weight = fourth_power((F4::splat(0.6) - x * x - y * y - z * z - w * w).max(F4::ZERO));
                *sum += (flip_by(x, hash) + flip_by(y, hash << 1) + flip_by(z, hash << 2) + flip_by(w, hash << 3))
                    * weight
                    * gain;
            }
        }
    }
}

/// A swirling flow of about unit speed that neither gathers nor scatters: the curl of a 3D simplex potential.
#[inline(never)]
pub fn curl(point: V3) -> V3 {
    let mut flow = V3::ZERO;
    let point = [point.x, point.y, point.z].map(|part| part.clamp(REACH));
    let simplex = Simplex::around(point, [1.0 / 3.0, 1.0 / 6.0], 0);
    for ([x, y, z], hash) in (0..4).map(|steps| simplex.corner(steps, 1.0 / 6.0)) {
        let offset = V3::new(x, y, z);
        let falloff = (F4::splat(0.5) - offset.dot(offset)).max(F4::ZERO);
        let [a, b, c] = [0, 8, 16].map(|shift| F4::unit_from(hash << shift) - 0.5);
        flow = flow + offset.cross(V3::new(a, b, c)) * (falloff * falloff * falloff);
    }
    flow * F4::splat(150.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::{SampleKey, Seed};

    /// Four numbers in `[0, 1)` for each round and axis.
    fn lanes(round: u32, axis: u32) -> F4 {
        Seed(u64::from(round)).of_particles(U4::from_array([0, 1, 2, 3])).sample(SampleKey::named("point").and(axis))
    }

    /// Simplex noise as it is usually stated, one point at a time: sort the axes, and walk the corners.
    fn plain_simplex(point: [f32; 4], seed: u32) -> f32 {
        let skew = (5f32.sqrt() - 1.0) / 4.0;
        let unskew = (5.0 - 5f32.sqrt()) / 20.0;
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
            let mixed = (0..4).fold(seed, |hash, axis| {
                hash.wrapping_add((corner[axis] + 12_582_912.0).to_bits().wrapping_mul(PRIMES[axis]))
            });
            let hash = (mixed ^ mixed >> 15).wrapping_mul(mixed);
            let offset = offsets(corner);
            let slope: f32 =
                (0..4).map(|axis| if hash << axis >> 31 == 1 { -offset[axis] } else { offset[axis] }).sum();
            sum += (0.6 - offset.iter().map(|part| part * part).sum::<f32>()).max(0.0).powi(4) * slope;
            axes.get(steps).inspect(|&&axis| corner[axis] += 1.0);
        }
        sum * 27.0 * 0.75f32.sqrt()
    }

    #[cfg_attr(target_arch = "wasm32", wasm_bindgen_test::wasm_bindgen_test)]
    #[cfg_attr(not(target_arch = "wasm32"), test)]
    fn lanes_of_simplex_noise_equal_the_plain_statement() {
        for round in 0..500 {
            let point = [0, 1, 2, 3].map(|axis| lanes(round, axis) * 8.0 - 4.0);
            let [x, y, z, time] = point;
            let mut sums = [F4::ZERO];
            let point = [x, y, z, time.broadcast()[0]];
            add_simplex([&[x], &[y], &[z]], 1.0, time.to_array()[0], 7, 1.0, &mut sums);
            for (lane, value) in sums[0].to_array().into_iter().enumerate() {
                let expected = plain_simplex(point.map(|part| part.to_array()[lane]), 7);
                assert!((value - expected).abs() < 1e-3, "{value} is not {expected}");
            }
        }
    }

    #[cfg_attr(target_arch = "wasm32", wasm_bindgen_test::wasm_bindgen_test)]
    #[cfg_attr(not(target_arch = "wasm32"), test)]
    fn curl_flows_at_about_unit_speed_without_gathering() {
        let mut speed = 0.0;
        let mut divergence = 0.0f32;
        for round in 0..500 {
            let point = V3::new(lanes(round, 0), lanes(round, 1), lanes(round, 2)) * F4::splat(6.0);
            let slope = |axis: V3| {
                (curl(point + axis * F4::splat(2e-3)) - curl(point - axis * F4::splat(2e-3))).dot(axis) / 4e-3
            };
            speed += curl(point).length().to_array()[0] / 500.0;
            divergence = divergence.max((slope(V3::X) + slope(V3::Y) + slope(V3::Z)).abs().to_array()[0]);
        }
        assert!((0.7..1.4).contains(&speed), "the mean speed is {speed}");
        assert!(divergence < 0.02, "the divergence reaches {divergence}");
    }

    #[cfg_attr(target_arch = "wasm32", wasm_bindgen_test::wasm_bindgen_test)]
    #[cfg_attr(not(target_arch = "wasm32"), test)]
    fn noise_curves_start_at_zero_and_have_no_jumps() {
        let seeds = U4::from_array([1, 22, 333, 4444]);
        let at = |y: f32| four_curves(F4::splat(y), seeds).map(F4::to_array).concat();
        assert!(at(0.0).iter().all(|&value| value == 0.0));
        let mut highest = 0.0f32;
        for y in (0..4000).map(|step| step as f32 / 400.0) {
            for (here, next) in at(y).into_iter().zip(at(y + 1.0 / 400.0)) {
                assert!((here - next).abs() < 0.02 && here.abs() <= 1.0);
                highest = highest.max(here);
            }
        }
        assert!(highest > 0.7);
    }
}
