//! The working memory of a frame pass, and writing one emitter's records with it.

use bytemuck::Zeroable;

use super::look::LookLanes;
use super::records::Format;
use super::sprites::Subject;
use super::{progress, ribbons, strips};
use crate::generator::ValueLanes;
use crate::memory;
use crate::simd::F4;
use crate::store::{BLOCK, ColumnSet, Crews, Seat};
use crate::world::Instance;

/// Further stores work out their looks alone.
const MAX_CREWS: usize = 64;

pub struct Easel {
    /// The world's step, in seconds.
    pub step: f64,
    crews: Crews,
    /// One for each crew, and never fewer than before.
    crew_lanes: Vec<LookLanes>,
    /// The place of each crew's first member: its play's, and its own in that.
    leads: Vec<(usize, usize)>,
    lanes: LookLanes,
    work: ValueLanes,
}

impl Default for Easel {
    fn default() -> Easel {
        let (lanes, work) = (Zeroable::zeroed(), Zeroable::zeroed());
        Easel { step: 0.0, crews: Crews::default(), crew_lanes: Vec::new(), leads: Vec::new(), lanes, work }
    }
}

impl<'a> Subject<'a> {
    #[inline(always)]
    pub fn of(instance: &'a mut Instance, index: usize) -> Subject<'a> {
        Subject {
            emitter: &mut instance.emitters[index],
            spec: &instance.effect.0.emitters[index],
            controls: &instance.controls,
            fraction: instance.step_fraction as f32,
            steps: instance.steps + instance.step_fraction,
        }
    }

    /// A strip may come to take fewer.
    #[inline(always)]
    pub fn record_count(&mut self) -> usize {
        match (&self.spec.strip, self.spec.trail()) {
            (Some(strip), _) => strips::room_for(self.emitter, strip).1,
            (None, Some(trail)) => ribbons::count(self.emitter, trail.ring),
            (None, None) => self.emitter.store.count(),
        }
    }
}

impl Easel {
    /// Lets a pooled store's look be worked out together with its neighbours'.
    #[inline(always)]
    pub fn enlist(&mut self, instances: &mut [Instance], play: usize, index: usize) -> Option<Seat> {
        let Subject { emitter, spec, fraction, .. } = Subject::of(&mut instances[play], index);
        let look = spec.derived_look.as_ref().filter(|look| !look.is_driven)?;
        if self.leads.len() == self.crew_lanes.len() {
            self.add_lanes();
        }
        let seat = self.crews.seat(&emitter.store, self.crew_lanes.len())?;
        if seat.crew == self.leads.len() {
            self.leads.push((play, index));
        }
        self.crew_lanes[seat.crew].set_moments(seat.first_row, &emitter.store.rows(), look, F4::splat(fraction));
        Some(seat)
    }

    #[cold]
    fn add_lanes(&mut self) {
        let crews = self.crew_lanes.len() + 1;
        if crews <= MAX_CREWS
            && memory::reserve_total(&mut self.crews.list, crews)
            && memory::reserve_total(&mut self.leads, crews)
        {
            memory::push(&mut self.crew_lanes, self.lanes);
        }
    }

    /// Works out the looks of all that have enlisted since the last call.
    pub fn derive_looks(&mut self, instances: &[Instance]) {
        for ((crew, lanes), &(play, index)) in self.crews.list.iter().zip(&mut self.crew_lanes).zip(&self.leads) {
            let spec = &instances[play].effect.0.emitters[index];
            if let Some(look) = &spec.derived_look {
                lanes.derive(&crew.rows(), spec, look, &mut self.work);
            }
        }
        self.crews.list.clear();
        self.leads.clear();
    }

    pub fn is_full(&self) -> bool {
        self.leads.len() >= MAX_CREWS
    }

    /// `out` needs room for three records more than the subject has.
    #[inline(always)]
    pub fn write_rows(&mut self, subject: &mut Subject, seat: Option<Seat>, format: &Format, out: &mut [F4]) {
        match (seat, subject.spec.trail().filter(|_| format.kind.is_segment())) {
            (Some(seat), _) => {
                subject.write_block(0, &mut self.crew_lanes[seat.crew], seat.first_row, self.step as f32, format, out);
                self.write_ends(subject, 0, format, out);
            }
            (None, Some(trail)) if format.end_vectors > 0 => {
                progress::write_trails(subject, trail.ring, format, self.step, out);
            }
            (None, Some(trail)) => ribbons::write(subject.emitter, subject.spec, trail.ring, subject.fraction, out),
            (None, None) => {
                for first_row in (0..subject.emitter.store.count()).step_by(BLOCK) {
                    self.write_block(subject, first_row, format, out);
                }
            }
        }
    }

    /// As [`Subject::write_block`], for a store that is in no crew.
    #[inline(never)]
    pub fn write_block(&mut self, subject: &mut Subject, first_row: usize, format: &Format, out: &mut [F4]) {
        let store = &mut subject.emitter.store;
        if let Some(look) = subject.spec.derived_look.as_ref().filter(|_| store.unstored() != ColumnSet::NONE) {
            let rows = store.rows().part(first_row, BLOCK);
            self.lanes.set_moments(0, &rows, look, F4::splat(subject.fraction));
            self.lanes.derive(&rows, subject.spec, look, &mut self.work);
        }
        subject.write_block(first_row, &mut self.lanes, 0, self.step as f32, format, out);
        self.write_ends(subject, first_row, format, out);
    }

    #[inline(always)]
    fn write_ends(&self, subject: &mut Subject, first_row: usize, format: &Format, out: &mut [F4]) {
        let &Format { stride, end_vectors, .. } = format;
        if end_vectors > 0 {
            let ends = &mut out[(first_row + 1) * stride - end_vectors..];
            progress::write(subject, first_row, format, self.step, stride, ends);
        }
    }
}
