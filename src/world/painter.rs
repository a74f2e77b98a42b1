//! How an update hands particles to those who draw them, while the rows are still in the cache.

use super::instance::Instance;
use crate::store::RowMove;

pub trait Painter {
    /// Comes once for each play, after its last step, in the order of the plays.
    fn paint(&mut self, instances: &mut [Instance]);

    /// Offers a large emitter block by block, during its last step. If that is accepted, the two calls below follow.
    fn begin_blocks(&mut self, instance: &Instance, emitter: usize) -> bool;

    /// The block's dead rows are still there.
    fn paint_block(&mut self, instance: &mut Instance, emitter: usize, first_row: usize);

    /// `moves` have closed the gaps of the dead.
    fn end_blocks(&mut self, instance: &Instance, emitter: usize, moves: &[RowMove]);
}
