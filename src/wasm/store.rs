//! One entry point serves a store that stands alone and an emitter's store alike.

use wasm_bindgen::prelude::*;

use super::shared::{SharedBounds, fail, share, shared_struct, succeeded};
use crate::Error;
use crate::frame::{Bounds, column_bounds};
use crate::store::columns::*;
use crate::store::{Layout, NamedColumn, ParticleStore, Span};

shared_struct! {
    /// What every call but `Bounds` shares.
    StoreReply {
        /// The number or flag that was asked for, or a column's address.
        value: f64,
        /// A column's words per row, which are none if the store lacks it.
        width: f64,
    }
}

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
    /// These three find a column by its place among the fixed ones, the scripts' or the generators'.
    Column,
    DeclaredColumn,
    Slot,
    /// Shares the box around the particles, whose geometry has the given radius.
    Bounds,
}

/// JavaScript's list of columns is generated in this order: the fixed ones, then the optional ones.
fn column(store: &ParticleStore, index: usize) -> Option<Span> {
    match FIXED.get(index) {
        Some(fixed) => Some(fixed.span),
        None => store.layout().find_span(Layout::OPTIONAL.get(index - FIXED.len())?.name),
    }
}

#[inline(never)]
fn reply(value: f64) {
    share(StoreReply { value, width: 0.0 });
}

/// The reply of a store that is gone: no rows and no columns.
pub fn reply_empty(call: StoreCall) {
    if matches!(call, StoreCall::Bounds) { share(SharedBounds::from(Bounds::EMPTY)) } else { reply(0.0) }
}

fn reply_column(store: &mut ParticleStore, span: Option<Span>) {
    let Some(span) = span else { return reply(0.0) };
    store.expose(span);
    share(StoreReply { value: store.address_of(span) as f64, width: span.width.into() });
}

/// Joins the slab's address, which is aligned to 16 bytes, and the capacity in one exact number.
fn stamp_of(store: &ParticleStore) -> f64 {
    const ALIGNED_ADDRESSES: f64 = (1u32 << 28) as f64;
    store.address_of(SCALARS.span()) as f64 / 16.0 + store.capacity() as f64 * ALIGNED_ADDRESSES
}

#[inline(never)]
pub fn call(store: &mut ParticleStore, declared: &[NamedColumn], call: StoreCall, argument: f64) -> Result<(), Error> {
    let index = argument as usize;
    match call {
        StoreCall::Count => reply(store.count() as f64),
        StoreCall::SetCount => store.set_count(index),
        StoreCall::Capacity => reply(store.capacity() as f64),
        StoreCall::Stamp => reply(stamp_of(store)),
        StoreCall::EnsureCapacity => reply(store.ensure_capacity(index)?.into()),
        StoreCall::KeepPreviousVelocity => reply(store.keep_previous_velocity()?.into()),
        StoreCall::KeepProgress => reply(store.keep_progress()?.into()),
        StoreCall::Column => reply_column(store, column(store, index)),
        StoreCall::DeclaredColumn => reply_column(store, declared.get(index).map(|column| column.span)),
        StoreCall::Slot => reply_column(store, store.layout().samples.get(index).map(|samples| samples.column.span())),
        StoreCall::Bounds => share(SharedBounds::from(column_bounds(store, argument as f32))),
    }
    Ok(())
}

#[wasm_bindgen]
pub struct RawStore(ParticleStore);

#[wasm_bindgen]
impl RawStore {
    pub fn create(capacity: usize) -> Option<RawStore> {
        ParticleStore::new(capacity).map(RawStore).map_err(fail).ok()
    }

    pub fn call(&mut self, which: StoreCall, argument: f64) -> bool {
        succeeded(call(&mut self.0, &[], which, argument))
    }
}
