//! Writes the emitters whose records do not simply follow their rows: those in order of birth, and strips.

use super::easel::Easel;
use super::records::{Format, Part, RecordKind, Sprite};
use super::sort::{LAST_KEY, Sorter, fit, gather};
use super::sprites::Subject;
use super::strips::Sources;
use super::stroke::Sprites;
use crate::effect::SortMode;
use crate::emitter::STRAND_SOURCE;
use crate::simd::F4;
use crate::store::columns::ID;
use crate::store::{Point, Seat};

/// Buffers that outlive an emitter only so that the next one need not allocate.
#[derive(Default)]
pub struct Arranger {
    sorter: Sorter,
    order: Vec<u32>,
    records: Vec<F4>,
    points: [Vec<Point>; 2],
}

impl Arranger {
    /// Writes an emitter for whose `count` records there is room, and returns how many it took.
    #[inline(always)]
    pub fn write(
        &mut self,
        easel: &mut Easel,
        subject: &mut Subject,
        seat: Option<Seat>,
        (format, count): (&Format, usize),
        out: &mut [F4],
    ) -> usize {
        if subject.spec.is_arranged() {
            return self.arrange(easel, subject, seat, format, out);
        }
        easel.write_rows(subject, seat, format, out);
        count
    }

    /// Writes none if there is no memory.
    #[inline(never)]
    fn arrange(
        &mut self,
        easel: &mut Easel,
        subject: &mut Subject,
        seat: Option<Seat>,
        format: &Format,
        out: &mut [F4],
    ) -> usize {
        let spec = subject.spec;
        let count = subject.emitter.store.count();
        let sprites = Format { kind: RecordKind::Sprite, stride: Sprite::VECTORS + format.end_vectors, ..*format };
        let of_rows = if spec.strip.is_some() { sprites } else { *format };
        if !(self.put_in_order(subject) && fit(&mut self.records, (count + 4) * of_rows.stride)) {
            return 0;
        }
        easel.write_rows(subject, seat, &of_rows, &mut self.records);
        let order = &self.order[..count];
        let Some(strip) = &spec.strip else {
            gather(&self.records, format.stride, order, out);
            return count;
        };
        let sprites = Sprites { records: &self.records, stride: of_rows.stride };
        let sources = Sources { order, sprites, ahead: subject.fraction * easel.step as f32 };
        subject.write_strips(strip, &sources, &mut self.points, format.stride, out)
    }

    /// A ribbon's rows come strand by strand, and from the youngest on.
    fn put_in_order(&mut self, Subject { emitter, spec, .. }: &mut Subject) -> bool {
        let born = emitter.born();
        let rows = emitter.store.rows();
        if !fit(&mut self.order, rows.len()) {
            return false;
        }
        let order = &mut self.order[..rows.len()];
        order.iter_mut().zip(0..).for_each(|(place, row)| *place = row);
        if spec.stance.sort_mode == SortMode::None && spec.strand.is_none() {
            return true;
        }
        let ids = rows.cells(ID);
        let mut is_sorted = self.sorter.reorder(order, &|row| born.wrapping_sub(ids[row].get()).min(LAST_KEY));
        match spec.strand {
            Some(strands) if spec.is_target => {
                is_sorted &= self.sorter.reorder(order, &|row| rows.cells(strands)[row].get() & STRAND_SOURCE);
            }
            None if spec.stance.sort_mode == SortMode::YoungestInFront => order.reverse(),
            _ => {}
        }
        is_sorted
    }
}
