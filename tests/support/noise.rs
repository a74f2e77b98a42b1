//! Simplex noise as it is usually stated, one point at a time: sort the axes, and walk the corners.

use glam::{Vec3, Vec4};

fn hash(name: u32) -> u32 {
    (name ^ (name >> 15)).wrapping_mul(name)
}

fn name_in_3d(corner: [f32; 3]) -> u32 {
    const PRIMES: [u32; 3] = [0x8da6_b343, 0xd816_3841, 0xcb1a_b31f];
    // The bits of the float 1.5 · 2²³, to which the engine adds a coordinate to make it an integer.
    const BIAS: u32 = 0x4b40_0000;
    let terms =
        corner.iter().zip(PRIMES).map(|(&part, prime)| BIAS.wrapping_add_signed(part as i32).wrapping_mul(prime));
    terms.fold(0, u32::wrapping_add)
}

/// X and Z make the low 16 bits, and Y and W the high ones.
fn name_in_4d(corner: [f32; 4], seed: u32) -> u32 {
    let [x, y, z, w] = corner.map(|part| part as i32);
    let low = seed.wrapping_add_signed(x * 0x2f6b + z * 0x5dd7);
    let high = (seed >> 16).wrapping_add_signed(y * 0x6d35 + w * 0x1fad);
    (high << 16) | (low & 0xffff)
}

/// For each corner of the simplex around `point`: the way from it to the point, and its hash.
fn corners<const N: usize>(point: [f32; N], name: impl Fn([f32; N]) -> u32) -> Vec<([f32; N], u32)> {
    let root = (N as f32 + 1.0).sqrt();
    let (skew, unskew) = ((root - 1.0) / N as f32, (1.0 - 1.0 / root) / N as f32);
    let offset_from = |corner: [f32; N]| -> [f32; N] {
        std::array::from_fn(|axis| point[axis] - corner[axis] + corner.iter().sum::<f32>() * unskew)
    };
    let mut corner = point.map(|part| (part + point.iter().sum::<f32>() * skew).floor());
    let first = offset_from(corner);
    let mut axes: Vec<usize> = (0..N).collect();
    axes.sort_by(|&a, &b| first[b].total_cmp(&first[a]));
    let mut corners = vec![(first, hash(name(corner)))];
    for axis in axes {
        corner[axis] += 1.0;
        corners.push((offset_from(corner), hash(name(corner))));
    }
    corners
}

/// About ±1. Four bits of a corner's hash are the signs of its gradient.
pub fn simplex(point: Vec4, seed: u32) -> f32 {
    let shares = corners(point.to_array(), |corner| name_in_4d(corner, seed)).into_iter().map(|(offset, hash)| {
        let gradient = Vec4::from([15, 31, 14, 30].map(|bit| if (hash >> bit) & 1 == 1 { -1.0 } else { 1.0 }));
        let offset = Vec4::from(offset);
        (0.6 - offset.length_squared()).max(0.0).powi(4) * gradient.dot(offset)
    });
    shares.sum::<f32>() * 27.0 * 0.75f32.sqrt()
}

/// The curl of a potential to which each corner adds a vector that its hash picks.
pub fn curl(point: Vec3) -> Vec3 {
    let shares = corners(point.to_array(), name_in_3d).into_iter().map(|(offset, hash)| {
        let potential = Vec3::from([0, 8, 16].map(|shift| unit(hash << shift) - 0.5));
        let offset = Vec3::from(offset);
        offset.cross(potential) * (0.5 - offset.length_squared()).max(0.0).powi(3)
    });
    shares.sum::<Vec3>() * 150.0
}

/// The top 24 bits as a number from 0 to 1.
pub fn unit(bits: u32) -> f32 {
    (bits >> 8) as f32 / (1 << 24) as f32
}
