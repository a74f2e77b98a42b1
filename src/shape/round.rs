//! The shapes that go round the Z axis.

use std::f64::consts::{FRAC_PI_6, TAU};

use super::fill::Fill;
use super::form::{DEPTH, Facing, Form, Launch, Placing, length};
use super::sweep::Sweep;
use super::transform::Transform;
use crate::generator::Number;
use crate::json::Json;
use crate::random::{SampleKey, any_direction};
use crate::schema::{Cursor, Range, Table, Unread, group, key, table};
use crate::simd::{F4, V3, sin_cos};

/// The second angle of a direction: from the pole of a sphere, or round the tube of a donut.
const ELEVATION: SampleKey = SampleKey::named("shape.elevation");
const SLICE: SampleKey = SampleKey::named("shape.length");
const AZIMUTH: SampleKey = SampleKey::named("shape.azimuth");

table! {
    /// The extent of a round shape.
    struct Round = Table::named("round");
    keys {
        /// From the axis to the rim.
        radius: Number = length("radius"),
        /// How much of a full turn it covers.
        arc: Number = key("arc").default(TAU).unit("rad"),
        fill: Fill = group(),
        sweep: Sweep = group(),
        _transform: Unread<Transform> = group(),
    }
}

/// A place on a disc.
struct Spoke {
    /// A unit vector in the XY plane.
    outward: V3,
    /// The share of the radius.
    reach: F4,
}

impl Round {
    #[inline(never)]
    fn spoke(&self, births: &Placing, is_solid: bool) -> Spoke {
        let (sin, cos) = (self.sweep.along(&births.sweep, births.seeds) * self.arc.get(births.parameters)).sin_cos();
        Spoke { outward: V3::new(cos, sin, F4::ZERO), reach: self.fill.reach(births, is_solid) }
    }

    /// `lowest` is the lowest `z` of the directions.
    #[inline(never)]
    fn ball(&self, lowest: f32, births: &Placing) -> Launch {
        let Spoke { outward, reach } = self.spoke(births, true);
        let heading = raised(outward, F4::splat(lowest).lerp(F4::ONE, births.seeds.sample(ELEVATION)));
        Launch { position: heading * (reach * self.radius.get(births.parameters)), heading }
    }
}

/// The unit vector above `outward` at the height `z`.
#[inline(always)]
fn raised(outward: V3, z: F4) -> V3 {
    V3 { z, ..outward * (F4::ONE - z * z).max(F4::ZERO).sqrt() }
}

table! {
    /// Births at the origin, heading any way at a random share of the speed, which fills a ball evenly.
    pub struct Point = Table::typed("point");
    keys {
        _transform: Unread<Transform> = group(),
    }
}

impl Form for Point {
    fn launch(&self, births: &Placing) -> Launch {
        let direction = any_direction(births.seeds, [AZIMUTH, ELEVATION]);
        Launch { position: V3::ZERO, heading: direction * (F4::ONE - births.sample(DEPTH)).cbrt() }
    }

    fn facing(&self) -> Option<Facing> {
        Some(Facing::Velocity)
    }
}

table! {
    /// Births in a ball, heading outward.
    pub struct Sphere = Table::typed("sphere");
    keys {
        round: Round = group(),
    }
}

impl Form for Sphere {
    fn launch(&self, births: &Placing) -> Launch {
        self.round.ball(-1.0, births)
    }

    fn sweep(&self) -> Option<&Sweep> {
        Some(&self.round.sweep)
    }

    fn facing(&self) -> Option<Facing> {
        Some(Facing::Position)
    }
}

table! {
    /// Births in the +Z half of a ball, heading outward.
    pub struct Hemisphere = Table::typed("hemisphere");
    keys {
        round: Round = group(),
    }
}

impl Form for Hemisphere {
    fn launch(&self, births: &Placing) -> Launch {
        self.round.ball(0.0, births)
    }

    fn sweep(&self) -> Option<&Sweep> {
        Some(&self.round.sweep)
    }

    fn facing(&self) -> Option<Facing> {
        Some(Facing::Position)
    }
}

table! {
    /// Births on a disc, heading outward in its plane.
    pub struct Circle = Table::typed("circle");
    keys {
        round: Round = group(),
    }
}

impl Form for Circle {
    fn launch(&self, births: &Placing) -> Launch {
        let Spoke { outward, reach } = self.round.spoke(births, false);
        Launch { position: outward * (reach * self.round.radius.get(births.parameters)), heading: outward }
    }

    fn sweep(&self) -> Option<&Sweep> {
        Some(&self.round.sweep)
    }
}

