//! Solids in world space, and where a moving point first meets one.

use glam::{Quat, Vec3};

use super::heights::Heights;
use crate::reader::{Fields, Range};

#[derive(Clone)]
enum Solid {
    /// Everything behind the plane.
    Plane {
        normal: Vec3,
    },
    Sphere {
        radius: f32,
    },
    Box {
        half: Vec3,
        rotation: Quat,
    },
    Heights(Heights),
}

#[derive(Clone)]
pub struct Collider {
    pub id: u64,
    pub position: Vec3,
    solid: Solid,
    pub bounce: f32,
    pub friction: f32,
    pub kill: bool,
    pub layers: u32,
}

pub struct Hit {
    /// The fraction of the path travelled; 0 for a path that began inside.
    pub fraction: f32,
    pub point: Vec3,
    pub normal: Vec3,
}

impl Collider {
    /// `before` is the collider being changed, whose height samples are kept unless new ones are given.
    pub fn read(fields: &mut Fields, id: u64, before: Option<&Collider>) -> Collider {
        let solid = match fields.kind(&["plane", "sphere", "box", "heightField"], "") {
            Some("sphere") => Solid::Sphere { radius: fields.number_in("radius", 1.0, Range::NOT_NEGATIVE) as f32 },
            Some("box") => Solid::Box {
                half: fields.extent("size", Vec3::ONE).abs() / 2.0,
                rotation: fields.orientation("rotation", Quat::IDENTITY),
            },
            Some("heightField") => Solid::Heights(Heights::read(
                fields,
                before
                    .and_then(|before| if let Solid::Heights(heights) = &before.solid { Some(heights) } else { None }),
            )),
            _ => Solid::Plane { normal: fields.direction("normal", Vec3::Y) },
        };
        Collider {
            id,
            solid,
            position: fields.vector("position", Vec3::ZERO),
            bounce: fields.number_in("bounce", 1.0, Range(0.0, 10.0)) as f32,
            friction: fields.number_in("friction", 0.0, Range::UNIT) as f32,
            kill: fields.flag("kill", false),
            layers: fields.mask("layers", 1),
        }
    }

    /// The first contact of a ball of `radius` that moves by `travel` from `from`.
    #[inline]
    pub fn sweep(&self, from: Vec3, travel: Vec3, radius: f32) -> Option<Hit> {
        let from = from - self.position;
        let hit = match &self.solid {
            Solid::Plane { normal } => sweep_plane(*normal, from, travel, radius),
            Solid::Sphere { radius: own } => sweep_sphere(own + radius, from, travel),
            Solid::Box { half, rotation } => {
                let inward = rotation.conjugate();
                sweep_box(*half + radius, inward * from, inward * travel).map(|hit| Hit {
                    point: *rotation * hit.point,
                    normal: *rotation * hit.normal,
                    ..hit
                })
            }
            Solid::Heights(heights) => heights.sweep(from, travel, radius),
        }?;
        Some(Hit { point: hit.point + self.position, ..hit })
    }
}

fn sweep_plane(normal: Vec3, from: Vec3, travel: Vec3, radius: f32) -> Option<Hit> {
    let (gap, approach) = (from.dot(normal) - radius, -travel.dot(normal));
    if gap < 0.0 {
        return Some(Hit { fraction: 0.0, point: from - normal * gap, normal });
    }
    (approach > gap).then(|| Hit { fraction: gap / approach, point: from + travel * (gap / approach), normal })
}

fn sweep_sphere(radius: f32, from: Vec3, travel: Vec3) -> Option<Hit> {
    let (clearance, approach) = (from.length_squared() - radius * radius, -from.dot(travel));
    let fraction = if clearance < 0.0 {
        0.0
    } else {
        let speed = travel.length_squared();
        // From the closest point of the path, which stays precise when the path is far longer than the radius.
        let depth = radius * radius - (from + travel * (approach / speed)).length_squared();
        if approach <= 0.0 || depth <= 0.0 {
            return None;
        }
        approach / speed - (depth / speed).sqrt()
    };
    (fraction <= 1.0).then(|| {
        let normal = (from + travel * fraction).normalize_or(Vec3::Y);
        Hit { fraction: fraction.max(0.0), point: normal * radius, normal }
    })
}

fn sweep_box(half: Vec3, from: Vec3, travel: Vec3) -> Option<Hit> {
    let depths = half - from.abs();
    let (mut enter, mut leave, mut face) = (0.0, 1.0f32, None);
    if depths.min_element() > 0.0 {
        face = Some(depths.min_position());
    } else {
        for axis in 0..3 {
            let inward = -travel[axis] * from[axis].signum();
            if depths[axis] <= 0.0 {
                if inward <= 0.0 {
                    return None;
                }
                if -depths[axis] / inward >= enter {
                    (enter, face) = (-depths[axis] / inward, Some(axis));
                }
            }
            if travel[axis] != 0.0 {
                leave = leave.min((half[axis] * travel[axis].signum() - from[axis]) / travel[axis]);
            }
        }
    }
    let axis = face.filter(|_| enter <= leave)?;
    let normal = Vec3::AXES[axis] * from[axis].signum();
    let mut point = from + travel * enter;
    point[axis] = half[axis] * normal[axis];
    Some(Hit { fraction: enter, point, normal })
}
