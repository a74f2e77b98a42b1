//! The obstacles of a step, as a GPU reads them.

use std::rc::Rc;

use super::collider::Collider;
use super::nearby::{Nearby, Obstacle};
use super::solid::{Pose, Solid};

#[derive(Clone, Copy)]
#[cfg_attr(target_arch = "wasm32", wasm_bindgen::prelude::wasm_bindgen)]
pub enum SolidKind {
    Plane,
    Sphere,
    Box,
    Capsule,
    Heights,
    Mesh,
}

#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct ObstacleOrder {
    pub solid: u32,
    pub id: u32,
    pub kills: u32,
    pub bounce: f32,
    pub glide: f32,
    pub radius: f32,
    /// Each is a position, a quaternion and an extent. Those of an obstacle that stands still are all the same.
    pub pose: [f32; 10],
    pub earlier: [f32; 10],
    pub steadily: [f32; 10],
    /// Of a height field.
    pub cells: [f32; 2],
    pub cells_per_unit: [f32; 2],
    pub highest: f32,
}

#[inline(never)]
fn numbers_of(&Pose { position, rotation, extent }: &Pose) -> [f32; 10] {
    [position.x, position.y, position.z, rotation.x, rotation.y, rotation.z, rotation.w, extent.x, extent.y, extent.z]
}

impl Nearby<'_> {
    fn collider_of(&self, obstacle: &Obstacle) -> Option<&Collider> {
        self.colliders.slots().get(obstacle.slot)?.item.as_deref()
    }

    /// Those of the height fields among its obstacles.
    pub fn height_samples(&self) -> impl Iterator<Item = &Rc<[f32]>> {
        self.obstacles.iter().filter_map(|obstacle| match &self.collider_of(obstacle)?.solid {
            Solid::Heights(heights) => Some(&heights.samples),
            _ => None,
        })
    }

    pub fn order(&self, obstacle: &Obstacle) -> ObstacleOrder {
        let Obstacle { reaction, pose, earlier, steadily, slot, .. } = obstacle;
        let mut order = ObstacleOrder {
            id: self.colliders.slots()[*slot].id as u32,
            kills: reaction.kill.into(),
            bounce: reaction.bounce,
            glide: reaction.glide,
            radius: reaction.radius,
            pose: numbers_of(pose),
            earlier: numbers_of(earlier.as_ref().unwrap_or(pose)),
            steadily: numbers_of(steadily.as_ref().unwrap_or(pose)),
            ..ObstacleOrder::default()
        };
        order.solid = match self.collider_of(obstacle).map(|collider| &collider.solid) {
            Some(Solid::Plane) => SolidKind::Plane,
            Some(Solid::Sphere) => SolidKind::Sphere,
            Some(Solid::Box) => SolidKind::Box,
            Some(Solid::Capsule) => SolidKind::Capsule,
            Some(Solid::Heights(heights)) => {
                order.cells = heights.cells.into();
                order.cells_per_unit = heights.cells_per_unit.into();
                order.highest = heights.highest;
                SolidKind::Heights
            }
            Some(Solid::Mesh(_)) | None => SolidKind::Mesh,
        } as u32;
        order
    }
}
