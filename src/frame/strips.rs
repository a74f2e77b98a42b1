//! Finds the points of each strip: in a particle's history, in the particles themselves, or along a beam.

use glam::Affine3A;

use super::ribbons::{continued_sample, sample_of};
use super::sort::fit;
use super::sprites::Subject;
use super::stroke::{Pen, Sprites, Stroke};
use super::transform::Transform;
use crate::effect::{EndSpace, Mode, Strip};
use crate::emitter::{Emitter, Phase};
use crate::generator::Vector;
use crate::limits;
use crate::random::SampleKey;
use crate::simd::{F4, U4, dot_of, length_of, scramble, unit_of, with_last};
use crate::store::columns::*;
use crate::store::{Marks, Point, Sample};

const NOISE: SampleKey = SampleKey::named("rendererEmitterSettings.noise");
/// In seconds, of a game that still runs smoothly.
const LONGEST_FRAME: f32 = 0.06;
/// Bends in one beam, up to which an `f32` can count them.
const FINEST_NOISE: f32 = 1e6;

/// The points of its longest strip, and no fewer records than all its strips have.
pub fn room_for(emitter: &mut Emitter, strip: &Strip) -> (usize, usize) {
    let rows = emitter.store.count();
    let (points, spans) = match strip.mode {
        Mode::Beam => (strip.beam.segments + 1, rows.saturating_mul(strip.beam.segments)),
        Mode::Ribbon => (rows + 1, rows),
        _ => (emitter.trails.points_each() / 2 + 1, emitter.trail_points() / 2),
    };
    (points, spans.saturating_mul(strip.tessellation + 1).min(limits::SEGMENTS))
}

/// What the points of an emitter's strips are made from.
pub struct Sources<'a> {
    /// The rows, in the order in which they are drawn.
    pub order: &'a [u32],
    pub sprites: Sprites<'a>,
    /// Seconds from the latest step to the frame.
    pub ahead: f32,
}

impl Subject<'_> {
    /// Draws all the emitter's strips, and returns how many records that took.
    #[inline(never)]
    pub fn write_strips(
        &mut self,
        strip: &Strip,
        sources: &Sources,
        [points, curve]: &mut [Vec<Point>; 2],
        stride: usize,
        out: &mut [F4],
    ) -> usize {
        let Subject { spec, fraction, .. } = *self;
        let (longest, room) = room_for(self.emitter, strip);
        let smoothed = longest.saturating_mul(strip.tessellation + 1).min(limits::SEGMENTS);
        if !(fit(points, longest) && (strip.tessellation == 0 || fit(curve, smoothed))) {
            return 0;
        }
        let unborn = self.emitter.unborn(fraction).filter(|_| spec.world_space);
        let seed = self.emitter.seed();
        let strand = self.emitter.strand();
        let Emitter { store, trails, runs, placement, jump_depth, phase, .. } = &mut *self.emitter;
        let rows = store.rows();
        let out = out[..room * stride].chunks_exact_mut(stride);
        let motion_scale = placement.motion_scale.factor;
        let width_scale = if spec.trail().is_some() { spec.size_scale(placement) } else { motion_scale };
        let mut pen = Pen {
            spec,
            strip,
            rows,
            sprites: sources.sprites,
            size_scale: self.controls.size_scale * width_scale,
            per_length: strip.length_scale(spec, placement).recip(),
            points,
            count: 0,
            curve,
            out,
        };
        let mean_scale = placement.scale.abs().element_sum() / 3.0;
        let mut stroke =
            Stroke { rows: &[], lead: 0, transform: Transform::new(&Affine3A::IDENTITY), width_scale: 1.0 };
        let mut drawn_strand = None;
        for (place, &row) in sources.order.iter().enumerate() {
            let row = row as usize;
            let id = rows.cells(ID)[row].get();
            if unborn.is_some_and(|ids| ids.contains(id)) {
                continue;
            }
            let run = spec.anchor.and_then(|anchor| runs.drawn_matrix(rows.cells(anchor)[row].get(), fraction));
            let matrix = run.unwrap_or(placement.matrix);
            let [age, life, _] = rows.cells(SCALARS)[row].get();
            let (sprite, _) = sources.sprites.of(row);
            let sample = Sample { place: with_last(sprite.position, sprite.size.broadcast()[0]), color: sprite.color };

            if let Some(strands) = spec.strand {
                let own = rows.cells(strands)[row].get();
                if drawn_strand.replace(own) != Some(own) {
                    pen.draw(&stroke);
                    stroke.rows = &sources.order[place..];
                    if strip.is_attached && own == strand && *phase == Phase::Emitting && *jump_depth == 0 {
                        let place = with_last(F4::new(placement.origin().extend(0.0).to_array()), sample.place);
                        pen.add_next(Sample { place, ..sample }, &matrix);
                    }
                    stroke.lead = pen.count;
                }
                pen.add_next(sample, &matrix);
                continue;
            }
            stroke.rows = &sources.order[place..=place];
            // The children of a run keep their own size.
            let scale = if run.is_some() { 1.0 } else { mean_scale };
            if let Some(trail) = spec.trail() {
                let ring = rows.cells(trail.ring)[row].get();
                let mut elapsed = sources.ahead;
                let mut is_replaced = false;
                if age <= life && !(*jump_depth > 0 && strip.stays_behind()) {
                    let now = sample_of(&rows, row, [POSITION, SIZE], COLOR);
                    let before = sample_of(&rows, row, [PREVIOUS_POSITION, PREVIOUS_SIZE], PREVIOUS_COLOR);
                    pen.add_next(continued_sample(now, before, fraction), &matrix);
                    // A blade's points are all poses that it has had. A trail's newest may lie after the frame.
                    is_replaced = strip.mode != Mode::Blade;
                }
                let factors = trails.factors;
                let (older, newer) = trails.history(ring);
                for samples in [newer, older] {
                    for point in bytemuck::cast_slice::<Sample, Point>(samples).iter().rev() {
                        let Marks { age, u, .. } = Marks::of(point.marks);
                        elapsed += age;
                        let is_repeat = |last: &Point| {
                            last.place.equals(point.place).bits() & 0b111 == 0b111
                                && elapsed - Marks::of(last.marks).age < LONGEST_FRAME
                        };
                        // The steps of one frame have all seen the same parameters, which is no rest.
                        is_replaced |= strip.is_driven && pen.points[..pen.count].last().is_some_and(is_repeat);
                        if !std::mem::take(&mut is_replaced) {
                            let is_head_color = strip.has_one_color && pen.count > 0;
                            let color = if is_head_color { pen.points[0].color } else { point.color * factors.color };
                            let marks = Marks { age: if elapsed > 0.0 { elapsed } else { 0.0 }, u, ..Marks::NONE };
                            pen.add(point.place * factors.place, color, point.side, marks.lanes());
                        }
                    }
                }
                let is_placed = spec.world_positions || strip.records_world;
                stroke.transform = Transform::new(if is_placed { &Affine3A::IDENTITY } else { &matrix });
                stroke.width_scale = if spec.world_space { 1.0 } else { scale };
            } else {
                let seeds = seed.of_particles(U4::splat(id)).bits(NOISE) + U4::from_array([0, 1, 2, 3]);
                let scale = if run.is_some() { motion_scale } else { scale };
                pen.add_beam(sample, &matrix, scale, seeds, age + f64::from(sources.ahead));
            }
            pen.draw(&stroke);
        }
        pen.draw(&stroke);
        room - pen.out.len()
    }
}

