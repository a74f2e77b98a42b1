//! What a game may do to a playing instance.

use super::{InstanceId, Pause, World, checked, checked_matrix};
use crate::emitter::{Controls, Overrides};
use crate::schema::Range;
use crate::simd::F4;
use crate::{Error, limits};

impl World {
    /// Moves an instance. World-space births of the next steps are spread along the way.
    pub fn set_matrix(&mut self, id: InstanceId, matrix: &[f32; 16]) -> Result<(), Error> {
        self.instance(id)?.set_matrix(checked_matrix(matrix)?, false);
        Ok(())
    }

    /// Moves an instance with no births along the way.
    pub fn teleport(&mut self, id: InstanceId, matrix: &[f32; 16]) -> Result<(), Error> {
        self.instance(id)?.set_matrix(checked_matrix(matrix)?, true);
        Ok(())
    }

    /// Freezes an instance, or lets it go on.
    pub fn set_paused(&mut self, id: InstanceId, paused: bool) -> Result<(), Error> {
        self.instance(id)?.set_paused(paused);
        Ok(())
    }

    /// Ends the instance's own births. Live particles, their trails and their sub-emitters finish.
    pub fn stop(&mut self, id: InstanceId) -> Result<(), Error> {
        self.instance(id)?.stop();
        Ok(())
    }

    /// Removes the live particles; emission goes on.
    pub fn clear_particles(&mut self, id: InstanceId) -> Result<(), Error> {
        let index = self.index_of(id)?;
        self.state.instances[index].disturb();
        self.state.instances[index].clear(&mut self.state.budget);
        Ok(())
    }

    /// Plays from the beginning, with the same seed unless one is given.
    pub fn restart(&mut self, id: InstanceId, seed: Option<u64>) -> Result<(), Error> {
        let index = self.index_of(id)?;
        let instance = &mut self.state.instances[index];
        instance.rewind(seed.unwrap_or(instance.seed), self.step, &mut self.state.budget);
        instance.paused = false;
        instance.forget_pace();
        Ok(())
    }

    /// Frees an instance. Repeating it does nothing.
    pub fn dispose(&mut self, id: InstanceId) {
        let Ok(index) = self.index_of(id) else { return };
        // Closing each gap at once would move all later instances every time.
        let state = &mut self.state;
        state.instances[index].vacate(&mut state.budget);
        state.gaps += 1;
        if 2 * state.gaps > state.instances.len() {
            state.close_gaps();
        }
    }

    /// Seconds of the effect per second of the world.
    pub fn set_time_scale(&mut self, id: InstanceId, scale: f64) -> Result<(), Error> {
        self.instance(id)?.time_scale = checked("timeScale", scale, Range::new(0.0, limits::TIME_SCALE))?;
        Ok(())
    }

    /// Multiplies rates and burst counts.
    pub fn set_rate_scale(&mut self, id: InstanceId, scale: f64) -> Result<(), Error> {
        let instance = self.instance(id)?;
        instance.controls.rate_scale = checked("rateScale", scale, Range::NOT_NEGATIVE)?;
        instance.note_change();
        Ok(())
    }

    /// Multiplies the size of every particle, live ones too.
    pub fn set_size_scale(&mut self, id: InstanceId, scale: f64) -> Result<(), Error> {
        let size_scale = checked("sizeScale", scale, Range::new(0.0, limits::TINT))? as f32;
        let controls = Controls { size_scale, ..self.instance(id)?.controls };
        self.set_controls(id, controls)
    }

    /// Multiplies the linear RGBA of every particle, live ones too.
    pub fn set_tint(&mut self, id: InstanceId, tint: [f64; 4]) -> Result<(), Error> {
        for part in tint {
            checked("tint", part, Range::new(0.0, limits::TINT))?;
        }
        let controls = Controls { tint: F4::new(tint.map(|part| part as f32)), ..self.instance(id)?.controls };
        self.set_controls(id, controls)
    }

    fn set_controls(&mut self, id: InstanceId, controls: Controls) -> Result<(), Error> {
        let (instance, mut context) = self.split(self.index_of(id)?);
        let before = std::mem::replace(&mut instance.controls, controls);
        context.controls = controls;
        if before.size_scale != controls.size_scale {
            instance.note_change();
        }
        instance.parts().for_each(|(emitter, spec)| emitter.apply_controls(spec, &before, &mut context));
        Ok(())
    }

    /// Spawns `count` particles at once, and returns how many there was room for.
    pub fn emit(&mut self, id: InstanceId, emitter: usize, count: f64, overrides: &Overrides) -> Result<usize, Error> {
        self.index_with(id, emitter)?;
        overrides.check(count)?;
        let (instance, mut context) = self.split(self.index_of(id)?);
        instance.disturb();
        let spec = &instance.effect.0.emitters[emitter];
        Ok(instance.emitters[emitter].emit_by_hand(spec, count, overrides, &mut context))
    }

    /// Jumps to `seconds` after the start by stepping there, from the start if that time lies behind.
    pub fn seek(&mut self, id: InstanceId, seconds: f64) -> Result<(), Error> {
        let index = self.begin_seek(id, seconds)?;
        while let Some(pause) = self.resume_seek(index) {
            self.run_behavior(index, pause);
        }
        Ok(())
    }

    pub(crate) fn begin_seek(&mut self, id: InstanceId, seconds: f64) -> Result<usize, Error> {
        let index = self.index_of(id)?;
        let seconds = checked("seconds", seconds, Range::new(0.0, (limits::SEEK_STEPS * self.step).round()))?;
        self.state.instances[index].schedule_seek(seconds / self.step, self.step, &mut self.state.budget);
        self.state.instances[index].forget_pace();
        Ok(index)
    }

    pub(crate) fn resume_seek(&mut self, index: usize) -> Option<Pause> {
        let (instance, mut context) = self.split(index);
        instance.advance(false, None, &mut context)
    }

    /// True when nothing is alive and nothing more will be born. A freed instance has finished.
    pub fn is_finished(&self, id: InstanceId) -> bool {
        self.index_of(id).map_or(true, |index| self.state.instances[index].is_finished(self.step))
    }

    /// How far the instance's clock is past its latest step, in steps, from -0.5 to 0.5; from -1 after a first burst.
    pub fn step_fraction(&self, id: InstanceId) -> f64 {
        self.index_of(id).map_or(0.0, |index| self.state.instances[index].step_fraction)
    }
}
