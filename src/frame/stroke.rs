//! From the points of one strip to its records: smooths them, cuts them to length, and shades them along it.

use std::cell::Cell;
use std::slice::ChunksExactMut;

use super::records::{Along, PLACE_BASE, Part, Segment, Sides, Sprite};
use super::transform::Transform;
use crate::behavior::AlongLength;
use crate::effect::{EmitterSpec, Mode, Strip, TextureMode};
use crate::simd::{F4, dot_of, length_of, per_row, unit_of, with_last};
use crate::store::{Marks, Point, Rows};

/// A neighbour that is this share of a chord's length has half its say in the curve.
const FAINT_NEIGHBOUR: f32 = 0.1;

/// Draws the strips of one emitter.
pub struct Pen<'a> {
    pub spec: &'a EmitterSpec,
    pub strip: &'a Strip,
    pub rows: Rows<'a>,
    pub sprites: Sprites<'a>,
    /// The play's.
    pub size_scale: f32,
    /// Takes a distance between points into the units of the description.
    pub per_length: f32,
    /// The strip that is to be drawn, from its head on, with ages.
    pub points: &'a mut [Point],
    pub count: usize,
    /// Room for them once they are smoothed.
    pub curve: &'a mut [Point],
    pub out: ChunksExactMut<'a, F4>,
}

/// The records of an emitter's rows, as if they were sprites.
#[derive(Clone, Copy)]
pub struct Sprites<'a> {
    pub records: &'a [F4],
    pub stride: usize,
}

impl Sprites<'_> {
    /// With what the batch has asked to follow it.
    #[inline(always)]
    pub fn of(&self, row: usize) -> (&Sprite, &[F4]) {
        Sprite::split(&self.records[row * self.stride..][..self.stride])
    }
}

/// What is the same along a whole strip.
pub struct Stroke<'a> {
    /// The particle of each point that follows the first `lead`. The last stands for all further points.
    pub rows: &'a [u32],
    pub lead: usize,
    pub transform: Transform,
    pub width_scale: f32,
}

/// The direction at a chord's end of the circle through it and its neighbour, and how far that can be trusted.
#[inline(never)]
fn heading(chord: F4, neighbour: F4) -> (F4, F4) {
    let [own, other] = [dot_of(chord, chord), dot_of(neighbour, neighbour)];
    let goes_on = (dot_of(unit_of(chord), unit_of(neighbour)) + 1.0).min(F4::ONE);
    let trust = (goes_on * other / (other + own * FAINT_NEIGHBOUR * FAINT_NEIGHBOUR)).saturate(F4::ONE);
    (unit_of(unit_of(chord) * other.sqrt() + unit_of(neighbour) * own.sqrt()), trust)
}

/// By how much the tangents at the ends of the middle chord differ from it. Points on a circle give that circle.
#[inline(never)]
fn bends([before, start, end, after]: [F4; 4]) -> [F4; 2] {
    let chord = end - start;
    let along = unit_of(chord);
    let headings = [heading(chord, start - before), heading(chord, after - end)];
    [0, 1].map(|end| {
        let [(own, trust), (opposite, opposite_trust)] = [headings[end], headings[1 - end]];
        let mirrored = along * dot_of(along, opposite) * 2.0 - opposite;
        let direction = unit_of(along.lerp(mirrored, opposite_trust).lerp(own, trust));
        let reach = dot_of(chord, along) * 2.0 / (dot_of(direction, along).max(F4::ZERO) + 1.0);
        with_last(direction * reach - chord, F4::ZERO)
    })
}

impl Pen<'_> {
    /// Adds a point behind those that it has, if there is room.
    #[inline(always)]
    pub fn add(&mut self, place: F4, color: F4, side: F4, marks: F4) {
        if let Some(point) = self.points.get_mut(self.count) {
            *point = Point { place, color, side, marks };
            self.count += 1;
        }
    }

    /// Draws the points, and takes them away.
    #[inline(never)]
    pub fn draw(&mut self, stroke: &Stroke) {
        let Pen { spec, strip, ref rows, sprites, size_scale, .. } = *self;
        let mut points = &mut self.points[..std::mem::take(&mut self.count)];
        if points.len() < 2 {
            return;
        }
        measure(points, self.per_length);
        let second = Marks::of(points[1].marks);
        if strip.tessellation > 0 {
            points = smooth(strip, points, self.curve);
        }
        let points = cut(strip, points);
        lay_out(spec, strip, second, points);
        for along_length in spec.behaviors.kernels.iter().filter_map(|stage| stage.kernel.along_length()) {
            shade(&along_length, rows, stroke.rows[0] as usize, size_scale, points);
        }
        link(strip, stroke, sprites, points, &mut self.out);
    }
}

