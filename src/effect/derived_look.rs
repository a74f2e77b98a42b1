//! Sizes and colours that follow from a particle's age. Until someone looks at their columns, a step keeps only the
//! `age / life` that it would have read them at, and the frame pass works them out for its own moment.

use crate::behavior::{Behaviors, OverLife};
use crate::schema::Node;
use crate::store::columns::*;
use crate::store::{Column, ColumnSet};

pub struct DerivedLook {
    /// The columns that follow from the two below.
    pub columns: ColumnSet,
    pub read_at: Column<f32>,
    pub previously_read_at: Column<f32>,
    /// It reads parameters, so each play's must be worked out alone.
    pub is_driven: bool,
    /// The places of the kernels that have the last word on those columns.
    kernels: Vec<usize>,
}

impl DerivedLook {
    pub fn of(behaviors: &Behaviors, emitter: &Node) -> Option<DerivedLook> {
        let mut columns = ColumnSet::NONE;
        let mut kernels = Vec::new();
        for twins in [ColumnSet::of(SIZE).with(PREVIOUS_SIZE), ColumnSet::of(COLOR).with(PREVIOUS_COLOR)] {
            let last_writer = behaviors.kernels.iter().rposition(|stage| stage.writes.meets(twins));
            if let Some(place) = last_writer.filter(|&place| behaviors.kernels[place].kernel.over_life().is_some()) {
                columns = columns.union(twins);
                kernels.push(place);
            }
        }
        (!kernels.is_empty()).then(|| DerivedLook {
            columns,
            read_at: emitter.column("readAt"),
            previously_read_at: emitter.column("previouslyReadAt"),
            is_driven: kernels.iter().any(|&place| behaviors.kernels[place].is_driven),
            kernels,
        })
    }

    #[inline(always)]
    pub fn generators<'a>(&'a self, behaviors: &'a Behaviors) -> impl Iterator<Item = OverLife<'a>> {
        self.kernels.iter().filter_map(|&place| behaviors.kernels[place].kernel.over_life())
    }
}
