//! Records the points of blades and shaped trails. A point is kept only where the length that is asked for needs one.

use glam::{Affine3A, Vec3};

use super::Emitter;
use crate::effect::{EmitterSpec, FOREVER, Mode, Strip, TextureMode};
use crate::placement::Placement;
use crate::simd::{F4, length_of, with_last};
use crate::store::columns::*;
use crate::store::{Marks, Point, Rows, Runs, Sample, Trails};

/// Of a ring's points, the head and the two around the tail's end do not count towards its length.
const SPARE_POINTS: f32 = 3.0;

/// What all the trails of an emitter share in one step.
pub struct Recorder<'a> {
    spec: &'a EmitterSpec,
    strip: &'a Strip,
    /// The emitter's, and for how many seconds before the step's end.
    matrix: Affine3A,
    lag: f32,
    dt: f32,
    /// Takes a distance between points into the units of the description.
    per_length: f32,
    has_jumped: bool,
}

impl Strip {
    /// The part of its play's motion scale that the distances between its points hold.
    pub fn length_scale(&self, spec: &EmitterSpec, placement: &Placement) -> f32 {
        let is_in_world = spec.world_positions || self.stays_behind() || spec.trail().is_none();
        if is_in_world { placement.motion_scale.factor } else { 1.0 }
    }

    /// A point of the strip, given its particle's sample and the matrix of the emitter or run.
    #[inline(never)]
    pub fn point_of(&self, spec: &EmitterSpec, sample: Sample, matrix: &Affine3A, rows: &Rows) -> Point {
        let Sample { mut place, color } = sample;
        let [x, y, z, _] = place.to_array();
        let mut axis = self.side_axis.unwrap_or_default();
        let mut own = Vec3::new(x, y, z);
        if self.mode == Mode::Blade {
            own = self.tip.get(rows.parameters());
            axis = self.hilt.get(rows.parameters()) - own;
        }
        if self.mode == Mode::Blade || (self.records_world && !spec.world_positions) {
            place = with_last(F4::new(matrix.transform_point3(own).extend(0.0).to_array()), place);
        }
        if self.has_sides() && (spec.world_positions || self.records_world || spec.trail().is_none()) {
            axis = matrix.transform_vector3(axis);
        }
        Point { place, color, side: place + F4::new(axis.extend(0.0).to_array()), marks: F4::ZERO }
    }
}

impl Recorder<'_> {
    /// A particle that has died has no `sample`.
    #[inline(never)]
    pub fn record(&self, trails: &mut Trails, runs: &Runs, rows: &Rows, row: usize, ring: u32, sample: Option<Sample>) {
        let Recorder { spec, strip, .. } = *self;
        let idle = trails.point(ring, 0).map_or(0.0, |head| {
            head.marks_mut().age += self.dt;
            head.marks_mut().age
        });
        let has_expired = strip.lifetime > 0.0 && idle >= strip.lifetime;
        let is_cut = match sample {
            Some(_) => self.has_jumped && strip.stays_behind(),
            None => has_expired || strip.dies_with_particle,
        };
        if is_cut {
            trails.drop_points(ring, usize::MAX);
        }
        let Some(sample) = sample else {
            if strip.lifetime == 0.0 {
                trails.drop_oldest(ring);
                trails.drop_oldest(ring);
            }
            return;
        };

        if self.head_slides(trails, ring) {
            trails.drop_points(ring, 1);
            trails.point(ring, 0).into_iter().for_each(|kept| kept.marks_mut().age += idle);
        }
        let run = spec.anchor.and_then(|anchor| runs.matrix_of(rows.cells(anchor)[row].get()));
        let head = strip.point_of(spec, sample, &run.unwrap_or(self.matrix), rows);
        let mut marks = Marks { age: if run.is_some() { 0.0 } else { self.lag }, ..Marks::NONE };
        if let Some(last) = trails.point(ring, 0) {
            last.marks_mut().age -= marks.age;
            let advance = if strip.texture_mode == TextureMode::Tile {
                length_of(head.place - last.place) * self.per_length
            } else {
                1.0
            };
            // Two repeats, so that a mirrored texture comes round too.
            let pairs = (last.marks_mut().u + advance * strip.texture_scale) * 0.5;
            marks.u = (pairs - pairs.floor()) * 2.0;
        }
        for (place, color) in [(head.place, head.color), (head.side, marks.lanes())] {
            trails.append(ring, Sample { place, color });
        }
    }

    /// Whether the newest point is too close to the one before it to be kept.
    fn head_slides(&self, trails: &mut Trails, ring: u32) -> bool {
        let Strip { lifetime, max_length, min_distance, .. } = *self.strip;
        let Some(&mut head) = trails.point(ring, 0) else { return false };
        let Some(&mut kept) = trails.point(ring, 1) else { return false };
        let distance = length_of(head.place - kept.place) * self.per_length;
        let spans = (trails.count_and_length(ring).1 * 0.5 - SPARE_POINTS).max(1.0);
        let beyond_share = |amount: f32, limit: f32| if limit > 0.0 { amount * spans / limit - 1.0 } else { 0.0 };
        distance < min_distance
            || beyond_share(Marks::of(kept.marks).age, lifetime) + beyond_share(distance, max_length) < 0.0
    }
}

impl Emitter {
    #[inline(never)]
    pub(super) fn recorder<'a>(&self, spec: &'a EmitterSpec, strip: &'a Strip, dt: f32) -> Recorder<'a> {
        let (matrix, lag) = if strip.mode == Mode::Blade { self.known_pose() } else { (self.placement.matrix, 0.0) };
        let per_length = strip.length_scale(spec, &self.placement).recip();
        Recorder { spec, strip, matrix, lag: lag * dt, dt, per_length, has_jumped: self.jump_depth > 0 }
    }

    /// Ends the beams and blades that would last for ever.
    pub fn end_endless(&mut self, spec: &EmitterSpec) {
        if spec.strip.as_ref().is_some_and(|strip| matches!(strip.mode, Mode::Beam | Mode::Blade)) {
            for scalars in self.store.rows().cells(SCALARS) {
                scalars.update(|[age, life, modifier]| [age, if life < FOREVER { life } else { age }, modifier]);
            }
        }
    }
}
