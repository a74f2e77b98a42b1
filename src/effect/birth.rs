//! What an emitter gives each particle at birth.

use crate::generator::{Color, ROTATION_GENERATORS, Rotation, Size, Value, read_at_zero};
use crate::json::Json;
use crate::schema::{Either, Kind, Node, Range, Setting, Shorthand, Table, choices, key, table};
use crate::shape::Shape;
use crate::store::{Column, shared_columns};

choices! {
    enum RotationAxis { Z = "z", Emission = "emission" }
}

pub enum StartRotation {
    Angle(Value),
    Spatial(Rotation),
}

fn is_spatial(json: &Json) -> bool {
    ROTATION_GENERATORS.place_of(json).is_some()
}

impl Setting for StartRotation {
    const KIND: Kind = Kind::Either(&Either {
        name: "value or rotation",
        shorthands: &[Shorthand { fits: is_spatial, kind: Rotation::KIND }],
        otherwise: Value::KIND,
    });

    fn compile(node: &Node) -> StartRotation {
        if is_spatial(node.json) {
            StartRotation::Spatial(Rotation::compile(node))
        } else {
            StartRotation::Angle(Value::compile(node))
        }
    }
}

// `Particle.memory` lists a particle's samples in the order of these keys, and programs may count on it.
table! {
    /// What a particle starts with.
    pub struct Birth = Table::named("birth");
    keys {
        /// Where it is born, and which way it heads.
        pub shape: Shape = key("shape").default_word("sphere"),
        /// Its colour.
        pub color: Color = key("startColor").default_parts(Color::WHITE),
        /// Along the shape's heading.
        pub speed: Value = key("startSpeed").default(1.0).unit("units/s"),
        /// How long it lives.
        pub life: Value = key("startLife").default(5.0).advised(Range::NOT_NEGATIVE).unit("s"),
        /// A sprite's or trail's width, or a mesh's scale.
        pub size: Size = key("startSize").default(1.0).advised(Range::NOT_NEGATIVE).unit("units"),
        /// The sprite-sheet frame. It is read at 0.
        pub tile: Value = key("startTileIndex").default(0.0).rule(read_at_zero),
        /// An angle about Z, or for meshes a rotation.
        pub rotation: StartRotation = key("startRotation").default(0.0).unit("rad"),
        /// What a mesh's angle turns it about: Z, or an axis across both Z and its heading, so that debris tumbles forward.
        _axis: RotationAxis = key("rotationAxis").optional(),
        /// Turns a mesh's -Z along its heading, after its start rotation. By default, some shapes turn a mesh that has none.
        pub aligns: Option<bool> = key("alignToDirection").optional(),
    }
    derived(node) {
        /// Each particle's axis of rotation, unless that is Z.
        pub axes: Option<Column<[f32; 3]>> =
            (_axis == RotationAxis::Emission).then(|| node.shared_column(shared_columns::ROTATION_AXIS)),
    }
}
