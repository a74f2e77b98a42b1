//! Simplex noise, four points at a time. Gradients come from a hash of the corner, since lanes cannot index a table.

mod simplex4;

use bytemuck::cast;
pub use simplex4::{Place, fill_octaves};
use wide::i32x4;

use crate::simd::{F4, U4, V3, scramble};

const PRIMES: [u32; 3] = [0x8da6_b343, 0xd816_3841, 0xcb1a_b31f];
/// Beyond this an `f32` cannot tell the cells apart.
const REACH: f32 = 1e6;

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

/// The 3D simplex that holds a point: its first corner, and the order in which the other corners step along the axes.
struct Simplex {
    /// From the first corner to the point.
    near: [F4; 3],
    /// Per axis, how many other axes it steps before, negated.
    ranks: [i32x4; 3],
    hash: U4,
}

impl Simplex {
    const SKEW: f32 = 1.0 / 3.0;
    const UNSKEW: f32 = 1.0 / 6.0;

    #[inline(always)]
    fn around(point: [F4; 3]) -> Self {
        let sum = |lanes: [F4; 3]| lanes.into_iter().skip(1).fold(lanes[0], |sum, lane| sum + lane);
        let lean = sum(point) * Simplex::SKEW;
        let cell = point.map(|part| (part + lean).floor());
        let back = sum(cell) * Simplex::UNSKEW;
        let near: [F4; 3] = std::array::from_fn(|axis| point[axis] - cell[axis] + back);
        let mut ranks: [i32x4; 3] = std::array::from_fn(|axis| i32x4::splat(-(axis as i32)));
        for first in 0..3 {
            for second in first + 1..3 {
                let wins: i32x4 = cast(near[first].gt(near[second]));
                ranks[first] += wins;
                ranks[second] -= wins;
            }
        }
        let hash = (0..3).fold(U4::splat(0), |hash, axis| hash + cell[axis].whole_bits() * U4::splat(PRIMES[axis]));
        Simplex { near, ranks, hash }
    }

    /// The offsets from the corner that lies `steps` steps from the first, and that corner's hash.
    #[inline(always)]
    fn corner(&self, steps: usize) -> ([F4; 3], U4) {
        let mut offsets = self.near;
        let mut hash = self.hash;
        for axis in 0..3 {
            let stepped: F4 = cast(self.ranks[axis].simd_lt(i32x4::splat(steps as i32 - 2)));
            offsets[axis] = offsets[axis] + steps as f32 * Simplex::UNSKEW - (F4::ONE & stepped);
            hash += stepped.to_bits() & U4::splat(PRIMES[axis]);
        }
        (offsets, (hash ^ (hash >> 15)) * hash)
    }
}

/// A swirling flow of about unit speed that neither gathers nor scatters: the curl of a 3D simplex potential.
#[inline(never)]
pub fn curl(point: V3) -> V3 {
    let mut flow = V3::ZERO;
    let point = [point.x, point.y, point.z].map(|part| part.clamp(REACH));
    let simplex = Simplex::around(point);
    for ([x, y, z], hash) in (0..4).map(|steps| simplex.corner(steps)) {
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
    pub fn lanes(round: u32, axis: u32) -> F4 {
        Seed(u64::from(round)).of_particles(U4::from_array([0, 1, 2, 3])).sample(SampleKey::named("point").and(axis))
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