fn measure(points: &mut [Point], per_length: f32) {
    let mut last = points[0].place;
    let mut so_far = F4::ZERO;
    for point in points {
        let distance = length_of(point.place - std::mem::replace(&mut last, point.place)) * per_length;
        so_far += Marks { distance, ..Marks::NONE }.lanes();
        point.marks += so_far;
        so_far += Marks { number: 1.0, ..Marks::NONE }.lanes();
    }
}

/// Adds points along a curve through the others, as far as `curve` has room.
fn smooth<'a>(strip: &Strip, points: &[Point], curve: &'a mut [Point]) -> &'a mut [Point] {
    let parts = strip.tessellation + 1;
    let spans = (points.len() - 1).min((curve.len() - 1) / parts);
    curve[0].set_between(&points[0], &points[0], 1.0);
    for (span, added) in curve[1..].chunks_exact_mut(parts).take(spans).enumerate() {
        let (start, end) = (&points[span], &points[span + 1]);
        let (before, after) = (&points[span.max(1) - 1], points.get(span + 2).unwrap_or(end));
        let own = bends([before.place, start.place, end.place, after.place]);
        let side = if strip.has_sides() { bends([before.side, start.side, end.side, after.side]) } else { own };
        for (part, point) in added.iter_mut().enumerate() {
            let share = (part + 1) as f32 / parts as f32;
            let bulge = share * (1.0 - share) * (1.0 - strip.tension);
            let [leaving, arriving] = [bulge * (1.0 - share), bulge * share];
            point.set_between(start, end, share);
            point.place += own[0] * leaving - own[1] * arriving;
            point.side += side[0] * leaving - side[1] * arriving;
        }
    }
    &mut curve[..spans * parts + 1]
}

/// Ends the points where they reach the strip's `lifetime` or `maxLength`.
fn cut<'a>(strip: &Strip, points: &'a mut [Point]) -> &'a mut [Point] {
    let limits = Marks { age: strip.lifetime, distance: strip.max_length, ..Marks::NONE }.lanes();
    let beyond = |point: &Point| point.marks.gt(limits) & limits.gt(F4::ZERO);
    let Some(end) = points.iter().position(|point| beyond(point).bits() != 0) else { return points };
    let points = &mut points[..=end];
    if let [.., last, tail] = points {
        let shares = Marks::of(beyond(tail).select((limits - last.marks) / (tail.marks - last.marks), F4::ONE));
        tail.set_between(last, &{ *tail }, shares.age.min(shares.distance));
    }
    points
}

/// Gives each point its `u`, and in place of its age how far it is from the head to the tail.
fn lay_out(spec: &EmitterSpec, strip: &Strip, second: Marks, points: &mut [Point]) {
    let tail = Marks::of(points[points.len() - 1].marks);
    let by_distance = Marks { distance: 1.0 / tail.distance.max(1e-18), ..Marks::NONE };
    let is_by_distance = strip.lifetime == 0.0 && strip.max_length + strip.min_distance > 0.0;
    let along = if is_by_distance { by_distance } else { Marks { age: 1.0 / tail.age.max(1e-18), ..Marks::NONE } };
    let mut scale = strip.texture_scale;
    // A trail's repeats stay where they were laid down, as the head moves on.
    let laid = if spec.trail().is_some() { second.distance * scale } else { 0.0 };
    let (mut at_head, behind) = match strip.texture_mode {
        TextureMode::DistributePerSegment => (scale, along),
        TextureMode::Stretch => (scale, by_distance),
        TextureMode::Tile => (second.u + laid, Marks { distance: 1.0, ..Marks::NONE }),
        TextureMode::RepeatPerSegment => (second.u + scale, Marks { number: 1.0, ..Marks::NONE }),
    };
    if strip.is_uv_from_head || strip.mode == Mode::Beam {
        at_head = if strip.texture_mode == TextureMode::Tile { -at_head } else { scale - at_head };
        scale = -scale;
    }
    let weighted = |marks: F4, weights: Marks| {
        let Marks { age, distance, number, .. } = Marks::of(marks * weights.lanes());
        age + distance + number
    };
    for Point { marks, .. } in points {
        let u = at_head - weighted(*marks, behind) * scale;
        *marks = Marks { age: weighted(*marks, along), u, ..Marks::of(*marks) }.lanes();
    }
}

