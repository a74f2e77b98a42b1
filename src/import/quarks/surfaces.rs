//! Gives `mesh_surface` shapes the triangles of the geometries that they name.

use super::geometry;
use super::tree::Mesh;
use crate::json::{Json, count_to_text, join};
use crate::limits;
use crate::schema::Cursor;

pub struct Surfaces<'a> {
    geometries: &'a [Json],
    meshes: &'a [Mesh<'a>],
    /// So far, in the whole file.
    triangles: usize,
}

impl<'a> Surfaces<'a> {
    pub fn new(file: &'a Json, meshes: &'a [Mesh<'a>]) -> Surfaces<'a> {
        Surfaces { geometries: file.get("geometries").items(), meshes, triangles: 0 }
    }

    #[inline(never)]
    fn geometry(&self, uuid: &str) -> Option<&'a Json> {
        self.geometries.iter().find(|geometry| !uuid.is_empty() && geometry.text_at("uuid") == uuid)
    }

    #[inline(never)]
    fn geometry_of_node(&self, uuid: &str) -> Option<&'a Json> {
        self.geometry(self.meshes.iter().find(|mesh| mesh.uuid == uuid)?.geometry)
    }

    /// Either key may name a geometry, or a node that carries one.
    fn find(&self, shape: &Json) -> Option<&'a Json> {
        let named = [shape.text_at("geometry"), shape.text_at("mesh")];
        let direct = named.iter().find_map(|uuid| self.geometry(uuid));
        direct.or_else(|| named.iter().find_map(|uuid| self.geometry_of_node(uuid)))
    }

    pub fn resolve(&mut self, emitter: &mut Json, at: &Cursor) {
        let Some(shape) = emitter.get_mut("shape").filter(|shape| shape.is_a("mesh_surface")) else { return };
        let found = self.find(shape);
        if at.report.has_failed() || !at.report.has_room(found.map_or(0, geometry::bytes_to_build)) {
            return;
        }
        let problem = match found.map(geometry::triangles) {
            Some(Some(numbers)) if !numbers.is_empty() => {
                self.triangles += numbers.len() / 9;
                if self.triangles > limits::TRIANGLES {
                    let remedy = join(&["the limit is ", &count_to_text(limits::TRIANGLES), " per file"]);
                    at.report.at("the number of mesh_surface triangles").fail_as("too great", &remedy);
                }
                return shape.set("triangles", Json::Numbers(numbers));
            }
            Some(Some(_)) => "has no index",
            Some(None) => "can only be built by EffectLoader",
            None => "is missing",
        };
        at.warn(&join(&["emits from its origin, because its mesh_surface geometry ", problem]));
    }
}
