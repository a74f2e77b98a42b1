//! A draw list: batches, the routes into them, and a view. It is no part of the simulation's state.

use super::arrange::Arranger;
use super::batch::Batch;
use super::easel::Easel;
use super::lights::LightPool;
use super::records::{Format, RecordKind};
use super::routes::Routes;
use super::slots::Slots;
use super::sort::Sorter;
use super::sprites::Subject;
use super::view::View;
use crate::simd::F4;
use crate::store::{RowMove, Seat};
use crate::world::{Instance, wave_length};
use crate::{Error, memory};

/// An emitter that is about to be written.
struct Job {
    play: usize,
    emitter: usize,
    batch: usize,
    seat: Option<Seat>,
}

#[derive(Default)]
pub struct DrawList {
    pub batches: Slots<Batch>,
    /// For the next fill.
    pub view: View,
    /// Updates fill it.
    pub auto_fill: bool,
    pub lights: LightPool,
    /// It has hidden some play, if only once.
    pub has_hidden: bool,
    routes: Routes,
    /// The view of the running fill, which a script in the middle of an update must not change.
    filling: Option<View>,
    sorter: Sorter,
    arranger: Arranger,
    jobs: Vec<Job>,
    /// The emitters of the next play that have been written block by block, and the batch of the latest.
    written: Vec<usize>,
    open_batch: usize,
}

impl DrawList {
    pub fn remove_batch(&mut self, index: usize) {
        self.batches.remove(index);
        self.routes.close(index);
    }

    /// Sends an emitter's records to a batch, or nowhere. A batch of another kind takes none.
    pub fn route(&mut self, instance: &Instance, emitter: usize, batch: Option<usize>) -> Result<(), Error> {
        let kind = instance.effect.0.emitters.get(emitter).map(RecordKind::of);
        let fitting = batch.filter(|&index| self.batches.get_mut(index).map(|batch| batch.format.kind) == kind);
        if let Some(route) = self.routes.entry(instance)?.get_mut(emitter) {
            route.batch = fitting;
        }
        Ok(())
    }

    pub fn set_visible(&mut self, instance: &Instance, is_visible: bool) -> Result<(), Error> {
        self.has_hidden |= !is_visible;
        for route in self.routes.entry(instance)? {
            route.is_visible = is_visible;
        }
        Ok(())
    }

    /// The reach of the geometry that an emitter is drawn with, if it is routed.
    pub fn reach_of(&mut self, instance: &Instance, emitter: usize) -> Option<f32> {
        let batch = self.routes.of(instance).get(emitter)?.batch?;
        Some(self.batches.get_mut(batch)?.reach)
    }

    /// `None` if it knows nothing of the play.
    pub fn shows(&self, instance: &Instance) -> Option<bool> {
        self.routes.of(instance).first().map(|route| route.is_visible)
    }

    /// A whole fill, with no step.
    pub fn fill(&mut self, mut instances: &mut [Instance], easel: &mut Easel) {
        self.begin_fill();
        while !instances.is_empty() {
            let (wave, rest) = instances.split_at_mut(wave_length(instances).max(1));
            self.add(wave, easel);
            instances = rest;
        }
        self.end_fill();
    }

    /// Offers the pool the particles of every play that is not hidden, whether or not they are drawn.
    pub fn gather_lights(&mut self, instances: &mut [Instance], easel: &mut Easel, scratch: &mut Vec<F4>) {
        for instance in instances.iter_mut().filter(|instance| !instance.sleep.is_asleep) {
            for index in 0..instance.emitters.len() {
                if instance.effect.0.emitters[index].light.is_some()
                    && self.routes.of(instance).get(index).is_some_and(|route| route.is_visible)
                {
                    self.lights.add(instance, index, easel, scratch);
                }
            }
        }
    }

    pub fn begin_fill(&mut self) {
        self.filling = Some(self.view);
        self.routes.begin_walk();
        for batch in self.batches.iter_mut() {
            batch.clear();
        }
    }

