//! One entry point serves a store that stands alone and an emitter's store alike.

use wasm_bindgen::prelude::*;

use super::{fail, write_shared};
use crate::store::columns::*;
use crate::store::{Column, ParticleStore, Span};

#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum StoreCall {
    Count,
    SetCount,
    Capacity,
    /// A number that changes when the columns move.
    Stamp,
    EnsureCapacity,
    KeepPreviousVelocity,
    KeepProgress,
    /// These three return the column's address, or 0 if there is none, and share its width.
    Column,
    DeclaredColumn,
    Slot,
    /// Shares the box around the particles, whose geometry has the given radius.
    Bounds,
}

/// In the order of `COLUMNS` in `js/core/columns.ts`.
fn column(store: &ParticleStore, index: usize) -> Option<Span> {
    let vectors = [POSITION, VELOCITY, SIZE, START_SIZE, PREVIOUS_POSITION, PREVIOUS_SIZE];
    match index {
        0..6 => Some(vectors[index].span()),
        6..9 => Some([COLOR, START_COLOR, PREVIOUS_COLOR][index - 6].span()),
        9..12 => Some([ROTATION, PREVIOUS_ROTATION, UV_TILE][index - 9].span()),
        12 => store.layout().previous_velocity.map(Column::span),
        13 => store.layout().progress.map(Column::span),
        14 => Some(SCALARS.span()),
        _ => Some(ID.span()),
    }
}

#[inline(never)]
pub fn call(store: &mut ParticleStore, declared: &[(String, Span)], call: StoreCall, argument: f64) -> f64 {
    let index = argument as usize;
    let span = match call {
        StoreCall::Count => return store.count() as f64,
        StoreCall::Capacity => return store.capacity() as f64,
        StoreCall::Stamp => {
            return store.words(SCALARS.span()).as_ptr() as usize as f64 / 16.0
                + store.capacity() as f64 * 268_435_456.0;
        }
        StoreCall::EnsureCapacity => return store.ensure_capacity(index).map_or_else(fail, f64::from),
        StoreCall::KeepPreviousVelocity => return store.keep_previous_velocity().map_or_else(fail, f64::from),
        StoreCall::KeepProgress => return store.keep_progress().map_or_else(fail, f64::from),
        StoreCall::SetCount => {
            store.set_count(index);
            return 0.0;
        }
        StoreCall::Bounds => return super::drawing::share_bounds(crate::frame::column_bounds(store, argument as f32)),
        StoreCall::Column => column(store, index),
        StoreCall::DeclaredColumn => declared.get(index).map(|(_, span)| *span),
        StoreCall::Slot => store.layout().slots.get(index).map(|slot| slot.span()),
    };
    span.map_or(0.0, |span| {
        store.expose(span);
        write_shared(&[f64::from(span.width)]);
        store.words(span).as_ptr() as usize as f64
    })
}

#[wasm_bindgen]
pub struct RawStore(ParticleStore);

#[wasm_bindgen]
impl RawStore {
    pub fn create(capacity: usize) -> Option<RawStore> {
        ParticleStore::new(capacity).map(RawStore).map_err(fail).ok()
    }

    pub fn call(&mut self, which: StoreCall, argument: f64) -> f64 {
        call(&mut self.0, &[], which, argument)
    }
}
