//! The straight-sided shapes in the XY plane.

use super::fill::Fill;
use super::form::{Facing, Form, Launch, Placing, length};
use super::sweep::Sweep;
use super::transform::Transform;
use crate::generator::Number;
use crate::random::SampleKey;
use crate::schema::{Range, Table, Unread, group, key, table};
use crate::simd::{F4, V3};

table! {
    /// Births on or within an outline, heading outward in its plane.
    pub struct Rectangle = Table::typed("rectangle");
    keys {
        /// Along X.
        width: Number = length("width"),
        /// Along Y.
        height: Number = length("height"),
        fill: Fill = group(),
        sweep: Sweep = group(),
        _transform: Unread<Transform> = group(),
    }
}

impl Rectangle {
    /// Anticlockwise from the lower left corner. Outside `0..1` the first or last side runs on, as in three.quarks.
    fn outline(&self, births: &Placing) -> V3 {
        let width = self.width.get(births.parameters);
        let height = self.height.get(births.parameters);
        let walked = self.sweep.along(&births.sweep, births.seeds) * (2.0 * (width + height));
        let side = |before: f32, length: f32| (walked - before).max(F4::ZERO).min(F4::splat(length));
        let x = walked.min(F4::splat(width)) - side(width + height, width) - width / 2.0;
        let y = side(width, height) - side(2.0 * width + height, f32::MAX) - height / 2.0;
        V3::new(x, y, F4::ZERO)
    }
}

impl Form for Rectangle {
    fn launch(&self, births: &Placing) -> Launch {
        let edge = self.outline(births);
        Launch { position: edge * self.fill.reach(births, false), heading: edge.unit_or(V3::ZERO) }
    }

    fn sweep(&self) -> Option<&Sweep> {
        Some(&self.sweep)
    }

    fn facing(&self) -> Option<Facing> {
        Some(Facing::Velocity)
    }
}

table! {
    /// Births along X, heading along +Y.
    pub struct Edge = Table::typed("edge");
    keys {
        /// Half its length.
        radius: Number = length("radius"),
        sweep: Sweep = group(),
        _transform: Unread<Transform> = group(),
    }
}

impl Form for Edge {
    fn launch(&self, births: &Placing) -> Launch {
        let along = self.sweep.along(&births.sweep, births.seeds);
        Launch {
            position: V3 { x: (along * 2.0 - 1.0) * self.radius.get(births.parameters), ..V3::ZERO },
            heading: V3::Y,
        }
    }

    fn sweep(&self) -> Option<&Sweep> {
        Some(&self.sweep)
    }
}

const GRID_LINES: Range = Range::new(1.0, 1e6);
const COLUMN: SampleKey = SampleKey::named("shape.column");
const ROW: SampleKey = SampleKey::named("shape.row");

table! {
    /// Births at random points of a grid, heading along +Z.
    pub struct Grid = Table::typed("grid");
    keys {
        /// Along X.
        width: Number = length("width"),
        /// Along Y.
        height: Number = length("height"),
        /// Points along X.
        columns: f32 = key("column").default(10.0).range(GRID_LINES),
        /// Points along Y.
        rows: f32 = key("row").default(10.0).range(GRID_LINES),
        _transform: Unread<Transform> = group(),
    }
}

impl Form for Grid {
    fn launch(&self, births: &Placing) -> Launch {
        let line = |key, count: f32, extent: f32| ((births.sample(key) * count).floor() / count - 0.5) * extent;
        let position = V3::new(
            line(COLUMN, self.columns, self.width.get(births.parameters)),
            line(ROW, self.rows, self.height.get(births.parameters)),
            F4::ZERO,
        );
        Launch { position, heading: V3::Z }
    }
}
