//! A collider's form, apart from the numbers that can change smoothly while it moves.

use glam::{Mat3, Quat, Vec3, Vec4};

use super::heights::Heights;
use super::hit::{Hit, sweep_box, sweep_plane, sweep_sphere};
use super::mesh::{Mesh, Sweep, magnitude_of};
use super::region::Region;
use super::triangle::sweep_capsule;

/// The most that a solid counts as growing or shrinking in one step, which keeps growth from nothing finite.
const MAX_GROWTH: f32 = 1e3;

#[derive(Clone)]
pub enum Solid {
    Plane,
    Sphere,
    Box,
    Capsule,
    Heights(Heights),
    Mesh(Mesh),
}

#[derive(Clone, Copy, PartialEq)]
pub struct Pose {
    pub position: Vec3,
    pub rotation: Quat,
    /// A plane's normal, a sphere's radius on every axis, half the size of a box or of the box around a capsule, or a
    /// mesh's scale.
    pub extent: Vec3,
}

impl Pose {
    pub fn with_extent(extent: Vec3) -> Pose {
        Pose { position: Vec3::ZERO, rotation: Quat::IDENTITY, extent }
    }

    /// The shorter way round.
    fn turn_to(&self, other: &Pose) -> Vec4 {
        Vec4::from(other.rotation) - Vec4::from(self.rotation) * self.rotation.dot(other.rotation).signum()
    }

    /// A rough measure of how much changes on the way to `other`.
    #[inline(never)]
    pub fn distance(&self, other: &Pose) -> f32 {
        self.position.distance(other.position) + self.extent.distance(other.extent) + self.turn_to(other).length()
    }
}

impl Solid {
    /// `pose`, changed by `share` of the way from `from` to `to`.
    #[inline(never)]
    pub fn advance(&self, mut pose: Pose, from: &Pose, to: &Pose, share: f32) -> Pose {
        pose.position += (to.position - from.position) * share;
        if share != 0.0 && from.rotation != to.rotation {
            let rotation = Vec4::from(pose.rotation) + from.turn_to(to) * share;
            pose.rotation = Quat::from_vec4(unit_or(rotation, Vec4::W));
        }
        if share != 0.0 && from.extent != to.extent {
            let extent = pose.extent + (to.extent - from.extent) * share;
            pose.extent = match self {
                Solid::Plane => unit_or(extent.extend(0.0), to.extent.extend(0.0)).truncate(),
                _ => extent.copysign(to.extent),
            };
        }
        pose
    }

    /// How far a change of pose takes a point that moves along with the solid, when that is thicker by `radius`.
    #[inline(never)]
    pub fn carry(&self, from: &Pose, to: &Pose, point: Vec3, radius: f32) -> Vec3 {
        let slide = to.position - from.position;
        if from.rotation == to.rotation && from.extent == to.extent {
            return slide;
        }
        let offset = point - from.position;
        let (own, rotation) = if let Solid::Plane = self {
            let turn = from.extent.cross(to.extent).extend(1.0 + from.extent.dot(to.extent));
            (offset, Quat::from_vec4(unit_or(turn, Vec4::W)))
        } else {
            // What a mesh's particles keep is their place between its triangles.
            let radius = if let Solid::Mesh(_) = self { 0.0 } else { radius };
            let [before, after] = [from.extent, to.extent].map(|extent| extent + radius + f32::MIN_POSITIVE);
            let growth = (after / before).min(Vec3::splat(MAX_GROWTH));
            (rotate(from.rotation.conjugate(), offset) * growth, to.rotation)
        };
        slide + (rotate(rotation, own) - offset)
    }

    /// Holds the solid in this pose. If it `turns`, in any rotation.
    #[inline(never)]
    pub fn region(&self, pose: &Pose, turns: bool) -> Region {
        let half = match self {
            Solid::Plane => return Region::EVERYWHERE,
            Solid::Heights(heights) => return Region::about(pose.position, heights.reach()).bottomless(),
            Solid::Sphere => pose.extent,
            Solid::Mesh(mesh) => {
                return mesh.region(pose.position, (!turns).then(|| Mat3::from_quat(pose.rotation)), pose.extent);
            }
            Solid::Box | Solid::Capsule if turns => Vec3::splat(pose.extent.length()),
            Solid::Box | Solid::Capsule => Mat3::from_quat(pose.rotation).abs() * pose.extent,
        };
        Region::about(pose.position, half)
    }

    /// The first contact of a ball, whose way is given in the world.
    #[inline]
    pub fn sweep(&self, pose: &Pose, Sweep { from, travel, radius, is_birth }: Sweep) -> Option<Hit> {
        let from = from - pose.position;
        let hit = match self {
            Solid::Plane => sweep_plane(pose.extent, from, travel, radius),
            Solid::Sphere => sweep_sphere(pose.extent.x + radius, from, travel),
            Solid::Heights(heights) => heights.sweep(from, travel, radius),
            Solid::Box | Solid::Capsule | Solid::Mesh(_) => {
                let Pose { position, rotation, extent } = *pose;
                let from = rotate(rotation.conjugate(), from);
                let travel = rotate(rotation.conjugate(), travel);
                let hit = match self {
                    Solid::Mesh(mesh) => {
                        mesh.sweep(extent, magnitude_of(position), &Sweep { from, travel, radius, is_birth })
                    }
                    Solid::Capsule => sweep_capsule(extent.y - extent.x, extent.x + radius, from, travel),
                    _ => sweep_box(extent + radius, from, travel),
                };
                hit.map(|hit| Hit { point: rotate(rotation, hit.point), normal: rotate(rotation, hit.normal), ..hit })
            }
        }?;
        Some(Hit { point: hit.point + pose.position, ..hit })
    }
}

#[inline(never)]
fn rotate(rotation: Quat, vector: Vec3) -> Vec3 {
    rotation * vector
}

#[inline(never)]
fn unit_or(vector: Vec4, fallback: Vec4) -> Vec4 {
    vector.normalize_or(fallback)
}
