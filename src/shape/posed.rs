//! A mesh in the pose that the game gave it last. Only the corners of the triangles that births fall on are ever posed.
//!
//! A pose is a list of lanes: four columns for each joint's world matrix; for each material its colour, and then which
//! way its faces point and its least alpha; and the influence of each morph target.

use std::cell::Cell;
use std::hint::black_box;
use std::rc::Rc;

use glam::Vec3;

use super::mesh::{Model, Triangle, Vertex};
use crate::limits::MAGNITUDE;
use crate::random::{SampleKey, Seed};
use crate::simd::{F4, shuffle, transpose, with_last};
use crate::store::BLOCK;

const TRIANGLE: SampleKey = SampleKey::named("shape.mesh");
const REACH: SampleKey = SampleKey::named("shape.mesh.reach");
const ACROSS: SampleKey = SampleKey::named("shape.mesh.across");

/// A move this many times as fast as the one before is no trend, and births are not spread along it.
const SUDDEN: f32 = 8.0;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Entry {
    now: F4,
    /// At the latest update. A pose that is given between two updates leaves it, and the change, alone.
    anchor: F4,
    /// Per step.
    change: F4,
}

#[derive(Clone)]
pub struct PosedMesh {
    pub model: Rc<Model>,
    pose: Vec<Entry>,
    /// How much the pose changes per step, by a rough measure. `None` until an update has seen it.
    pace: Option<f32>,
    pub is_steady: bool,
    /// When it is in this pose: so many steps after its emitter had taken `steps`.
    pub steps: u32,
    pub lead: f32,
}

/// The triangle that a birth falls on, and the share that each corner has in its place.
#[derive(Clone, Copy, bytemuck::Zeroable)]
pub struct Draw {
    triangle: Triangle,
    shares: F4,
}

/// A birth on the surface, in the world.
pub struct Spot {
    pub position: F4,
    /// How far the surface moves there in a step.
    pub motion: F4,
    /// Of any length.
    pub normal: F4,
    pub color: F4,
}

/// A point and its change per step.
#[derive(Clone, Copy, Default)]
struct Moving {
    place: F4,
    motion: F4,
}

