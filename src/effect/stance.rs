//! How a particle's shape stands on its position, and which particles are drawn in front.

use glam::{Vec2, Vec3};

use super::mode::{Mode, only_for};
use crate::json::Json;
use crate::schema::{Cursor, Range, Table, Unread, choices, key, table};

const TURNABLE: &[&str] = &[Mode::Billboard.word(), Mode::Mesh.word()];
const SHAPES: &[&str] = &[
    Mode::Billboard.word(),
    Mode::Stretched.word(),
    Mode::Mesh.word(),
    Mode::Horizontal.word(),
    Mode::Vertical.word(),
];

choices! {
    pub enum Alignment {
        Auto = "auto",
        View = "view",
        World = "world",
        Local = "local",
        Velocity = "velocity",
    }
}

choices! {
    pub enum SortMode {
        None = "none",
        OldestInFront = "oldestInFront",
        YoungestInFront = "youngestInFront",
    }
}

table! {
    /// How a shape is placed, and in which order.
    pub struct Stance = Table::named("").rule(check_size_limits);
    keys {
        /// Moves the shape off the point about which it turns and grows. With `[0, 0.5, 0]` a quad stands on that point.
        pub pivot: Vec3 = only_for(SHAPES, "pivot").unit("particle sizes"),
        /// The chances that a particle is mirrored in X, and in Y.
        pub flip: Vec2 = only_for(SHAPES, "flip").rule(check_chances),
        /// The axes that its rotation starts from. By default `'auto'`.
        pub alignment: Alignment = only_for(TURNABLE, "renderAlignment").optional(),
        /// The least size or width on screen.
        pub min_size: f32 = key("minParticleSize").default(0.0).range(Range::NOT_NEGATIVE).unit("viewport heights"),
        /// What `minParticleSize` enlarges gets as much fainter, and so gives the light that it would have.
        _min_fades: Unread<bool> = key("minSizeFades").optional(),
        /// The greatest. By default there is none.
        _max_size: Unread<f64> = key("maxParticleSize").range(Range::NOT_NEGATIVE).unit("viewport heights"),
        /// Draws an emitter's particles in the order of their births, whatever their distance.
        pub sort_mode: SortMode = key("sortMode").rule(check_sort_mode),
        /// A sorting bias: its draw call is ordered as if it lay so much further from the camera.
        _bias: Unread<f64> = key("sortingFudge").default(0.0).unit("units"),
    }
}

fn check_chances(chances: &mut Json, at: &Cursor) {
    if let Some(chance) = chances.items().iter().find(|chance| !Range::UNIT.contains(chance.as_number())) {
        at.fail(chance, &Range::UNIT.remedy());
    }
}

fn check_sort_mode(order: &mut Json, at: &Cursor) {
    if order.as_text() == SortMode::OldestInFront.word() && at.earlier("renderMode").as_text() == Mode::Ribbon.word() {
        at.warn_of(order, "a ribbon always has its youngest in front");
    }
}

fn check_size_limits(emitter: &mut Json, at: &Cursor) {
    if emitter.number_or("maxParticleSize", f64::MAX) < emitter.number_at("minParticleSize") {
        at.fail_key(emitter, "maxParticleSize", "use at least minParticleSize");
    }
    if emitter.get("minSizeFades").as_flag() == Some(true) && emitter.number_at("minParticleSize") == 0.0 {
        at.key("minSizeFades").warn("has no effect without minParticleSize");
    }
}

impl Stance {
    /// A quad lies in a plane that is not the screen's.
    pub fn leaves_view(&self) -> bool {
        !matches!(self.alignment, Alignment::Auto | Alignment::View)
    }
}
