//! Giving a play another effect.

use std::rc::Rc;

use super::instance::{Instance, steps_in};
use super::{InstanceId, World};
use crate::effect::Effect;
use crate::emitter::{Context, Emitter, Phase};
use crate::placement::bounded;
use crate::random::SeedSequence;
use crate::store::Parameters;
use crate::{Error, limits, memory};

impl World {
    /// Goes on with another effect. Emitters are matched by name, and keep their particles, clocks and seeds.
    pub fn set_effect(&mut self, id: InstanceId, effect: &Effect) -> Result<(), Error> {
        let (instance, mut context) = self.split(self.index_of(id)?);
        memory::require(instance.bytes_to_become(effect))?;
        instance.disturb();
        instance.become_play_of(effect, &mut context);
        self.state.has_scripts |= effect.0.has_scripts;
        Ok(())
    }
}

impl Instance {
    fn bytes_to_become(&self, effect: &Effect) -> usize {
        let bytes_of = |index: usize| {
            let spec = &effect.0.emitters[index];
            let rows = effect.match_in(index, &self.effect).map_or(0, |old| self.emitters[old].store.count());
            let trail = spec.trail().map_or(0.0, |trail| trail.samples(trail.length.formula.ceiling()));
            let points = (rows as f64 * trail.max(0.0)).min(limits::TRAIL_POINTS as f64);
            (size_of::<Emitter>() + 4 * spec.layout.width() * (rows + 8)) as f64 + 32.0 * points
        };
        (0..effect.0.emitters.len()).map(bytes_of).sum::<f64>() as usize
    }

    fn become_play_of(&mut self, effect: &Effect, context: &mut Context) {
        let parameters = self.parameters_for(effect);
        let old_effect = std::mem::replace(&mut self.effect, effect.clone());
        // Until its first step, it can simply be a play of the other effect.
        let has_begun = self.steps > 0.0 || self.emitters.iter().any(|emitter| emitter.store.count() > 0);
        let mut old = std::mem::take(&mut self.emitters);
        let mut places = [None; limits::EMITTERS];
        for (index, emitter) in old.iter_mut().enumerate() {
            places[index] = old_effect.match_in(index, effect).filter(|_| has_begun).map(|place| place as u16);
            if places[index].is_none() {
                emitter.clear(context.budget);
            }
        }
        let place_of = |index: usize| places[index].map(usize::from);

        let mut seeds = SeedSequence::new(self.seed);
        let is_taken = |seed| old.iter().zip(&places).any(|(old, place)| place.is_some() && old.seed().0 == seed);
        self.emitters.reserve_exact(effect.0.emitters.len());
        for (index, spec) in effect.0.emitters.iter().enumerate() {
            let mut emitter = Emitter::new(spec, &parameters);
            let mut seed = seeds.next_seed();
            while is_taken(seed) && effect.match_in(index, &old_effect).is_none() {
                seed = SeedSequence::new(seed).next_seed();
            }
            emitter.placement.set(bounded(self.matrix * spec.matrix));
            emitter.rewind(spec, seed, context.budget);
            emitter.apply_controls(spec, &self.controls, context);
            if self.stopped {
                emitter.is_stopped = true;
                emitter.phase = Phase::Silent;
            }
            self.emitters.push(emitter);
        }

        for (index, (emitter, old_spec)) in old.iter_mut().zip(&old_effect.0.emitters).enumerate() {
            let Some(place) = place_of(index) else { continue };
            let spec = &effect.0.emitters[place];
            emitter.renumber(place, &effect.0.emitters, &place_of);
            emitter.succeed(old_spec, spec, &parameters, context);
            std::mem::swap(emitter, &mut self.emitters[place]);
            if spec.matrix != old_spec.matrix {
                self.place_emitter(place, spec.matrix, false);
            }
        }
        self.spread_motion_scale();
        if !has_begun && !self.stopped {
            let prewarm = effect.0.emitters.iter().fold(0.0, |longest, spec| spec.prewarm_emission.max(longest));
            self.prewarm_due = steps_in(prewarm, context.dt);
        }
        // Its routes are of no use now, but a snapshot may bring the old effect back.
        self.presence = Rc::new(());
    }

    /// A parameter that has been changed keeps its value, if the other effect has one of its name and type.
    fn parameters_for(&self, effect: &Effect) -> Parameters {
        let mut parameters = effect.0.defaults.clone();
        for (old_slot, old) in self.effect.0.parameters.iter().enumerate() {
            let value = self.parameters().get(old_slot);
            for (slot, parameter) in effect.0.parameters.iter().enumerate() {
                if parameter.name == old.name
                    && parameter.holds == old.holds
                    && value != self.effect.0.defaults.get(old_slot)
                {
                    parameters.set(slot, parameter.limit(value));
                }
            }
        }
        parameters
    }
}
