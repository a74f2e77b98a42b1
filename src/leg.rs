//! An even move from one pose to another, which can be read at any moment. Times count a play's steps.

use glam::{Affine3A, Mat3, Quat, Vec3, Vec3A};

use crate::placement::bounded;
use crate::simd::{F4, V3, sin_cos};

/// The furthest that a leg is continued past its end, in its own lengths.
const LONGEST_FORECAST: f32 = 1.0;

/// Where an emitter was at one moment.
#[derive(Clone, Copy)]
pub struct Waypoint {
    pub time: f64,
    pub matrix: Affine3A,
    /// The matrix's.
    pub rotation: Quat,
    /// The origin of its play, about which it may be swinging.
    pub pivot: Vec3,
}

impl Waypoint {
    pub fn origin(&self) -> Vec3 {
        self.matrix.translation.into()
    }

    pub fn shift(&mut self, offset: Vec3) {
        self.matrix.translation += Vec3A::from(offset);
        self.pivot += offset;
    }

    fn about(&self, pivot: Vec3) -> Affine3A {
        Affine3A { translation: (self.origin() - pivot).into(), ..self.matrix }
    }
}

/// The moments of a set of births, as fractions of their step.
#[derive(Clone, Copy, Default)]
pub struct Spacing {
    pub first: f32,
    pub stride: f32,
}

impl Spacing {
    pub const fn all_at(moment: f32) -> Spacing {
        Spacing { first: moment, stride: 0.0 }
    }

    pub fn of(self, number: usize) -> f32 {
        self.first + self.stride * number as f32
    }

    /// Of the births from the `number`th on.
    pub fn after(self, number: usize) -> Spacing {
        Spacing { first: self.of(number), ..self }
    }

    /// Of four births, from the `number`th on.
    #[inline(always)]
    pub fn of_group(self, number: usize) -> F4 {
        (F4::new([0.0, 1.0, 2.0, 3.0]) + number as f32) * self.stride + self.first
    }
}

/// What changes on a leg beside the origin.
#[derive(Clone, Copy)]
struct Turn {
    axis: Vec3,
    angle: f32,
    /// The first matrix about the centre, turned by the whole angle. Only scale and shear tell it from the last.
    start: Affine3A,
    centre: Vec3,
    centre_move: Vec3,
}

/// A share is a place on it: 0 at its start and 1 at its end.
#[derive(Clone, Copy)]
pub struct Leg {
    pub end: Waypoint,
    pub begins: f64,
    /// Of the origin.
    pub displacement: Vec3,
    turn: Option<Turn>,
    /// The greatest share that is read.
    reach: f32,
}

/// A [`Leg`] as a GPU reads it, for one step.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct LegOrder {
    pub end: [f32; 12],
    pub displacement: [f32; 3],
    /// By how much the step begins after the leg's end.
    pub late: f32,
    pub duration: f32,
    pub reach: f32,
    /// Without a turn, all from here on is 0.
    pub turns: u32,
    pub axis: [f32; 3],
    pub angle: f32,
    pub start: [f32; 12],
    pub centre: [f32; 3],
    pub centre_move: [f32; 3],
}

fn quaternion(axis: Vec3, angle: f32) -> Quat {
    let (sin, cos) = sin_cos(angle / 2.0);
    Quat::from_vec4((axis * sin).extend(cos))
}

impl Turn {
    #[inline(never)]
    fn between(start: &Waypoint, end: &Waypoint) -> Turn {
        // A mirror image cannot be reached by turning.
        let flips = start.matrix.matrix3.determinant() * end.matrix.matrix3.determinant() < 0.0;
        let turn = if flips { Quat::IDENTITY } else { end.rotation * start.rotation.conjugate() };
        let turn = if turn.w < 0.0 { -turn } else { turn };
        let sine = turn.xyz().length();
        // An arc tangent from the lanes' sine, which is the same everywhere. Each round triples the digits.
        let half_angle = (0..2).fold(sine, |guess, _| {
            let (sin, cos) = sin_cos(guess);
            guess + sine * cos - turn.w * sin
        });
        let turned = Affine3A::from_quat(turn);
        let arm = end.origin() - end.pivot;
        let swings = (turn * (start.origin() - start.pivot)).distance_squared(arm) < 1e-6 * arm.length_squared();
        let [first_centre, centre] = [start, end].map(|it| if swings { it.pivot } else { it.origin() });
        Turn {
            axis: turn.xyz().normalize_or(Vec3::Z),
            angle: 2.0 * half_angle,
            start: if flips { end.about(centre) } else { turned * start.about(first_centre) },
            centre,
            centre_move: centre - first_centre,
        }
    }
}