impl Pen<'_> {
    /// Adds a point that is as far from the last, along the strip, as any other two.
    #[inline(never)]
    fn add_next(&mut self, sample: Sample, matrix: &Affine3A) {
        let Point { place, color, side, .. } = self.strip.point_of(self.spec, sample, matrix, &self.rows);
        self.add(place, color, side, Marks { age: self.count as f32, ..Marks::NONE }.lanes());
    }

    #[inline(never)]
    fn add_beam(&mut self, particle: Sample, matrix: &Affine3A, scale: f32, seeds: U4, age: f64) {
        let beam = &self.strip.beam;
        let parameters = self.rows.parameters();
        let sag = beam.sag.get(parameters) * scale;
        let end = |point: &Vector, space: EndSpace| {
            let point = F4::new(point.get(parameters).extend(0.0).to_array());
            match space {
                EndSpace::Local => Transform::new(matrix).point(point),
                EndSpace::World => point,
                EndSpace::Particle => Transform::new(matrix).direction(point) + particle.place,
            }
        };
        let [from, to] = [end(&beam.from, beam.from_space), end(&beam.to, beam.to_space)];
        let Point { place, side, .. } = self.strip.point_of(self.spec, particle, matrix, &self.rows);
        let arch_at = |share: f32| 4.0 * share * (1.0 - share);
        for index in 0..=beam.segments {
            let share = index as f32 / beam.segments as f32;
            let sag = F4::new([0.0, sag * arch_at(share), 0.0, 0.0]);
            let here = with_last(from.lerp(to, F4::splat(share)) - sag, place);
            self.add(here, particle.color, here + (side - place), Marks { age: share, ..Marks::NONE }.lanes());
        }

        let along = unit_of(to - from);
        let time = age * f64::from(beam.speed);
        let (shape, change) = (time.floor() as i64 as u32, F4::splat((time - time.floor()) as f32));
        let mut bends = length_of(to - from) * beam.frequency / scale;
        let mut strength = beam.noise.get(parameters) * scale;
        for octave in 0..if strength == 0.0 { 0 } else { beam.octaves } {
            let seeds = scramble(seeds + U4::splat(octave * 4)) + U4::splat(shape);
            // A random offset to the side at each whole number, with smooth steps between them.
            let offset_at = |cell: f32| {
                let offset = random_offset(seeds, cell).lerp(random_offset(seeds + U4::splat(1), cell), change);
                with_last((offset - along * dot_of(offset, along)) * strength, F4::ZERO)
            };
            let (mut cell, mut here, mut next) = (-2.0, F4::ZERO, F4::ZERO);
            for point in &mut self.points[..self.count] {
                let share = Marks::of(point.marks).age;
                let x = (share * bends).min(FINEST_NOISE);
                if x >= cell + 1.0 {
                    here = if x < cell + 2.0 { next } else { offset_at(x.floor()) };
                    cell = x.floor();
                    next = offset_at(cell + 1.0);
                }
                let within = x - cell;
                // The ends stay where they are, and the noise soon has its full strength.
                let freedom = arch_at(share) * (2.0 - arch_at(share));
                let offset = here.lerp(next, F4::splat(within * within * (3.0 - 2.0 * within))) * freedom;
                point.place += offset;
                point.side += offset;
            }
            bends *= 2.0;
            strength *= 0.5;
        }
    }
}

/// From -1 to 1 in each lane.
#[inline(never)]
fn random_offset(seeds: U4, cell: f32) -> F4 {
    F4::unit_from(scramble(scramble(seeds) + F4::splat(cell).whole_bits())) * 2.0 - 1.0
}
