//! Particles as rows of flat columns, in a slab of their own or in a page of a pool.

mod column;
mod column_set;
pub mod columns;
mod crews;
mod layout;
mod parameters;
mod particle_store;
mod particles;
mod pool;
mod removal;
mod rows;
mod runs;
mod slab;
mod trails;

pub use column::{Column, MaybeIndex, Row, Span};
pub use column_set::ColumnSet;
pub use crews::{Crews, Seat};
pub use layout::{Layout, NamedColumn, shared_columns};
pub use parameters::{ParameterValue, Parameters};
pub use particle_store::ParticleStore;
pub(crate) use particle_store::write_progress;
pub use particles::Particles;
pub use pool::Pool;
pub use removal::RowMove;
pub use rows::{BLOCK, Lanes, Rows, Triples};
pub use runs::{Basis, EmissionClock, Heritage, Run, Runs};
pub use trails::{Marks, Point, Sample, Trails};
