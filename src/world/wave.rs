//! Steps many small plays together: first all their births, then the kernels over whole crews of pooled stores, then
//! the rest of each play's step. A wave is small enough to stay in the cache until its records are written.

use super::instance::Instance;
use crate::behavior::{Reads, Stage};
use crate::emitter::{BlockPass, Context, Emitter, Scratch, Shift};
use crate::memory::reserve_total;
use crate::store::{ColumnSet, Crews};

pub const MAX_ROWS: usize = 3072;

/// A pooled emitter that is due for a step.
#[derive(Clone, Copy)]
struct Member {
    instance: usize,
    emitter: usize,
    /// Within its crew's rows.
    first_row: usize,
    /// The next member of its crew.
    next: Option<usize>,
}

/// A crew's members.
struct Roster {
    first: usize,
    last: usize,
}

/// Buffers that outlive a wave only so that the next one need not allocate.
#[derive(Default)]
pub struct Wave {
    crews: Crews,
    rosters: Vec<Roster>,
    members: Vec<Member>,
    /// How many members these buffers and the scratch's can take, each in a crew of its own.
    room: usize,
}

/// How many of the plays, from the first on, make one wave. None if the first steps alone.
pub fn wave_length(instances: &[Instance]) -> usize {
    let mut rows = 0;
    let joins = |instance: &&Instance| {
        if instance.sleep.is_asleep {
            return true;
        }
        let has_room = rows < MAX_ROWS;
        rows += instance.emitters.iter().map(Emitter::weight).sum::<usize>();
        has_room && !instance.steps_alone()
    };
    instances.iter().take_while(joins).count()
}

impl Wave {
    /// Takes one step of each play that has one due.
    #[inline(never)]
    pub fn step(&mut self, instances: &mut [Instance], context: &mut Context) {
        for (index, instance) in instances.iter_mut().enumerate().filter(|(_, instance)| instance.is_due()) {
            instance.spawn(context);
            self.enlist(index, instance, context.scratch);
        }
        context.scratch.expired.clear();
        for crew in 0..self.rosters.len() {
            self.step_crew(crew, instances, context);
        }
        self.crews.list.clear();
        self.rosters.clear();
        self.members.clear();
        for instance in instances.iter_mut().filter(|instance| instance.is_due()) {
            instance.conclude_step(context);
        }
    }

    #[inline(always)]
    fn enlist(&mut self, index: usize, instance: &mut Instance, scratch: &mut Scratch) {
        // Without the memory, its emitters step alone.
        let needed = self.members.len() + instance.emitters.len();
        if needed > self.room && !self.grow(2 * needed, scratch) {
            return;
        }
        let controls = instance.controls;
        for (place, (emitter, spec)) in instance.parts().enumerate() {
            // What a kernel says it reads leaves the scale out.
            if emitter.store.count() == 0 || controls.must_be_shed(spec) || emitter.placement.motion_scale.factor != 1.0
            {
                continue;
            }
            emitter.seat = self.crews.seat(&emitter.store, usize::MAX);
            let Some(seat) = emitter.seat else { continue };
            let member = self.members.len();
            self.members.push(Member { instance: index, emitter: place, first_row: seat.first_row, next: None });
            match self.rosters.get_mut(seat.crew) {
                Some(roster) => self.members[std::mem::replace(&mut roster.last, member)].next = Some(member),
                None => self.rosters.push(Roster { first: member, last: member }),
            }
        }
    }

    #[cold]
    fn grow(&mut self, room: usize, scratch: &mut Scratch) -> bool {
        let has_grown = reserve_total(&mut self.members, room)
            && reserve_total(&mut self.rosters, room)
            && reserve_total(&mut self.crews.list, room)
            && reserve_total(&mut scratch.expired, room);
        has_grown.then(|| self.room = room).is_some()
    }

    fn members_of(&self, crew: usize) -> impl Iterator<Item = &Member> {
        std::iter::successors(self.members.get(self.rosters[crew].first), |member| self.members.get(member.next?))
    }

    /// Whether all members would give a kernel the same.
    fn agrees_in(&self, reads: Reads, crew: usize, instances: &[Instance]) -> bool {
        let lead = self.members[self.rosters[crew].first];
        let axes = |member: &Member| &instances[member.instance].emitters[member.emitter].placement.matrix.matrix3;
        let controls = |member: &Member| &instances[member.instance].controls;
        match reads {
            Reads::Nothing => true,
            Reads::Factors => self.members_of(crew).all(|member| controls(member).has_look_of(controls(&lead))),
            Reads::Axes => self.members_of(crew).all(|member| axes(member) == axes(&lead)),
            Reads::Play => false,
        }
    }

    #[inline(never)]
    fn agrees_in_parameters(&self, crew: usize, instances: &[Instance]) -> bool {
        let lead = &instances[self.members[self.rosters[crew].first].instance];
        self.members_of(crew).skip(1).all(|member| instances[member.instance].parameters() == lead.parameters())
    }

    #[inline(never)]
    fn step_crew(&self, crew: usize, instances: &mut [Instance], context: &mut Context) {
        let lead = self.members[self.rosters[crew].first];
        let effect = instances[lead.instance].effect.clone();
        let spec = &effect.0.emitters[lead.emitter];
        let unstored = instances[lead.instance].emitters[lead.emitter].store.unstored();
        let pass =
            BlockPass { spec, layout: &spec.layout, stage: 0, touched: ColumnSet::NONE, unstored, dt: context.dt };
        let mut ambient = context.ambient();
        let mut step = |stage: &Stage, shift: &mut Shift| {
            let is_shared = self.agrees_in(stage.kernel.reads(spec.world_positions), crew, instances)
                && (!stage.is_driven || self.agrees_in_parameters(crew, instances));
            for member in self.members_of(crew).take(if is_shared { 1 } else { usize::MAX }) {
                let instance = &mut instances[member.instance];
                let emitter = &mut instance.emitters[member.emitter];
                let len = if is_shared { shift.rows.len() } else { emitter.store.count() };
                ambient.controls = instance.controls;
                emitter.run_kernel(spec, stage, &mut shift.part(member.first_row, len), &ambient);
            }
        };
        let expired = pass.run(&self.crews.list[crew].rows(), context.scratch, &mut step);
        context.scratch.expired.push(expired);
    }
}
