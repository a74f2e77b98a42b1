//! Where particles are born and which way they head, in emitter space. Shapes face +Z.

mod surface;
mod sweep;

use std::f32::consts::{FRAC_PI_6, TAU};

use glam::Vec3;
use surface::Surface;
pub use sweep::{Sweep, SweepState};

use crate::random::Random;
use crate::reader::{Fields, Json, Range};
use crate::simd::{F4, V3};

const KINDS: [&str; 11] =
    ["point", "sphere", "hemisphere", "circle", "cone", "donut", "rectangle", "grid", "mesh_surface", "box", "edge"];

#[derive(Clone, Copy)]
struct Round {
    radius: f32,
    arc: f32,
    thickness: f32,
}

enum Form {
    Point,
    /// With the lowest `z` of its directions: -1 for a sphere, 0 for a hemisphere.
    Sphere(Round, f32),
    Circle(Round),
    Cone(Round, f32),
    Donut(Round, f32),
    Rectangle {
        width: f32,
        height: f32,
        thickness: f32,
    },
    Grid {
        width: f32,
        height: f32,
        columns: f32,
        rows: f32,
    },
    Surface(Surface),
    /// With the number of axes pinned to a wall: 0 for the volume, 1 for faces, 2 for edges.
    Box {
        size: Vec3,
        pinned: usize,
        thickness: Vec3,
    },
    Edge(f32),
}

pub struct Shape {
    form: Form,
    pub sweep: Sweep,
}

/// Four births.
pub struct Launch {
    pub position: V3,
    /// The velocity at a start speed of 1.
    pub heading: V3,
}

impl Shape {
    pub fn read(emitter: &mut Fields) -> Shape {
        let mut fields = emitter.open("shape");
        let kind =
            if fields.json.is_null() { None } else { fields.kind(&KINDS, "read as a sphere") }.unwrap_or("sphere");
        fields.record("type", Json::text(kind));
        let form = Form::read(&mut fields, kind);
        let sweeps = !matches!(form, Form::Point | Form::Grid { .. } | Form::Surface(_) | Form::Box { .. });
        let sweep = if sweeps { Sweep::read(&mut fields) } else { Sweep::RANDOM };
        emitter.close("shape", fields);
        Shape { form, sweep }
    }

    /// The direction an unrotated mesh particle is turned to face, for the shapes that turn one.
    pub fn facing(&self, position: V3, velocity: V3) -> Option<V3> {
        match self.form {
            Form::Sphere(..) => Some(position),
            Form::Point | Form::Donut(..) | Form::Rectangle { .. } => Some(velocity),
            _ => None,
        }
    }

    /// `along` is each birth's fraction of the arc or outline.
    #[inline(never)]
    pub fn launch(&self, along: F4, random: &mut Random) -> Launch {
        let ring = |round: &Round, random: &mut Random| {
            let (sin, cos) = (along * round.arc).sin_cos();
            (V3::new(cos, sin, F4::ZERO), F4::ONE - random.lanes() * round.thickness)
        };
        let tilt = |flat: V3, z: F4| flat * (F4::ONE - z * z).max(F4::ZERO).sqrt() + V3::Z * z;
        let (position, heading) = match &self.form {
            Form::Point => {
                let (flat, reach) = ring(&Round { radius: 0.0, arc: TAU, thickness: 1.0 }, random);
                (V3::ZERO, tilt(flat, random.lanes() * 2.0 - 1.0) * reach.cbrt())
            }
            Form::Sphere(round, lowest) => {
                let (flat, depth) = ring(round, random);
                let heading = tilt(flat, F4::splat(*lowest).lerp(F4::ONE, random.lanes()));
                (heading * (depth * round.radius), heading)
            }
            Form::Circle(round) => {
                let (flat, depth) = ring(round, random);
                (flat * (depth * round.radius), flat)
            }
            Form::Cone(round, angle) => {
                let (flat, depth) = ring(round, random);
                let reach = depth.max(F4::ZERO).sqrt();
                let (sin, cos) = (reach * *angle).sin_cos();
                (flat * (reach * round.radius), flat * (reach * sin) + V3::Z * cos)
            }
            Form::Donut(round, tube) => {
                let (flat, depth) = ring(round, random);
                let (sin, cos) = (random.lanes() * TAU).sin_cos();
                let offset = (flat * cos + V3::Z * sin) * (depth * *tube);
                (flat * F4::splat(round.radius) + offset, offset.unit_or(V3::ZERO))
            }
            Form::Rectangle { width, height, thickness } => {
                let edge = rectangle_outline(*width, *height, along);
                (edge * (F4::ONE - random.lanes() * *thickness), edge.unit_or(V3::ZERO))
            }
            Form::Grid { width, height, columns, rows } => {
                let mut cell = |count: f32, extent: f32| ((random.lanes() * count).floor() / count - 0.5) * extent;
                (V3::new(cell(*columns, *width), cell(*rows, *height), F4::ZERO), V3::Z)
            }
            Form::Surface(surface) => surface.sample(random),
            Form::Box { size, pinned, thickness } => (box_point(*size, *pinned, *thickness, random), V3::Z),
            Form::Edge(radius) => (V3::X * ((along * 2.0 - 1.0) * *radius), V3::Y),
        };
        Launch { position, heading }
    }
}

