//! Carries particles along a Catmull-Rom spline, which is sampled at even distances.

use glam::Vec3;

use super::kernel::{Block, Kernel};
use super::steering::{Arrival, STEERED, Space, Viewpoint, lanes_of};
use crate::generator::{Value, read_at_zero};
use crate::json::Json;
use crate::limits;
use crate::schema::{Cursor, Range, Table, group, key, table};
use crate::simd::{F4, V3};
use crate::store::{Column, ColumnSet};

const SAMPLES_PER_POINT: usize = 32;
/// A particle whose life ends with the path must arrive, however the two are rounded.
const END: f32 = 1.0 - 1e-6;

table! {
    /// Moves a particle along a smooth path, in place of its velocity. It keeps the offset that its shape has given it.
    pub struct FollowPath = Table::typed("FollowPath");
    keys {
        /// The path leads through them. They are relative to the emitter.
        _points: Vec<Vec3> = key("points").limit(limits::CURVE_KEYS).unit("units").expected().rule(check_points),
        /// Joins the last point to the first. Particles then go round, and never arrive.
        is_closed: bool = key("closed"),
        /// Without it, a particle takes its life for the length of the path.
        speed: Option<Value> = key("speed").unit("units/s"),
        /// The share of the path that lies behind a particle at its birth. It is read at 0.
        start: Value = key("start").default(0.0).advised(Range::UNIT).rule(read_at_zero),
        arrival: Arrival = group(),
    }
    derived(node) {
        line: Line = Line::through(&_points, is_closed),
        viewpoint: Viewpoint = Viewpoint::new(node, Space::Local, ""),
        /// The share of the path that each particle has behind it.
        covered: Column<f32> = node.column("covered"),
    }
}

fn check_points(points: &mut Json, at: &Cursor) {
    if points.len() < 2 {
        at.fail(points, "give at least 2 points");
    }
}

/// The point at the share `way` of the spline's spans.
#[inline(never)]
fn spline(points: &[Vec3], is_closed: bool, way: f32) -> Vec3 {
    let count = points.len();
    let place = way * (count - usize::from(!is_closed)) as f32;
    let (span, t) = (place as usize, place.fract());
    let (t2, t3) = (t * t, t * t * t);
    let weights = [2.0 * t2 - t3 - t, 3.0 * t3 - 5.0 * t2 + 2.0, 4.0 * t2 - 3.0 * t3 + t, t3 - t2];
    let index = |next: usize| if is_closed { (next + count - 1) % count } else { next.clamp(1, count) - 1 };
    weights.iter().zip(span..).map(|(weight, next)| points[index(next)] * (weight * 0.5)).sum()
}

struct Line {
    /// Evenly spaced, from end to end.
    samples: Vec<Vec3>,
    length: f32,
}

impl Line {
    #[inline(never)]
    fn through(points: &[Vec3], is_closed: bool) -> Line {
        let count = points.len() * SAMPLES_PER_POINT;
        let steps = 4 * count;
        let at = |step: usize| spline(points, is_closed, step as f32 / steps as f32);
        let length: f32 = (0..steps).map(|step| at(step).distance(at(step + 1))).sum();
        let mut samples = Vec::with_capacity(count + 1);
        let mut covered = 0.0;
        for step in 0..steps {
            let (from, to) = (at(step), at(step + 1));
            let stride = from.distance(to);
            while samples.len() < count {
                let ahead = length * (samples.len() as f32 / count as f32) - covered;
                if ahead >= stride {
                    break;
                }
                samples.push(from.lerp(to, ahead / stride));
            }
            covered += stride;
        }
        samples.resize(count + 1, at(steps));
        Line { samples, length }
    }

    /// `shares` are from 0 to 1.
    #[inline(never)]
    fn at(&self, shares: F4) -> V3 {
        let spans = (self.samples.len() - 1) as f32;
        let place = shares * spans;
        let span = place.floor().saturate(F4::splat(spans - 1.0));
        let ends = span.to_array().map(|span| &self.samples[span as usize..][..2]);
        let [from, to] = [0, 1].map(|end| lanes_of([ends[0][end], ends[1][end], ends[2][end], ends[3][end]]));
        from + (to - from) * (place - span)
    }
}

impl Kernel for FollowPath {
    fn writes(&self) -> ColumnSet {
        STEERED
    }

    fn follows_move(&self) -> bool {
        true
    }

    fn arrivals(&self) -> Option<Column<f32>> {
        Some(self.arrival.column)
    }

    fn birth(&self, block: &mut Block) {
        let covered = block.rows.groups(self.covered);
        self.viewpoint.steer(Vec3::ZERO, block, &[&self.start], &mut |flight| {
            let start = flight.values[0].saturate(F4::ONE);
            covered[flight.group].set(start);
            flight.jump = self.line.at(start);
            true
        });
    }

    fn step(&self, block: &mut Block) {
        let (rows, dt) = (block.rows, block.uniforms.dt);
        let values = [&self.start, self.speed.as_ref().unwrap_or(&self.start)];
        self.viewpoint.steer(Vec3::ZERO, block, &values, &mut |flight| {
            let [start, speed, ..] = flight.values;
            let cell = &rows.groups(self.covered)[flight.group];
            let before = cell.get();
            let reached = match self.speed {
                Some(_) => before + speed * flight.dt / self.line.length,
                None => start + (flight.age + dt) / flight.life,
            };
            let now = if self.is_closed { reached - reached.floor() } else { reached }.saturate(F4::ONE);
            cell.set(now);
            let way = self.line.at(now) - self.line.at(before);
            flight.redirect(V3::ZERO);
            flight.to = flight.to + way;
            flight.velocity = way * F4::splat(dt.recip());
            if !self.is_closed {
                self.arrival.note(&rows, flight, now.ge(F4::splat(END)));
            }
            true
        });
    }
}
