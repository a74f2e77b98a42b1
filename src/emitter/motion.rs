//! The parts of a step that every particle takes: keeping previous values, moving and ageing.

use std::cell::Cell;

use crate::behavior::Unsaved;
use crate::effect::{EmitterSpec, RenderMode};
use crate::simd::{F4, add_to_ages, progress_of, speed_modifiers};
use crate::store::columns::*;
use crate::store::{Lanes, Layout, ParticleStore, Rows};

type Group<'a> = &'a Cell<[F4; 3]>;

/// Which columns may differ from their previous twin, and so need copying.
#[derive(Clone, Copy)]
pub struct Changing {
    /// What the kernels may save themselves.
    pub deferred: Unsaved,
    rotation: bool,
    pub speed_modifier: bool,
}

impl Changing {
    pub const ALL: Changing = Changing {
        deferred: Unsaved { position: true, size: true, color: true },
        rotation: true,
        speed_modifier: true,
    };

    #[inline(always)]
    pub fn of(spec: &EmitterSpec, store: &ParticleStore) -> Changing {
        let behaviors = &spec.behaviors;
        Changing {
            deferred: Unsaved {
                position: true,
                size: behaviors.changes_size || store.is_exposed(SIZE) || store.is_exposed(PREVIOUS_SIZE),
                color: behaviors.changes_color || store.is_exposed(COLOR) || store.is_exposed(PREVIOUS_COLOR),
            },
            rotation: behaviors.changes_rotation || store.is_exposed(ROTATION) || store.is_exposed(PREVIOUS_ROTATION),
            speed_modifier: behaviors.changes_speed_modifier || store.is_exposed(SCALARS),
        }
    }
}

#[inline(never)]
pub fn save(rows: &Rows, unsaved: Unsaved) {
    if unsaved.position {
        rows.copy(POSITION, PREVIOUS_POSITION);
    }
    if unsaved.size {
        rows.copy(SIZE, PREVIOUS_SIZE);
    }
    if unsaved.color {
        rows.copy(COLOR, PREVIOUS_COLOR);
    }
}

/// Saves the previous values that no kernel saves: angles, velocities and quaternions.
#[inline(always)]
pub fn save_undeferred(rows: &Rows, spec: &EmitterSpec, layout: &Layout, changing: Changing) {
    if changing.rotation {
        rows.copy(ROTATION, PREVIOUS_ROTATION);
    }
    if let Some(previous) = layout.previous_velocity {
        rows.copy(VELOCITY, previous);
    }
    if let RenderMode::Mesh { quaternion, previous } = spec.mode {
        rows.copy(quaternion, previous);
    }
}

/// `age / life` per row. Next to an edge it is moved to the side that `f64` puts it on.
#[inline(always)]
pub fn read_progress<'a>(rows: &Rows, edges: &[f64], out: &'a mut Lanes) -> &'a [F4] {
    let (scalars, out) = (rows.scalar_groups(), &mut out[..rows.group_count()]);
    for (out, scalars) in out.iter_mut().zip(scalars) {
        *out = progress_of(scalars);
    }
    for &edge in edges {
        let rounded = edge as f32;
        for (out, scalars) in out.iter_mut().zip(scalars) {
            let near = (*out - rounded).abs().le(F4::splat(rounded * 4e-7));
            if near.bits() != 0 {
                let sides = scalars.each_ref().map(|row| match row.exact_progress() {
                    exact if exact < edge => rounded.next_down(),
                    exact if exact > edge => rounded.next_up(),
                    _ => rounded,
                });
                *out = near.select(F4::new(sides), *out);
            }
        }
    }
    out
}

/// `p += v · modifier · dt`, saving `p` first if `saves`. Returns false if some position may no longer be finite.
#[inline(always)]
pub fn travel(rows: &Rows, dt: f32, with_modifier: bool, saves: bool) -> bool {
    let mut poison = F4::ZERO;
    let mut advance = |((position, saved), velocity): ((Group, Group), Group), [i, j, k]: [F4; 3]| {
        let ([a, b, c], [x, y, z]) = (position.get(), velocity.get());
        let moved = [a + x * i, b + y * j, c + z * k];
        poison += moved[0] + moved[1] + moved[2];
        saved.set([a, b, c]);
        position.set(moved);
    };
    let saved = rows.groups(if saves { PREVIOUS_POSITION } else { POSITION });
    let groups = rows.groups(POSITION).iter().zip(saved).zip(rows.groups(VELOCITY));
    if with_modifier {
        groups
            .zip(rows.scalar_groups())
            .for_each(|(group, scalars)| advance(group, (speed_modifiers(scalars) * dt).spread()));
    } else {
        groups.for_each(|group| advance(group, [F4::splat(dt); 3]));
    }
    poison.abs().le(F4::splat(f32::MAX)).bits() == 15
}

/// Ends the life of each particle that has left the numbers an `f32` can hold.
#[cold]
pub fn retire_runaways(rows: &Rows) {
    let finite = |vector: [f32; 3]| vector.iter().all(|part| part.is_finite());
    for (row, (position, velocity)) in rows.cells(POSITION).iter().zip(rows.cells(VELOCITY)).enumerate() {
        if !(finite(position.get()) && finite(velocity.get())) {
            let previous = &rows.cells(PREVIOUS_POSITION)[row];
            if !finite(previous.get()) {
                previous.set([0.0; 3]);
            }
            position.set(previous.get());
            velocity.set([0.0; 3]);
            rows.cells(SCALARS)[row].update(|[age, life, _]| [age, life.min(age), 1.0]);
        }
    }
}

/// `age += dt`. Appends the rows whose life is over.
#[inline(always)]
pub fn age(rows: &Rows, dt: f64, expired: &mut Vec<u32>) {
    for (word, groups) in rows.scalar_groups().chunks(16).enumerate() {
        // One bit per row, so that the loop over the groups has no branch.
        let alive = groups.iter().rev().fold(0u64, |alive, scalars| alive << 4 | u64::from(add_to_ages(scalars, dt)));
        let mut over = !alive & u64::MAX >> 64usize.saturating_sub(rows.len() - word * 64);
        while over != 0 {
            expired.push((rows.start() + word * 64) as u32 + over.trailing_zeros());
            over &= over - 1;
        }
    }
}