impl Form {
    fn read<'a>(fields: &mut Fields<'a>, kind: &str) -> Form {
        let length = |fields: &mut Fields<'a>, key, default| {
            fields.number_in(key, default, fields.advised(Range::NOT_NEGATIVE)) as f32
        };
        let thickness = |fields: &mut Fields| fields.number_in("thickness", 1.0, fields.advised(Range::UNIT)) as f32;
        let large = fields.either(1.0, 10.0);
        match kind {
            "point" => Form::Point,
            "mesh_surface" => Form::Surface(Surface::read(fields)),
            "edge" => Form::Edge(length(fields, "radius", 1.0)),
            "rectangle" => Form::Rectangle {
                width: length(fields, "width", large),
                height: length(fields, "height", large),
                thickness: thickness(fields),
            },
            "grid" => {
                let [width, height] = ["width", "height"].map(|key| length(fields, key, 1.0));
                let [columns, rows] = ["column", "row"].map(|key| fields.number_in(key, 10.0, Range(1.0, 1e6)) as f32);
                Form::Grid { width, height, columns, rows }
            }
            "box" => Form::Box {
                size: ["width", "height", "depth"].map(|key| length(fields, key, 1.0)).into(),
                pinned: fields.choice("emitFrom", &["volume", "faces", "edges"], 0),
                thickness: fields.extent("boxThickness", Vec3::ZERO).clamp(Vec3::ZERO, Vec3::ONE),
            },
            _ => {
                let radius = length(fields, "radius", large);
                let round = Round { radius, arc: fields.float("arc", TAU), thickness: thickness(fields) };
                match kind {
                    "hemisphere" => Form::Sphere(round, 0.0),
                    "circle" => Form::Circle(round),
                    "cone" => Form::Cone(round, fields.float("angle", FRAC_PI_6)),
                    "donut" => Form::Donut(round, length(fields, "donutRadius", 0.2 * f64::from(radius))),
                    _ => Form::Sphere(round, -1.0),
                }
            }
        }
    }
}

/// Anticlockwise from the lower left corner. Outside `0..1` the first or last side runs on, as in three.quarks.
fn rectangle_outline(width: f32, height: f32, along: F4) -> V3 {
    let walked = along * (2.0 * (width + height));
    let side = |before: f32, length: f32| (walked - before).max(F4::ZERO).min(F4::splat(length));
    let x = walked.min(F4::splat(width)) - side(width + height, width) - width / 2.0;
    let y = side(width, height) - side(2.0 * width + height, f32::MAX) - height / 2.0;
    V3::new(x, y, F4::ZERO)
}

fn box_point(size: Vec3, pinned: usize, thickness: Vec3, random: &mut Random) -> V3 {
    // Faces are picked by area and edges by length, so the density is even.
    let weights = if pinned == 1 { Vec3::new(size.y * size.z, size.x * size.z, size.x * size.y) } else { size };
    let pick = random.lanes() * weights.element_sum();
    let (first, second) = (F4::splat(weights.x), F4::splat(weights.x + weights.y));
    let picked = [pick.lt(first), pick.ge(first) & pick.lt(second), pick.ge(second)];
    let [x, y, z] = std::array::from_fn(|axis| {
        let free = random.lanes() - 0.5;
        let wall = (F4::splat(0.5) - free.abs() * thickness[axis]) | (free & -0.0);
        let fraction = match pinned {
            0 => free,
            1 => picked[axis].select(wall, free),
            _ => picked[axis].select(free, wall),
        };
        fraction * size[axis]
    });
    V3::new(x, y, z)
}
