//! The `mesh` shape, and the triangles that a play gives it. `js/core/model.ts` writes the records that are read here.

use bytemuck::{Pod, Zeroable};

use super::form::{Form, Launch, Placing};
use super::lottery::Lottery;
use super::picture::Picture;
use crate::generator::Number;
use crate::json::Json;
use crate::schema::{Table, key, table};
use crate::simd::{F4, V3};

table! {
    /// Births spread evenly over the play's `mesh` as it is posed now, heading along its faces' normals.
    pub struct MeshShape = Table::typed("mesh");
    keys {
        /// Multiplies each particle's `startColor` by the material's colour, its map and the vertex colours.
        pub inherits_color: bool = key("inheritColor"),
        /// The share of the surface's own velocity that is added.
        pub velocity_share: Number = key("inheritVelocity").default(0.0),
    }
}

/// Where its births wait until the emitter takes them to its mesh.
pub struct Origin;

impl Form for Origin {
    fn launch(&self, _: &Placing) -> Launch {
        Launch { position: V3::ZERO, heading: V3::Z }
    }
}

/// An unskinned vertex follows one joint, which is its mesh.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    position: [f32; 3],
    /// Its offsets run from this one to the next without a target.
    pub first_morph: u32,
    pub weights: [f32; 4],
    pub joints: [u16; 4],
    /// From the map's top left corner.
    pub uv: [f32; 2],
    pub color: F4,
}

impl Vertex {
    /// Reads both of its ends, which may lie in two cache lines.
    #[inline(always)]
    pub fn touch(&self) -> f32 {
        self.position[0] + self.color.to_array()[3]
    }

    #[inline(always)]
    pub fn point(&self) -> F4 {
        let [x, y, z] = self.position;
        F4::new([x, y, z, 0.0])
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Triangle {
    pub corners: [u32; 3],
    pub material: u16,
    /// Past the last if it has none.
    pub map: u16,
}

/// What one morph target adds to one vertex.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Morph {
    offset: [f32; 3],
    /// The place of the target's influence in a pose, or 0 for none.
    pub target: f32,
}

impl Morph {
    /// The fourth is of no use.
    pub fn lanes(self) -> F4 {
        let [x, y, z] = self.offset;
        F4::new([x, y, z, self.target])
    }
}

pub struct Map {
    picture: Picture,
    /// Along each axis: 0 if it is clamped, 1 if it repeats, 2 if it mirrors.
    periods: [f32; 2],
}

impl Map {
    #[inline(never)]
    pub fn color_at(&self, uv: [f32; 2]) -> F4 {
        let Picture { columns, rows, .. } = self.picture;
        let line = |axis: usize, count: usize| {
            let period = self.periods[axis];
            let wrapped = uv[axis] - if period > 0.0 { (uv[axis] / period).floor() * period } else { 0.0 };
            let share = if period > 1.0 { 1.0 - (wrapped - 1.0).abs() } else { wrapped };
            ((share * count as f32) as usize).min(count.saturating_sub(1))
        };
        self.picture.color(line(1, rows) * columns + line(0, columns))
    }
}

/// All that does not change as a mesh moves. Any number of plays share it.
pub struct Model {
    vertices: Vec<f32>,
    triangles: Vec<f32>,
    morphs: Vec<f32>,
    pub lottery: Lottery,
    pub maps: Vec<Map>,
    pub joint_count: usize,
    /// No vertex has a weight after so many.
    pub most_weights: usize,
}

impl Model {
    pub fn new(mut json: Json) -> Model {
        let read_map = |map: &Json| {
            let count = |key| map.number_at(key) as usize;
            let is_srgb = map.get("isSrgb").as_flag() == Some(true);
            Map {
                picture: Picture::new(count("columns"), count("rows"), map.get("pixels").as_numbers(), is_srgb),
                periods: [map.number_at("periodU") as f32, map.number_at("periodV") as f32],
            }
        };
        Model {
            lottery: Lottery::new(json.get("areas").as_numbers()),
            maps: json.get("maps").items().iter().map(read_map).collect(),
            joint_count: json.number_at("jointCount") as usize,
            most_weights: json.number_at("mostWeights") as usize,
            vertices: take_numbers(&mut json, "vertices"),
            triangles: take_numbers(&mut json, "triangles"),
            morphs: take_numbers(&mut json, "morphs"),
        }
    }

    /// Gives its lists one by one, for a GPU: `js/compute/wgsl/on-mesh.ts` reads them.
    pub fn write(&self, list: &mut dyn FnMut(&[u32])) {
        list(self.lottery.words());
        for numbers in [&self.vertices, &self.triangles, &self.morphs] {
            list(bytemuck::cast_slice(numbers));
        }
        for Map { picture, periods: [period_u, period_v] } in &self.maps {
            list(bytemuck::cast_slice(&[picture.columns as f32, picture.rows as f32, *period_u, *period_v]));
            list(bytemuck::cast_slice(&picture.levels));
            list(&picture.pixels);
        }
    }

    #[inline(always)]
    pub fn vertices(&self) -> &[Vertex] {
        bytemuck::cast_slice(&self.vertices)
    }

    #[inline(always)]
    pub fn triangles(&self) -> &[Triangle] {
        bytemuck::cast_slice(&self.triangles)
    }

    #[inline(always)]
    pub fn morphs(&self) -> &[Morph] {
        bytemuck::cast_slice(&self.morphs)
    }
}

#[inline(never)]
fn take_numbers(json: &mut Json, key: &str) -> Vec<f32> {
    if let Some(Json::Numbers(numbers)) = json.get_mut(key) { std::mem::take(numbers) } else { Vec::new() }
}
