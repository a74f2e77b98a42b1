//! Turns the node tree of a three.quarks file into a flat list of emitter descriptions in today's spelling.

use glam::{Affine3A, Mat4};

use super::emitter::read_matrix;
use super::geometry;
use crate::emitter::bounded;
use crate::limits;
use crate::reader::{Json, Reading, quoted};

/// Keys that mean nothing to three.quarks on a `ps` object, and so must mean nothing in its files.
const NOT_IN_FILES: [&str; 12] = [
    "startDelay",
    "maxParticles",
    "timeline",
    "name",
    "uuid",
    "visible",
    "readStartInSeconds",
    "prewarmSubEmitters",
    "rawColor",
    "colorAsAlpha",
    "castShadow",
    "receiveShadow",
];

struct Import<'a> {
    file: &'a Json,
    reading: &'a Reading,
    emitters: Vec<Json>,
    tracks: Vec<&'a Json>,
    /// Nodes that carry a geometry: their uuid and the geometry's.
    meshes: Vec<(&'a str, &'a str)>,
}

/// The emitters, and the length of the prefab timeline.
pub fn flatten(file: &Json, reading: &Reading) -> (Vec<Json>, f64) {
    let mut import = Import { file, reading, emitters: Vec::new(), tracks: Vec::new(), meshes: Vec::new() };
    import.visit(file.find("object").unwrap_or(file), Affine3A::IDENTITY, true, 1);
    let mut emitters = std::mem::take(&mut import.emitters);
    if emitters.len() > limits::EMITTERS {
        return (emitters, 0.0);
    }
    let mut triangles = 0;
    for emitter in &mut emitters {
        import.respell(emitter);
        if triangles <= limits::TRIANGLES {
            triangles += import.resolve_surface(emitter);
        }
    }
    if triangles > limits::TRIANGLES {
        let remedy = format!("the limit is {} per file", limits::TRIANGLES);
        reading.fail("the number of mesh_surface triangles", "too great", &remedy);
    }
    let timeline = import.assign_tracks(&mut emitters);
    (emitters, timeline)
}

/// How messages name a node.
pub fn label(node: &Json) -> String {
    quoted(Some(node.get("name").as_text()).filter(|name| !name.is_empty()).unwrap_or(node.get("uuid").as_text()))
}

impl<'a> Import<'a> {
    fn visit(&mut self, node: &'a Json, parent: Affine3A, visible: bool, depth: usize) {
        if depth > limits::NODE_DEPTH {
            return self.reading.fail(
                "the depth of nodes",
                "too great",
                &format!("the limit is {}", limits::NODE_DEPTH),
            );
        }
        if !node.is_object() {
            return;
        }
        let mut transform = Json::object([]);
        for (from, to) in
            [("matrix", "matrix"), ("position", "position"), ("scale", "scale"), ("quaternion", "rotation")]
        {
            transform.set(to, node.get(from).clone());
        }
        if node.find("quaternion").is_none() {
            transform.set("rotation", node.get("rotation").clone());
        }
        let matrix = bounded(parent * bounded(read_matrix(&mut self.reading.fields(&transform, label(node)))));
        let visible = visible && *node.get("visible") != Json::Bool(false);
        match node.kind() {
            "ParticleEmitter" if self.emitters.len() <= limits::EMITTERS => self.add_emitter(node, matrix, visible),
            "QuarksPrefab" => self.tracks.extend(node.get("animationData").items()),
            _ if node.find("ps").is_some() => {
                self.reading.warn(&label(node), "has a `ps` but its type is not ParticleEmitter; it was skipped")
            }
            _ => self.meshes.push((node.get("uuid").as_text(), node.get("geometry").as_text())),
        }
        for child in node.get("children").items() {
            self.visit(child, matrix, visible, depth + 1);
        }
    }

    fn add_emitter(&mut self, node: &Json, matrix: Affine3A, visible: bool) {
        let mut emitter = match node.get("ps") {
            ps @ Json::Object(_) => ps.clone(),
            Json::Null => Json::object([]),
            other => return self.reading.fail(&format!("{}.ps", label(node)), &other.describe(), "use an object"),
        };
        NOT_IN_FILES.iter().for_each(|key| emitter.remove(key));
        for key in ["name", "uuid"] {
            emitter.set(key, node.get(key).clone());
        }
        emitter.set("visible", Json::Bool(visible));
        emitter.set("matrix", Json::numbers(&Mat4::from(matrix).to_cols_array().map(f64::from)));
        self.emitters.push(emitter);
    }

