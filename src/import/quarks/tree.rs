//! Flattens a file's tree of nodes into a list of emitters, each with its place in the whole.

use glam::{Affine3A, Mat4};

use super::repair::repair;
use crate::effect::Transform;
use crate::json::{Json, count_to_text, join, quoted};
use crate::limits;
use crate::placement::bounded;
use crate::schema::{Compiler, Cursor, Described, Report, Setting, validate};

/// Keys that mean nothing to three.quarks on a `ps` object, and so must mean nothing in its files.
const NOT_IN_FILES: &[&str] = &[
    "startDelay",
    "maxParticles",
    "mirrors",
    "timeline",
    "readStartInSeconds",
    "prewarmSubEmitters",
    "rawColor",
    "colorAsAlpha",
    "castShadow",
    "receiveShadow",
];

/// A node that is no emitter, and may carry a geometry.
pub struct Mesh<'a> {
    pub uuid: &'a str,
    pub geometry: &'a str,
}

#[derive(Default)]
pub struct Tree<'a> {
    /// One more than the limit at most.
    pub emitters: Vec<Json>,
    pub tracks: Vec<&'a Json>,
    pub meshes: Vec<Mesh<'a>>,
}

/// What a node hands down to its children.
#[derive(Clone, Copy)]
struct Inherited {
    matrix: Affine3A,
    is_visible: bool,
    depth: usize,
}

/// How messages name a node.
#[inline(never)]
pub fn label(node: &Json) -> String {
    quoted(Some(node.text_at("name")).filter(|name| !name.is_empty()).unwrap_or(node.text_at("uuid")))
}

impl<'a> Tree<'a> {
    pub fn read(root: &'a Json, report: &Report) -> Tree<'a> {
        let mut tree = Tree::default();
        tree.visit(root, &Inherited { matrix: Affine3A::IDENTITY, is_visible: true, depth: 0 }, report);
        tree
    }

    fn visit(&mut self, node: &'a Json, parent: &Inherited, report: &Report) {
        if parent.depth >= limits::NODE_DEPTH {
            let remedy = join(&["the limit is ", &count_to_text(limits::NODE_DEPTH)]);
            return report.at("the depth of nodes").fail_as("too great", &remedy);
        }
        // The lists may double, and an emitter is copied.
        let listed = self.meshes.len() + self.tracks.len() + node.get("animationData").len();
        if !node.is_object() || !report.has_room(2 * (listed * size_of::<Mesh>() + own_bytes(node))) {
            return;
        }
        let label = label(node);
        let at = report.at(&label);
        let own = Inherited {
            matrix: bounded(parent.matrix * bounded(local_matrix(node, &at))),
            is_visible: parent.is_visible && node.get("visible").as_flag() != Some(false),
            depth: parent.depth + 1,
        };
        if node.is_a("ParticleEmitter") {
            self.add_emitter(node, &own, &at);
        } else if node.is_a("QuarksPrefab") {
            node.get("animationData").items().iter().for_each(|track| self.tracks.push(track));
        } else if node.find("ps").is_some() {
            at.warn("has a `ps` but its type is not ParticleEmitter; it was skipped");
        } else {
            self.meshes.push(Mesh { uuid: node.text_at("uuid"), geometry: node.text_at("geometry") });
        }
        for child in node.get("children").items() {
            self.visit(child, &own, report);
        }
    }

    fn add_emitter(&mut self, node: &Json, own: &Inherited, at: &Cursor) {
        let mut emitter = match node.get("ps") {
            _ if self.emitters.len() > limits::EMITTERS => return,
            ps @ Json::Object(_) => ps.clone(),
            Json::Null => Json::object(),
            other => return at.key("ps").fail(other, "use an object"),
        };
        NOT_IN_FILES.iter().for_each(|key| emitter.discard(key));
        emitter.set("name", node.get("name").clone());
        emitter.set("uuid", node.get("uuid").clone());
        emitter.set("visible", Json::Bool(own.is_visible));
        emitter.set("matrix", Json::numbers(&Mat4::from(own.matrix).to_cols_array().map(f64::from)));
        self.emitters.push(emitter);
    }
}

/// Without its children.
fn own_bytes(node: &Json) -> usize {
    node.entries().iter().filter(|(key, _)| key != "children").map(|(_, value)| value.bytes()).sum()
}

fn local_matrix(node: &Json, at: &Cursor) -> Affine3A {
    let mut transform = Json::object();
    for key in Transform::TABLE.keys {
        let quaternion = node.find("quaternion").filter(|_| key.name == "rotation");
        transform.set(key.name, quaternion.unwrap_or(node.get(key.name)).clone());
    }
    repair(Transform::TABLE, &mut transform, at);
    validate(Transform::KIND, &mut transform, at);
    if at.report.has_failed() {
        Affine3A::IDENTITY
    } else {
        Compiler::default().compile::<Transform>(&transform).affine()
    }
}