impl Leg {
    #[inline(never)]
    pub fn new(start: &Waypoint, end: &Waypoint) -> Leg {
        let turn = (start.matrix.matrix3 != end.matrix.matrix3).then(|| Turn::between(start, end));
        Leg { end: *end, begins: start.time, displacement: end.origin() - start.origin(), turn, reach: 1.0 }
    }

    /// From time 0 to 1, without turning.
    pub fn straight(from: Vec3, matrix: Affine3A) -> Leg {
        let end = Waypoint { time: 1.0, matrix, rotation: Quat::IDENTITY, pivot: from };
        Leg { end, begins: 0.0, displacement: end.origin() - from, turn: None, reach: 1.0 }
    }

    pub fn duration(&self) -> f64 {
        (self.end.time - self.begins).max(1e-9)
    }

    pub fn is_still(&self) -> bool {
        self.displacement == Vec3::ZERO && self.turn.is_none()
    }

    /// Distance and angle together, per step.
    pub fn pace(&self) -> f32 {
        (self.displacement.length() + self.turn.map_or(0.0, |turn| turn.angle)) / self.duration() as f32
    }

    /// Continues it until `time`, at no more than the pace that came before it: one sudden move is no trend.
    pub fn forecast(&mut self, time: f64, earlier_pace: f32) {
        let steadiness = (earlier_pace / self.pace()).min(1.0);
        self.reach =
            1.0 + (((time - self.end.time) / self.duration()) as f32 * steadiness).clamp(0.0, LONGEST_FORECAST);
    }

    pub fn share_at(&self, time: f64) -> f32 {
        (1.0 + ((time - self.end.time) / self.duration()) as f32).max(0.0).min(self.reach)
    }

    /// The shares of births in the step that begins at `time`.
    #[inline(always)]
    pub fn shares(&self, time: f64, moments: F4) -> F4 {
        ((moments + (time - self.end.time) as f32) / self.duration() as f32 + 1.0).saturate(F4::splat(self.reach))
    }

    #[inline(never)]
    pub fn at(&self, time: f64) -> Waypoint {
        let beyond = self.share_at(time) - 1.0;
        let mut point = Waypoint { time, ..self.end };
        let Some(turn) = self.turn.filter(|_| beyond != 0.0) else {
            point.shift(self.displacement * beyond);
            return point;
        };
        let [start, end] = [turn.start, self.end.about(turn.centre)];
        let unturned = Affine3A {
            matrix3: end.matrix3 + (end.matrix3 - start.matrix3) * beyond,
            translation: start.translation.lerp(end.translation, 1.0 + beyond),
        };
        let rotation = quaternion(turn.axis, turn.angle * beyond);
        point.matrix = bounded(Affine3A::from_rotation_translation(rotation, turn.centre) * unturned);
        point.rotation = rotation * self.end.rotation;
        point.shift(turn.centre_move * beyond);
        point
    }

    /// Takes points of the emitter into the world, each at its own share.
    #[inline(always)]
    pub fn place(&self, points: V3, shares: F4) -> V3 {
        let beyond = shares - 1.0;
        let ends = points.transform(&Mat3::from(self.end.matrix.matrix3)) + V3::splat(self.end.origin());
        match &self.turn {
            None => ends + V3::splat(self.displacement) * beyond,
            Some(turn) => Leg::swing(turn, points, ends, beyond),
        }
    }

    #[inline(never)]
    fn swing(turn: &Turn, points: V3, ends: V3, beyond: F4) -> V3 {
        let starts = points.transform(&turn.start.matrix3.into()) + V3::splat(turn.start.translation.into());
        let ends = ends - V3::splat(turn.centre);
        let turned = (ends + (ends - starts) * beyond).turn(V3::splat(turn.axis), beyond * turn.angle);
        turned + V3::splat(turn.centre) + V3::splat(turn.centre_move) * beyond
    }

    #[inline(never)]
    pub fn order(&self, step_start: f64) -> LegOrder {
        let turn = self.turn.map_or_else(LegOrder::default, |turn| LegOrder {
            turns: 1,
            axis: turn.axis.into(),
            angle: turn.angle,
            start: turn.start.to_cols_array(),
            centre: turn.centre.into(),
            centre_move: turn.centre_move.into(),
            ..LegOrder::default()
        });
        LegOrder {
            end: self.end.matrix.to_cols_array(),
            displacement: self.displacement.into(),
            late: (step_start - self.end.time) as f32,
            duration: self.duration() as f32,
            reach: self.reach,
            ..turn
        }
    }

    /// The axis and the whole angle, if it turns.
    pub fn turning(&self) -> Option<(Vec3, f32)> {
        self.turn.map(|turn| (turn.axis, turn.angle))
    }

    pub fn shift(&mut self, offset: Vec3) {
        self.end.shift(offset);
        if let Some(turn) = &mut self.turn {
            turn.centre += offset;
        }
    }
}