    fn respell(&self, emitter: &mut Json) {
        let name = label(emitter);
        let before_materials = emitter.get("material").as_text().is_empty();
        if before_materials {
            let mut material = Json::object([]);
            if let Some(texture @ Json::Text(_)) = emitter.find("texture") {
                material.set("map", texture.clone());
                material.set("blending", Json::Number(emitter.number_or("blending", 1.0)));
                material.set("transparent", Json::Bool(*emitter.get("transparent") != Json::Bool(false)));
            }
            emitter.set("material", material);
        }
        if emitter.number_or("layers", 0.0) == 0.0 {
            emitter.remove("layers");
        }
        if !emitter.get("rendererEmitterSettings").is_object() {
            emitter.set("rendererEmitterSettings", Json::object([]));
        }
        let speed_factor = emitter.get("speedFactor").clone();
        if let Some(settings) = emitter.get_mut("rendererEmitterSettings").filter(|_| !speed_factor.is_null()) {
            settings.set("speedFactor", speed_factor);
        }
        if emitter.get("instancingGeometry").is_object() {
            emitter.remove("instancingGeometry");
            self.reading.warn(&name, "has its geometry inline, which three.quarks no longer reads; a quad is used");
        }
        // ColorRange changed its meaning in 0.11. Version "2.0" straddles that release.
        let maybe_ramp = emitter.number_or("version", 1.0) < 3.0;
        if let Some(color) = emitter.get_mut("startColor") {
            respell_gradients(color);
        }
        let Some(Json::List(behaviors)) = emitter.get_mut("behaviors") else { return };
        behaviors.retain(Json::is_object);
        for behavior in behaviors {
            if behavior.get("magnitude").is_null()
                && let Some(force) = behavior.find("force")
            {
                behavior.set("magnitude", force.clone());
            }
            if behavior.find("func").is_some() {
                self.reading
                    .warn(&name, "has a curve under `func`, which three.quarks no longer reads; defaults are used");
            }
            let Some(color) = behavior.get_mut("color") else { continue };
            respell_gradients(color);
            if maybe_ramp && color.kind() == "ColorRange" {
                let message = "has a ColorRange that was a ramp over life before three.quarks 0.11 and is now a random \
                               colour; use a Gradient for a ramp";
                self.reading.warn(&name, message);
            }
        }
    }

    /// Gives a `mesh_surface` shape its triangles, and returns how many.
    fn resolve_surface(&self, emitter: &mut Json) -> usize {
        let name = label(emitter);
        let Some(shape) = emitter.get_mut("shape").filter(|shape| shape.kind() == "mesh_surface") else { return 0 };
        let named = ["geometry", "mesh"].map(|key| shape.get(key).as_text());
        let of_nodes = named.map(|uuid| self.meshes.iter().find(|(node, _)| *node == uuid).map_or("", |mesh| mesh.1));
        let geometries = self.file.get("geometries").items();
        let find = |uuid: &&str| geometries.iter().find(|geometry| geometry.get("uuid").as_text() == *uuid);
        let found = named.iter().chain(&of_nodes).filter(|uuid| !uuid.is_empty()).find_map(find);
        let problem = match found.map(geometry::triangles) {
            Some(Some(triangles)) if !triangles.is_empty() => {
                let count = triangles.len() / 9;
                shape.set("triangles", Json::Numbers(triangles));
                return count;
            }
            Some(Some(_)) => "has no index",
            Some(None) => "can only be built by EffectLoader",
            None => "is missing",
        };
        self.reading.warn(&name, &format!("emits from its origin, because its mesh_surface geometry {problem}"));
        0
    }

    fn assign_tracks(&self, emitters: &mut [Json]) -> f64 {
        let mut timeline = 0.0f64;
        for track in self.tracks.iter().take(limits::BURST_WAVES) {
            let [start, mut duration] = ["startTime", "duration"].map(|key| seconds_at(track, key, 0.0));
            if track.kind() == "ps" {
                let uuid = track.get("targetUUID");
                let Some(emitter) = emitters.iter_mut().find(|emitter| emitter.get("uuid") == uuid) else {
                    self.reading
                        .warn(&format!("The prefab track for {}", uuid.describe()), "names no emitter and was skipped");
                    continue;
                };
                if duration == 0.0 {
                    duration = seconds_at(emitter, "duration", 1.0);
                }
                let entry = Json::object([("startTime", Json::Number(start)), ("duration", Json::Number(duration))]);
                match emitter.get_mut("timeline") {
                    Some(Json::List(entries)) => entries.push(entry),
                    _ => emitter.set("timeline", Json::List(vec![entry])),
                }
            }
            timeline = timeline.max(start + duration);
        }
        timeline
    }
}

#[expect(clippy::manual_clamp, reason = "clamp would let NaN through")]
fn seconds_at(json: &Json, key: &str, default: f64) -> f64 {
    json.number_or(key, default).max(0.0).min(1e9)
}

/// An old gradient is a list of two-colour ramps: a key at each start, and the last ramp's end at 1.
fn respell_gradients(color: &mut Json) {
    for key in ["gradient1", "gradient2"] {
        if let Some(gradient) = color.get_mut(key) {
            respell_gradients(gradient);
        }
    }
    let Json::List(ramps) = color.get("functions") else { return };
    let starts = ramps.iter().map(|ramp| (ramp.get("function").get("a"), ramp.get("start").clone()));
    let keys = starts.chain(ramps.last().map(|ramp| (ramp.get("function").get("b"), Json::Number(1.0))));
    let (mut colors, mut alphas) = (Vec::new(), Vec::new());
    for (value, position) in keys {
        colors.push(Json::List(vec![value.clone(), position.clone()]));
        alphas.push(Json::List(vec![value.find("a").cloned().unwrap_or(Json::Number(1.0)), position]));
    }
    color.set("color", Json::List(colors));
    color.set("alpha", Json::List(alphas));
}
