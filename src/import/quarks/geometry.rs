//! The triangles of a geometry in a file, for `mesh_surface` shapes.

use std::f32::consts::{PI, TAU};

use glam::Vec3;

use crate::json::Json;
use crate::limits;
use crate::simd::sin_cos;

const MAX_SEGMENTS: usize = 256;
const NUMBERS_PER_CELL: usize = 18;

/// At least what [`triangles`] takes, in lists that double.
pub fn bytes_to_build(geometry: &Json) -> usize {
    // Only spheres and tori have a grid of any size, and no default is above 48.
    let along = |keys: [&str; 2]| {
        keys.iter().fold(48, |most, key| most.max(geometry.number_or(key, 0.0) as usize)).min(MAX_SEGMENTS)
    };
    let cells = along(["widthSegments", "tubularSegments"]) * along(["heightSegments", "radialSegments"]);
    let corners = geometry.get("data").get("index").get("array").len().min(3 * limits::TRIANGLES);
    geometry.bytes() + 3 * (cells * NUMBERS_PER_CELL + 3 * corners) * size_of::<f32>()
}

/// Nine numbers per triangle, or `None` for a kind of geometry that takes three.js to build.
pub fn triangles(geometry: &Json) -> Option<Vec<f32>> {
    // EffectLoader adds these for the kinds that are not built here.
    if let Some(triangles) = geometry.find("triangles") {
        return Some(triangles.floats());
    }
    if let Some(data) = geometry.find("data") {
        return Some(indexed(data));
    }
    let number = |key: &str, default: f32| geometry.number_or(key, f64::from(default)) as f32;
    let count = |key: &str, default: f32| (number(key, default) as usize).clamp(1, MAX_SEGMENTS);
    let sweep =
        |start: &str, length: &str, full: f32, part: f32| sin_cos(number(start, 0.0) + number(length, full) * part);
    let theta = |part| sweep("thetaStart", "thetaLength", TAU, part);
    let mut out = Vec::new();
    let size = Vec3::new(number("width", 1.0), number("height", 1.0), number("depth", 1.0));
    let kind = geometry.text_at("type").strip_suffix("Geometry")?;
    match kind.strip_suffix("Buffer").unwrap_or(kind) {
        "Plane" => patch(&mut out, [1, 1], &|u, v| Vec3::new(u - 0.5, v - 0.5, 0.0) * size),
        "Box" => {
            for face in 0..6 {
                let axis = |turn: usize| Vec3::AXES[(face + turn) % 3];
                let side = if face < 3 { 1.0 } else { -1.0 };
                patch(&mut out, [1, 1], &|u, v| {
                    ((axis(0) * 0.5 + axis(1) * (u - 0.5)) * side + axis(2) * (v - 0.5)) * size
                });
            }
        }
        "Sphere" => patch(&mut out, [count("widthSegments", 32.0), count("heightSegments", 16.0)], &|u, v| {
            let (sin, cos) = sweep("phiStart", "phiLength", TAU, u);
            let (ring, y) = sweep("thetaStart", "thetaLength", PI, 1.0 - v);
            Vec3::new(-cos * ring, y, sin * ring) * number("radius", 1.0)
        }),
        kind @ ("Circle" | "Ring") => {
            let (inner, outer, segments) = match kind {
                "Ring" => (number("innerRadius", 0.5), number("outerRadius", 1.0), "thetaSegments"),
                _ => (0.0, number("radius", 1.0), "segments"),
            };
            patch(&mut out, [1, count(segments, 32.0)], &|u, v| {
                Vec3::new(theta(v).1, theta(v).0, 0.0) * (inner + (outer - inner) * u)
            });
        }
        kind @ ("Cylinder" | "Cone") => {
            let (top, bottom) = match kind {
                "Cone" => (0.0, number("radius", 1.0)),
                _ => (number("radiusTop", 1.0), number("radiusBottom", 1.0)),
            };
            let outline = [(0.0, -0.5), (bottom, -0.5), (top, 0.5), (0.0, 0.5)];
            let open = usize::from(geometry.get("openEnded").as_flag() == Some(true));
            for band in open..3 - open {
                patch(&mut out, [count("radialSegments", 32.0), 1], &|u, v| {
                    let (radius, y) = outline[band + v as usize];
                    Vec3::new(theta(u).0 * radius, y * size.y, theta(u).1 * radius)
                });
            }
        }
        "Torus" => patch(&mut out, [count("tubularSegments", 48.0), count("radialSegments", 12.0)], &|u, v| {
            let (sin, cos) = sweep("", "arc", TAU, u);
            let (z, out) = theta(v);
            let tube = number("tube", 0.4);
            Vec3::new(cos, sin, 0.0) * (number("radius", 1.0) + tube * out) + Vec3::Z * (tube * z)
        }),
        _ => return None,
    }
    Some(out)
}

/// Covers the unit square with triangles that face along `∂u × ∂v`.
#[inline(never)]
fn patch(out: &mut Vec<f32>, [across, up]: [usize; 2], point: &dyn Fn(f32, f32) -> Vec3) {
    for cell in 0..across * up {
        for (right, above) in [(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)] {
            let u = (cell % across + right) as f32 / across as f32;
            let v = (cell / across + above) as f32 / up as f32;
            out.extend(point(u, v).to_array());
        }
    }
}

/// three.quarks ignores a geometry without an index, so that gives no triangles.
fn indexed(data: &Json) -> Vec<f32> {
    let positions = data.get("attributes").get("position").get("array").floats();
    let index = data.get("index").get("array").floats();
    let corners = index.iter().take((index.len() / 3).min(limits::TRIANGLES + 1) * 3);
    let part = |corner: f32, axis: usize| positions.get((corner as usize).saturating_mul(3).saturating_add(axis));
    corners.flat_map(|&corner| (0..3).map(move |axis| part(corner, axis).copied().unwrap_or(f32::NAN))).collect()
}
