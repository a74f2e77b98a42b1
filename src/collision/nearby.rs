//! The colliders that one step of an emitter could hit, each as it is during that step.

use glam::Vec3;

use super::collider::Collider;
use super::colliders::Colliders;
use super::region::Region;
use super::response::{Reaction, Responses};
use super::solid::{Pose, Solid};
use super::track::Passage;
use crate::memory::reserve;

/// How far a ball's radius reaches past the corner of a box, which it thickens on every axis: above √3.
const CORNER_REACH: f32 = 1.75;

pub struct Obstacle {
    /// Holds it throughout the step.
    pub region: Region,
    /// Its place among the colliders.
    pub slot: usize,
    pub reaction: Reaction,
    /// Its pose at the end of the step, and at the start if that differs.
    pub pose: Pose,
    pub earlier: Option<Pose>,
    /// Its pose at the start by the steady part of its motion alone, which is what a hit hands on to a particle.
    pub steadily: Option<Pose>,
}

pub struct Nearby<'a> {
    pub colliders: &'a Colliders,
    pub responses: &'a Responses,
    /// Multiplies their radii.
    pub scale: f32,
    /// `None` while no collider moves.
    pub passage: Option<Passage>,
    /// Every collider that reaches into `searched`, in their own order.
    pub obstacles: &'a mut Vec<Obstacle>,
    pub searched: Region,
}

impl Nearby<'_> {
    /// Returns the region of a path, once `obstacles` has all that reach into it. A bounce can lead anywhere.
    #[inline(always)]
    pub fn cover(&mut self, from: Vec3, to: Vec3) -> Region {
        let path = Region::between(from, to).padded(self.responses.largest_radius * self.scale * CORNER_REACH);
        if !self.searched.holds(&path) {
            self.search(path);
        }
        path
    }

    /// Searches further than asked, so that few searches follow.
    #[inline(never)]
    pub fn search(&mut self, region: Region) {
        let searched = self.searched.union(region).roomy();
        self.searched = searched;
        self.obstacles.clear();
        for (index, slot) in self.colliders.slots().iter().enumerate() {
            if slot.region.meets(&searched)
                && let Some(collider) = &slot.item
            {
                self.consider(index, slot.region, collider);
            }
        }
    }

    #[inline(never)]
    fn consider(&mut self, slot: usize, region: Region, collider: &Collider) {
        let Some(mut reaction) = self.responses.to(&collider.surface) else { return };
        reaction.radius *= self.scale;
        let Collider { solid, track, .. } = collider;
        let mut obstacle = Obstacle { region, slot, reaction, pose: collider.pose, earlier: None, steadily: None };
        if let Some(passage) = &self.passage
            && let (Some(earlier), Some(pose)) =
                (track.pose_at(solid, passage.start), track.pose_at(solid, passage.end))
        {
            obstacle.pose = pose;
            obstacle.earlier = (earlier != pose).then_some(earlier);
            obstacle.region = solid.region(&earlier, true).union(solid.region(&pose, true));
            obstacle.steadily = track.steady_start(solid, pose, passage);
        }
        // No region holds a plane, but it may pass this one by.
        let is_clear = matches!(solid, Solid::Plane) && obstacle.earlier.is_none() && self.is_before(&obstacle.pose);
        if !is_clear && reserve(self.obstacles, 1) {
            self.obstacles.push(obstacle);
        }
    }

    /// Whether all that was searched lies before a plane, by more than rounding could undo.
    fn is_before(&self, plane: &Pose) -> bool {
        let (centre, half) = self.searched.centre_and_half();
        let offset = centre - plane.position;
        offset.dot(plane.extent) > (half + offset.abs() * 1e-5).dot(plane.extent.abs())
    }
}