impl PosedMesh {
    pub fn bytes_for(pose: &[F4]) -> usize {
        pose.len() * size_of::<Entry>()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.pose.as_slice())
    }

    pub fn new(model: &Rc<Model>, pose: &[F4]) -> PosedMesh {
        let pose = vec![Entry { now: F4::ZERO, anchor: F4::ZERO, change: F4::ZERO }; pose.len()];
        PosedMesh { model: model.clone(), pose, pace: None, is_steady: false, steps: 0, lead: 0.0 }
    }

    /// The pose, for a GPU: `js/compute/wgsl/on-mesh.ts` reads it.
    pub fn words(&self) -> &[u32] {
        bytemuck::cast_slice(&self.pose)
    }

    /// Ends its motion: the next pose is a jump.
    #[inline(never)]
    pub fn stand(&mut self) {
        self.pose.iter_mut().for_each(|entry| entry.change = F4::ZERO);
        self.pace = None;
    }

    /// The way from the latest update's pose takes `duration` steps. With 0 this is no update.
    pub fn set(&mut self, pose: &[F4], duration: f32) {
        let rate = if self.pace.is_some() { duration.max(1e-6).recip() } else { 0.0 };
        let mut pace = F4::ZERO;
        for (entry, given) in self.pose.iter_mut().zip(pose) {
            entry.now = given.clamp(MAGNITUDE as f32);
            if duration > 0.0 {
                entry.change = (entry.now - entry.anchor) * rate;
                entry.anchor = entry.now;
                pace += entry.change.abs();
            }
        }
        if duration > 0.0 {
            let pace = pace.to_array().iter().sum();
            self.is_steady = pace <= SUDDEN * self.pace.replace(pace).unwrap_or(0.0);
        }
    }

    #[inline(never)]
    pub fn shift(&mut self, offset: Vec3) {
        let offset = F4::new(offset.extend(0.0).to_array());
        for [_, _, _, origin] in self.pose.as_chunks_mut().0.iter_mut().take(self.model.joint_count) {
            origin.now += offset;
            origin.anchor += offset;
        }
    }

    /// For a block of births. Each look-up needs the one before it and is likely to miss the cache, so each has a
    /// short loop of its own, in which the misses overlap.
    #[inline(never)]
    pub fn draw(&self, seed: Seed, ids: &[Cell<F4>], draws: &mut [Draw]) {
        let mut picks = [[0; 4]; BLOCK / 4];
        let mut shares = [[F4::ZERO; 4]; BLOCK / 4];
        for ((picks, shares), ids) in picks.iter_mut().zip(&mut shares).zip(ids) {
            let seeds = seed.of_particles(ids.get().to_bits());
            let reach = seeds.sample(REACH).sqrt();
            let across = seeds.sample(ACROSS) * reach;
            *shares = transpose([F4::ONE - reach, reach - across, across, F4::ZERO]);
            *picks = seeds.bits(TRIANGLE).to_array();
        }
        let picks = &mut picks.as_flattened_mut()[..draws.len()];
        picks.iter_mut().for_each(|pick| *pick = self.model.lottery.pick(*pick) as u32);
        let triangles = self.model.triangles();
        for ((draw, &mut pick), &shares) in draws.iter_mut().zip(picks).zip(shares.as_flattened()) {
            *draw = Draw { triangle: triangles[pick as usize], shares };
        }
        let vertices = self.model.vertices();
        let mut touched = 0.0;
        for draw in draws {
            for index in draw.triangle.corners {
                touched += vertices.get(index as usize).map_or(0.0, Vertex::touch);
            }
        }
        black_box(touched);
    }

    #[inline(always)]
    fn skin(&self, vertex: &Vertex, point: F4) -> Moving {
        let [x, y, z, _] = point.broadcast();
        let joints: &[[Entry; 4]] = self.pose.as_chunks().0;
        let mut world = Moving::default();
        for (&joint, &weight) in vertex.joints.iter().zip(&vertex.weights).take(self.model.most_weights) {
            let [a, b, c, origin] = &joints[usize::from(joint)];
            world.place += (a.now * x + b.now * y + (c.now * z + origin.now)) * weight;
            world.motion += (a.change * x + b.change * y + (c.change * z + origin.change)) * weight;
        }
        world
    }

    /// Morphs and then skins, as three.js does.
    #[inline(never)]
    fn morph(&self, vertex: &Vertex) -> Moving {
        let mut own = Moving { place: vertex.point(), motion: F4::ZERO };
        for morph in self.model.morphs()[vertex.first_morph as usize..].iter().take_while(|morph| morph.target > 0.0) {
            let influence = &self.pose[morph.target as usize];
            own.place += morph.lanes() * influence.now;
            own.motion += morph.lanes() * influence.change;
        }
        let now = self.skin_apart(vertex, own.place);
        let before = self.skin_apart(vertex, own.place - own.motion);
        Moving { place: now.place, motion: now.place - before.place + before.motion }
    }

    /// One copy for the rarer case keeps the download small.
    #[inline(never)]
    fn skin_apart(&self, vertex: &Vertex, point: F4) -> Moving {
        self.skin(vertex, point)
    }

    #[inline(always)]
    pub fn spot(&self, Draw { triangle, shares }: &Draw, with_color: bool) -> Spot {
        let mut corners = [F4::ZERO; 3];
        let [mut motion, mut color, mut uv] = [F4::ZERO; 3];
        // Hiding the length keeps the loop from being unrolled.
        let indices = black_box(triangle.corners.as_slice());
        for ((corner, &index), share) in corners.iter_mut().zip(indices).zip(bytemuck::cast_ref::<_, [f32; 4]>(shares))
        {
            let vertex = &self.model.vertices()[index as usize];
            let posed = if vertex.first_morph == 0 { self.skin(vertex, vertex.point()) } else { self.morph(vertex) };
            *corner = posed.place;
            motion += posed.motion * *share;
            color += vertex.color * *share;
            uv += F4::new([vertex.uv[0], vertex.uv[1], 0.0, 0.0]) * *share;
        }
        let material = 4 * self.model.joint_count + 2 * usize::from(triangle.material);
        let [side, least_alpha, ..] = self.pose[material + 1].now.broadcast();
        if with_color {
            let [u, v, ..] = uv.to_array();
            color = color * self.pose[material].now;
            color = self.model.maps.get(usize::from(triangle.map)).map_or(color, |map| color * map.color_at([u, v]));
        }
        let [a, b, c] = corners;
        let [_, toward_b, toward_c, _] = shares.broadcast();
        Spot {
            position: a + (b - a) * toward_b + (c - a) * toward_c,
            motion,
            normal: cross(b - a, c - a) * side,
            color: with_last(color, color.max(least_alpha)),
        }
    }
}

#[inline(always)]
fn cross(a: F4, b: F4) -> F4 {
    let next = |vector: F4| shuffle::<1, 2, 0, 3>(vector, vector);
    next(a * next(b) - next(a) * b)
}
