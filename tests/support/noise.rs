//! Simplex noise as it is usually stated, one point at a time: sort the axes, and walk the corners.

use glam::{Vec3, Vec4};

fn corner_hash<const N: usize>(corner: [f32; N], seed: u32) -> u32 {
    const PRIMES: [u32; 4] = [0x8da6_b343, 0xd816_3841, 0xcb1a_b31f, 0x1656_67b1];
    // The bits of the float 1.5 · 2²³, to which the engine adds a coordinate to make it an integer.
    const BIAS: u32 = 0x4b40_0000;
    let terms =
        corner.iter().zip(PRIMES).map(|(&part, prime)| BIAS.wrapping_add_signed(part as i32).wrapping_mul(prime));
    let sum = terms.fold(seed, u32::wrapping_add);
    (sum ^ (sum >> 15)).wrapping_mul(sum)
}

/// For each corner of the simplex around `point`: the way from it to the point, and its hash.
fn corners<const N: usize>(point: [f32; N], seed: u32) -> Vec<([f32; N], u32)> {
    let root = (N as f32 + 1.0).sqrt();
    let (skew, unskew) = ((root - 1.0) / N as f32, (1.0 - 1.0 / root) / N as f32);
    let offset_from = |corner: [f32; N]| -> [f32; N] {
        std::array::from_fn(|axis| point[axis] - corner[axis] + corner.iter().sum::<f32>() * unskew)
    };
    let mut corner = point.map(|part| (part + point.iter().sum::<f32>() * skew).floor());
    let first = offset_from(corner);
    let mut axes: Vec<usize> = (0..N).collect();
    axes.sort_by(|&a, &b| first[b].total_cmp(&first[a]));
    let mut corners = vec![(first, corner_hash(corner, seed))];
    for axis in axes {
        corner[axis] += 1.0;
        corners.push((offset_from(corner), corner_hash(corner, seed)));
    }
    corners
}

/// About ±1. The top four bits of a corner's hash are the signs of its gradient.
pub fn simplex(point: Vec4, seed: u32) -> f32 {
    let shares = corners(point.to_array(), seed).into_iter().map(|(offset, hash)| {
        let gradient = Vec4::from([31, 30, 29, 28].map(|bit| if (hash >> bit) & 1 == 1 { -1.0 } else { 1.0 }));
        let offset = Vec4::from(offset);
        (0.6 - offset.length_squared()).max(0.0).powi(4) * gradient.dot(offset)
    });
    shares.sum::<f32>() * 27.0 * 0.75f32.sqrt()
}

/// The curl of a potential to which each corner adds a vector that its hash picks.
pub fn curl(point: Vec3) -> Vec3 {
    let shares = corners(point.to_array(), 0).into_iter().map(|(offset, hash)| {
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