table! {
    /// Births on a disc, heading along +Z and leaning out more toward the rim.
    pub struct Cone = Table::typed("cone");
    keys {
        round: Round = group(),
        /// The lean at the rim.
        angle: Number = key("angle").default(FRAC_PI_6).unit("rad"),
        /// With it, births fill the cone evenly up to this far along Z.
        length: Option<Number> = key("length").advised(Range::NOT_NEGATIVE).unit("units"),
        /// Births head straight away from the cone's tip, at their whole speed. `length` then moves each along its heading.
        is_from_tip: bool = key("fromTip").optional(),
    }
}

/// The cosine of 89 degrees. A ray that is flatter reaches no further.
const FLATTEST: f32 = 0.017_452_4;

impl Cone {
    /// `spot` is on the unit disc.
    #[inline(never)]
    fn ray(&self, spot: V3, births: &Placing) -> Launch {
        let (sin, cos) = sin_cos(self.angle.get(births.parameters));
        let heading = V3 { z: F4::splat(cos), ..spot * F4::splat(sin) }.unit_or(V3::Z);
        let length = self.length.as_ref().map_or(0.0, |length| length.get(births.parameters));
        let distance = births.sample(SLICE) * length / heading.z.max(F4::splat(FLATTEST));
        Launch { position: spot * F4::splat(self.round.radius.get(births.parameters)) + heading * distance, heading }
    }

    /// The height below which this share of its volume lies, and its radius there.
    #[inline(never)]
    fn slice(&self, length: &Number, births: &Placing) -> (F4, F4) {
        let length = length.get(births.parameters);
        let share = births.sample(SLICE);
        let (sin, cos) = sin_cos(self.angle.get(births.parameters));
        let base = self.round.radius.get(births.parameters).abs();
        let top = (base + length * sin / cos.max(1e-3)).max(0.0);
        // In units of the widest radius, so that no cube overflows. The least one makes a line a thin cylinder.
        let widest = base.max(top).max(1e-12);
        let [base, top] = [base, top].map(|radius| F4::splat(radius.max(1e-12) / widest));
        let radius = (base * base * base).lerp(top * top * top, share).cbrt();
        // A difference of cubes over the difference of their roots, which holds for a cylinder too.
        let area_up_to = |radius: F4| (radius + base) * radius + base * base;
        (share * area_up_to(top) / area_up_to(radius) * length, radius * widest)
    }
}

impl Form for Cone {
    fn launch(&self, births: &Placing) -> Launch {
        let Spoke { outward, reach } = self.round.spoke(births, false);
        let reach = if self.round.fill.is_even { reach } else { reach.max(F4::ZERO).sqrt() };
        if self.is_from_tip {
            return self.ray(outward * reach, births);
        }
        let (sin, cos) = (reach * self.angle.get(births.parameters)).sin_cos();
        let heading = V3 { z: cos, ..outward * (reach * sin) };
        let (z, radius) = match &self.length {
            Some(length) => self.slice(length, births),
            None => (F4::ZERO, F4::splat(self.round.radius.get(births.parameters))),
        };
        Launch { position: V3 { z, ..outward * (reach * radius) }, heading }
    }

    fn sweep(&self) -> Option<&Sweep> {
        Some(&self.round.sweep)
    }
}

table! {
    /// Births in a ring-shaped tube, heading out of the tube.
    pub struct Donut = Table::typed("donut").rule(default_tube);
    keys {
        round: Round = group(),
        /// The tube's own radius. By default, a fifth of `radius`.
        tube: Number = length("donutRadius").default_derived(),
    }
}

fn default_tube(donut: &mut Json, _: &Cursor) {
    if donut.get("donutRadius").is_null() {
        donut.set("donutRadius", Number::times(donut.get("radius"), 0.2));
    }
}

impl Form for Donut {
    fn launch(&self, births: &Placing) -> Launch {
        let Spoke { outward, reach } = self.round.spoke(births, false);
        let (sin, cos) = (births.sample(ELEVATION) * TAU as f32).sin_cos();
        let offset = V3 { z: sin, ..outward * cos } * (reach * self.tube.get(births.parameters));
        Launch {
            position: outward * F4::splat(self.round.radius.get(births.parameters)) + offset,
            heading: offset.unit_or(V3::ZERO),
        }
    }

    fn sweep(&self) -> Option<&Sweep> {
        Some(&self.round.sweep)
    }

    fn facing(&self) -> Option<Facing> {
        Some(Facing::Velocity)
    }
}
