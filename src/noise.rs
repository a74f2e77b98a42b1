//! Simplex noise, four points at a time. Gradients come from a hash of the corner, since lanes cannot index a table.

use glam::Vec3;

use crate::simd::{F4, U4, V3, scramble};

const PRIMES: [u32; 4] = [0x8da6_b343, 0xd816_3841, 0xcb1a_b31f, 0x1656_67b1];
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
    let (column, row) = ((y * SKEW).floor(), (y + y * SKEW).floor());
    let back = (column + row) * UNSKEW;
    let (near_x, near_y) = (back - column, y + back - row);
    let across = F4::ONE & near_x.gt(near_y);
    let mut curves = [F4::ZERO; 4];
    for (step_x, step_y, steps) in [(F4::ZERO, F4::ZERO, 0.0), (across, F4::ONE - across, 1.0), (F4::ONE, F4::ONE, 2.0)]
    {
        let (x, y) = (near_x - step_x + steps * UNSKEW, near_y - step_y + steps * UNSKEW);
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

/// The corner after `steps` steps through a simplex has stepped along each axis whose rank is among the highest.
#[inline(always)]
fn ranks<const N: usize>(offsets: [F4; N]) -> [F4; N] {
    let mut ranks = [F4::ZERO; N];
    for first in 0..N {
        for second in first + 1..N {
            let wins = F4::ONE & offsets[first].gt(offsets[second]);
            ranks[first] += wins;
            ranks[second] += F4::ONE - wins;
        }
    }
    ranks
}

/// Calls `visit(offsets from the corner, corner hash)` for each corner of the simplex that holds `point`.
#[inline(always)]
fn corners<const N: usize>(point: [F4; N], [skew, unskew]: [f32; 2], seed: u32, mut visit: impl FnMut([F4; N], U4)) {
    let sum = |lanes: [F4; N]| lanes.into_iter().skip(1).fold(lanes[0], |sum, lane| sum + lane);
    let lean = sum(point) * skew;
    let cell = point.map(|part| (part + lean).floor());
    let back = sum(cell) * unskew;
    let near: [F4; N] = std::array::from_fn(|axis| point[axis] - cell[axis] + back);
    let ranks = ranks(near);
    let base = (0..N).fold(U4::splat(seed), |hash, axis| hash + cell[axis].whole_bits() * U4::splat(PRIMES[axis]));
    for steps in 0..=N {
        let (mut offsets, mut hash) = (near, base);
        for axis in 0..N {
            let stepped = ranks[axis].ge(F4::splat((N - steps) as f32));
            offsets[axis] = near[axis] + steps as f32 * unskew - (F4::ONE & stepped);
            hash += stepped.to_bits() & U4::splat(PRIMES[axis]);
        }
        visit(offsets, (hash ^ (hash >> 15)) * U4::splat(0x2c1b_3c6d));
    }
}

/// 4D simplex noise at one point and three times, each about ±1.
#[inline(never)]
pub fn simplex_slices(point: V3, times: Vec3, seed: u32) -> V3 {
    let (x, y, z) = (point.x.clamp(REACH), point.y.clamp(REACH), point.z.clamp(REACH));
    let [first, second, third] = times.to_array().map(|time| {
        let mut sum = F4::ZERO;
        corners([x, y, z, F4::splat(time).clamp(REACH)], [0.309_017, 0.138_196_6], seed, |[x, y, z, w], hash| {
            let weight = fourth_power((F4::splat(0.6) - x * x - y * y - z * z - w * w).max(F4::ZERO));
            sum += (flip_by(x, hash) + flip_by(y, hash << 1) + flip_by(z, hash << 2) + flip_by(w, hash << 3)) * weight;
        });
        // The classic gradients have three unit parts and these have four, so √¾ keeps the strength.
        sum * (27.0 * 0.866_025_4)
    });
    V3::new(first, second, third)
}

/// A swirling flow of about unit speed that neither gathers nor scatters: the curl of a 3D simplex potential.
#[inline(never)]
pub fn curl(point: V3) -> V3 {
    let mut flow = V3::ZERO;
    let point = [point.x, point.y, point.z].map(|part| part.clamp(REACH));
    corners(point, [1.0 / 3.0, 1.0 / 6.0], 0, |[x, y, z], hash| {
        let offset = V3::new(x, y, z);
        let falloff = (F4::splat(0.5) - offset.dot(offset)).max(F4::ZERO);
        let [a, b, c] = [0, 8, 16].map(|shift| F4::unit_from(hash << shift) - 0.5);
        flow = flow + offset.cross(V3::new(a, b, c)) * (falloff * falloff * falloff);
    });
    flow * F4::splat(150.0)
}