    /// Instances come by ascending id. Outside a fill, this does nothing.
    #[inline(never)]
    pub fn add(&mut self, instances: &mut [Instance], easel: &mut Easel) {
        if !self.is_filling() {
            return;
        }
        for play in 0..instances.len() {
            if instances[play].sleep.is_asleep {
                self.routes.pass(&instances[play]);
                continue;
            }
            for (emitter, route) in self.routes.walk_to(&instances[play]).iter().enumerate() {
                if route.is_visible
                    && instances[play].emitters[emitter].store.count() > 0
                    && let Some(batch) = route.batch.filter(|_| !self.written.contains(&emitter))
                    && memory::reserve(&mut self.jobs, 1)
                {
                    self.jobs.push(Job { play, emitter, batch, seat: easel.enlist(instances, play, emitter) });
                }
            }
            self.written.clear();
            if easel.is_full() {
                self.do_jobs(instances, easel);
            }
        }
        self.do_jobs(instances, easel);
    }

    fn do_jobs(&mut self, instances: &mut [Instance], easel: &mut Easel) {
        easel.derive_looks(instances);
        let Some(view) = &self.filling else { return };
        for job in &self.jobs {
            let Some(batch) = self.batches.get_mut(job.batch) else { continue };
            let mut subject = Subject::of(&mut instances[job.play], job.emitter);
            let count = subject.record_count();
            let format = batch.format;
            if let Some(out) = batch.room(count, view) {
                let count = self.arranger.write(easel, &mut subject, job.seat, (&format, count), out);
                batch.keep(count, view, subject.spec, subject.emitter);
            }
        }
        self.jobs.clear();
    }

    pub fn is_filling(&self) -> bool {
        self.filling.is_some()
    }

    /// Refuses an emitter that would come before an earlier one of its play and batch.
    pub fn begin_blocks(&mut self, instance: &Instance, emitter: usize) -> bool {
        let routes = self.routes.of(instance);
        let Some(index) = routes.get(emitter).filter(|route| route.is_visible).and_then(|route| route.batch) else {
            return false;
        };
        let is_next =
            (0..emitter).all(|earlier| routes[earlier].batch != Some(index) || self.written.contains(&earlier));
        self.open_batch = index;
        is_next
            && !instance.effect.0.emitters[emitter].is_arranged()
            && memory::reserve(&mut self.written, 1)
            && self.open_room(instance.emitters[emitter].store.count()).is_some()
    }

    fn open_room(&mut self, records: usize) -> Option<(Format, &mut [F4])> {
        let batch = self.batches.get_mut(self.open_batch)?;
        Some((batch.format, batch.room(records, self.filling.as_ref()?)?))
    }

    pub fn add_block(&mut self, instance: &mut Instance, emitter: usize, first_row: usize, easel: &mut Easel) {
        if let Some((format, out)) = self.open_room(0) {
            let mut subject = Subject::of(instance, emitter);
            // The step that it is drawn after has yet to be counted.
            subject.steps += 1.0;
            easel.write_block(&mut subject, first_row, &format, out);
        }
    }

    pub fn end_blocks(&mut self, instance: &Instance, emitter: usize, moves: &[RowMove]) {
        let Some((Format { stride, .. }, out)) = self.open_room(0) else { return };
        for &RowMove { from, to } in moves {
            for vector in 0..stride {
                out[to as usize * stride + vector] = out[from as usize * stride + vector];
            }
        }
        if let (Some(batch), Some(view)) = (self.batches.get_mut(self.open_batch), &self.filling) {
            let (spec, emitter) = (&instance.effect.0.emitters[emitter], &instance.emitters[emitter]);
            batch.keep(emitter.store.count(), view, spec, emitter);
        }
        self.written.push(emitter);
    }

    pub fn end_fill(&mut self) {
        let Some(view) = self.filling.take() else { return };
        self.routes.end_walk();
        if let Some(backward) = view.backward {
            for batch in self.batches.iter_mut() {
                batch.sort(&mut self.sorter, backward);
            }
        }
    }
}
