//! A draw list: batches, the routes into them, and a view. It is no part of the simulation's state.

use super::batch::Batch;
use super::records::RecordKind;
use super::routes::Routes;
use super::slots::Slots;
use super::sort::Sorter;
use super::view::View;
use crate::Error;
use crate::world::Instance;

#[derive(Default)]
pub struct DrawList {
    pub batches: Slots<Batch>,
    /// For the next fill.
    pub view: View,
    /// Updates fill it.
    pub auto_fill: bool,
    routes: Routes,
    /// The view of the running fill, which a script in the middle of an update must not change.
    filling: Option<View>,
    sorter: Sorter,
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

    /// A whole fill, with no step.
    pub fn fill(&mut self, instances: &mut [Instance]) {
        self.begin_fill();
        for instance in instances {
            self.add(instance);
        }
        self.end_fill();
    }

    pub fn begin_fill(&mut self) {
        self.filling = Some(self.view);
        self.routes.begin_walk();
        for batch in self.batches.iter_mut() {
            batch.count = 0;
        }
    }

    /// Instances come by ascending id. Outside a fill, this does nothing.
    #[inline(never)]
    pub fn add(&mut self, instance: &mut Instance) {
        let Some(view) = &self.filling else { return };
        let fraction = instance.step_fraction as f32;
        for (route, (emitter, spec)) in self.routes.walk_to(instance).iter().zip(instance.parts()) {
            if route.is_visible
                && emitter.store.count() > 0
                && let Some(batch) = route.batch.and_then(|index| self.batches.get_mut(index))
            {
                batch.add(emitter, spec, fraction, view);
            }
        }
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