/// Applies a behaviour to the points, four at a time.
fn shade(along_length: &AlongLength, rows: &Rows, row: usize, size_scale: f32, points: &mut [Point]) {
    let first = usize::from(matches!(along_length, AlongLength::Width { includes_head: false, .. }));
    for group in points[first..].chunks_mut(4) {
        let point = |lane: usize| &group[lane.min(group.len() - 1)];
        let along = F4::new(per_row(|lane| Marks::of(point(lane).marks).age)).saturate(F4::ONE);
        match *along_length {
            AlongLength::Width { width, is_absolute, .. } => {
                let widths = width.for_row(along, rows, row).to_array();
                for (Point { place, .. }, width) in group.iter_mut().zip(&widths) {
                    *place = with_last(*place, if is_absolute { F4::splat(size_scale) } else { *place } * *width);
                }
            }
            AlongLength::Color(gradient) => {
                let mut colors = [Cell::new(per_row(|lane| point(lane).color))];
                gradient.shade(&[along], &colors, F4::ONE, &colors);
                group.iter_mut().zip(colors[0].get_mut()).for_each(|(point, color)| point.color = *color);
            }
        }
    }
}

/// Takes the points into the world, and writes a record for each two neighbours that differ, from the tail on.
fn link(strip: &Strip, stroke: &Stroke, sprites: Sprites, points: &mut [Point], out: &mut ChunksExactMut<F4>) {
    let has_sides = strip.has_sides();
    for Point { place, side, marks, .. } in points.iter_mut() {
        let [.., width] = (*place * (1.0 - strip.taper * Marks::of(*marks).age)).broadcast();
        let mut middle = stroke.transform.point(*place);
        let mut scale = stroke.width_scale;
        let mut direction = F4::ZERO;
        if has_sides {
            let across = with_last(stroke.transform.direction(*side - *place), F4::ZERO);
            direction = unit_of(across);
            // A blade narrows towards its tip.
            if strip.mode == Mode::Blade {
                middle += across * width * 0.5;
                scale = length_of(across);
            }
        }
        *place = with_last(middle, width * scale);
        *side = direction;
    }
    for index in (1..points.len()).rev() {
        let (start, end) = (&points[index], &points[index - 1]);
        let (before, after) = (points.get(index + 1).unwrap_or(start), &points[index.max(2) - 2]);
        if (end.place.equals(start.place) & end.side.equals(start.side)).bits() & 0b111 == 0b111 {
            continue;
        }
        let Some(record) = out.next() else { return };
        let [older, newer] = [Marks::of(start.marks), Marks::of(end.marks)];
        let owner = (newer.number as usize + 1 - stroke.lead).min(stroke.rows.len() - 1);
        let (sprite, ending) = sprites.of(stroke.rows[owner] as usize);
        record.iter_mut().rev().zip(ending.iter().rev()).for_each(|(out, vector)| *out = *vector);
        let (segment, rest) = Segment::split_mut(record);
        *segment = Segment {
            before: with_last(before.place, sprite.size),
            start: start.place,
            end: end.place,
            after: with_last(after.place, F4::splat(PLACE_BASE)),
            start_color: start.color,
            end_color: end.color,
        };
        let (along, rest) = Along::split_mut(rest);
        along.places = F4::new([older.u, newer.u, older.age, newer.age]);
        if has_sides {
            *Sides::split_mut(rest).0 = Sides { start: start.side, end: end.side };
        }
    }
}
