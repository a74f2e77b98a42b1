//! A small pool of lights, and which particles have them.
//!
//! A particle's own light comes on and goes out with its age. A light that passes to another particle first goes out
//! where it is, so that none is ever seen to jump.

use bytemuck::Zeroable;
use glam::{Vec3, Vec4};

use super::batch::make_room;
use super::easel::Easel;
use super::progress::smoothed_ages;
use super::records::{Format, Part, RecordKind, Sprite};
use super::sprites::Subject;
use crate::effect::Light;
use crate::limits::{LIGHTS, MAGNITUDE};
use crate::simd::F4;
use crate::store::columns::ID;
use crate::store::{BLOCK, Lanes, Rows};
use crate::world::Instance;

/// A particle must matter this much more than one that has a light, to take it.
const ADVANTAGE: f32 = 2.0;
/// The most of a life that coming on, and going out, may each take.
const FADE_SHARE: f32 = 0.25;

/// A particle, or all those of a merged emitter.
#[derive(Clone, Copy, Default, PartialEq)]
struct Owner {
    particle: u32,
    emitter: usize,
    play: u64,
}

#[derive(Clone, Copy, Default)]
pub struct Source {
    owner: Owner,
    pub position: Vec3,
    /// Times the intensity.
    pub color: Vec3,
    pub range: f32,
    fade: f32,
    /// Its play's time, in steps.
    steps: f64,
    /// How much it matters; 0 stands for no source.
    score: f32,
}

#[derive(Clone, Copy, Default)]
pub struct Slot {
    pub source: Source,
    /// How far it has come on, from 0 to 1.
    pub level: f32,
    is_taken: bool,
    /// The latest update found its play.
    is_playing: bool,
    was_in_use: bool,
}

#[derive(Default)]
pub struct LightPool {
    pub slots: [Slot; LIGHTS],
    /// The sources that matter most, by falling score.
    wanted: [Source; LIGHTS],
    size: usize,
    eye: Option<Vec3>,
    /// Seconds of the running update, and the most that any play with lights has come on in it.
    seconds: f32,
    played: f32,
    /// A play has been rewound or sought, so there is no earlier picture to fade from.
    has_jumped: bool,
}

/// Each row's intensity, `ahead` seconds past its latest step, as it comes on and goes out with its life.
#[inline(never)]
fn strengths_of<'a>(light: &Light, rows: &Rows, ahead: f32, out: &'a mut Lanes) -> &'a [f32] {
    let [mut moments, mut shares]: [Lanes; 2] = Zeroable::zeroed();
    for (group, (moment, share)) in moments.iter_mut().zip(&mut shares).enumerate().take(rows.group_count()) {
        let (ages, lives) = smoothed_ages(rows, group, ahead);
        let fades = (lives * FADE_SHARE).min(F4::splat(light.fade)).max(F4::splat(1e-6));
        *moment = (ages / lives).saturate(F4::ONE);
        *share = (ages.min(lives - ages) / fades).saturate(F4::ONE);
    }
    let strengths = light.intensity.fill(&moments[..rows.group_count()], rows, out);
    for (strength, share) in strengths.iter_mut().zip(shares) {
        *strength = strength.max(F4::ZERO) * share;
    }
    bytemuck::cast_slice(strengths)
}

impl LightPool {
    pub fn begin(&mut self, size: usize, seconds: f32, eye: Option<Vec3>) {
        self.size = size.min(LIGHTS);
        self.eye = eye;
        self.seconds = seconds;
        self.played = 0.0;
        self.has_jumped = false;
        for (slot, wanted) in self.slots.iter_mut().zip(&mut self.wanted) {
            slot.is_playing = false;
            wanted.score = 0.0;
        }
    }

    /// Takes in one emitter of a play. Its records are made in `scratch`.
    #[inline(never)]
    pub fn add(&mut self, instance: &mut Instance, index: usize, easel: &mut Easel, scratch: &mut Vec<F4>) {
        let play = instance.id;
        let played = if instance.paused { 0.0 } else { self.seconds * instance.time_scale as f32 };
        let mut subject = Subject::of(instance, index);
        let Subject { spec, steps, fraction, .. } = subject;
        let Some(light) = spec.light.as_deref() else { return };
        let step = easel.step as f32;
        self.played = self.played.max(played);
        for slot in self.slots.iter_mut().filter(|slot| slot.is_taken && slot.source.owner.play == play) {
            let passed = (steps - slot.source.steps) as f32 * step;
            self.has_jumped |= passed < 0.0 || passed > played + 2.0 * step;
            slot.source.steps = steps;
            slot.is_playing = true;
        }

        // A strip's light is at its particle.
        let kind = Some(RecordKind::of(spec)).filter(|&kind| !kind.is_segment());
        let format = Format::new(kind.unwrap_or(RecordKind::Sprite), None);
        let count = subject.emitter.store.count();
        if !make_room(scratch, count, format.stride) {
            return;
        }
        let owner = Owner { particle: 0, emitter: index, play };
        let mut source = Source { owner, range: light.range, fade: light.fade, steps, ..Source::default() };
        let mut weights = 0.0;
        let mut lanes: Lanes = Zeroable::zeroed();
        for first_row in (0..count).step_by(BLOCK) {
            easel.write_block(&mut subject, first_row, &format, scratch);
            let rows = subject.emitter.store.rows().part(first_row, BLOCK);
            let strengths = strengths_of(light, &rows, fraction * step, &mut lanes);
            let records = scratch[first_row * format.stride..].chunks_exact(format.stride);
            for ((id, &strength), record) in rows.cells(ID).iter().zip(strengths).zip(records) {
                let (sprite, _) = Sprite::split(record);
                let position = Vec4::from(sprite.position.to_array()).truncate();
                let rgba = Vec4::from(sprite.color.to_array());
                let color = rgba.truncate() * (rgba.w * strength);
                let weight = color.max_element();
                if !(weight > 0.0 && weight < MAGNITUDE as f32 && position.is_finite()) {
                    continue;
                }
                if light.is_merged {
                    weights += weight;
                    source.position += (position - source.position) * (weight / weights);
                    source.color += color;
                } else if self.may_want(id.get(), self.score_of(weight, position)) {
                    self.offer(Source { owner: Owner { particle: id.get(), ..owner }, position, color, ..source });
                }
            }
        }
        if weights > 0.0 {
            self.offer(source);
        }
    }

    #[inline(always)]
    fn score_of(&self, brightness: f32, position: Vec3) -> f32 {
        brightness / (1.0 + self.eye.map_or(0.0, |eye| eye.distance_squared(position)))
    }

    /// Rules out nearly all of a crowd at little cost.
    #[inline(always)]
    fn may_want(&self, particle: u32, score: f32) -> bool {
        self.wanted[..self.size].last().is_some_and(|least| score > least.score)
            || self.slots[..self.size].iter().any(|slot| slot.source.owner.particle == particle)
    }

    #[inline(never)]
    fn offer(&mut self, mut source: Source) {
        source.score = self.score_of(source.color.max_element(), source.position);
        for slot in self.slots[..self.size].iter_mut().filter(|slot| slot.is_taken && slot.source.owner == source.owner)
        {
            source.score *= ADVANTAGE;
            slot.source = source;
        }
        for wanted in self.wanted[..self.size].iter_mut() {
            if source.score > wanted.score {
                std::mem::swap(wanted, &mut source);
            }
        }
    }

    /// Fades the lights, and hands on those that have gone out.
    pub fn end(&mut self) {
        let slots = &mut self.slots[..self.size];
        let wanted = &mut self.wanted[..self.size];
        for slot in slots.iter_mut() {
            let kept = wanted.iter_mut().find(|source| source.score > 0.0 && source.owner == slot.source.owner);
            let is_kept = slot.is_taken && kept.is_some();
            let seconds = if slot.is_playing { self.played } else { self.seconds };
            // An update of no length shows what has been done to the world, such as a restore.
            let is_sudden = self.has_jumped || (!slot.is_playing && seconds == 0.0);
            let change = if is_sudden { 1.0 } else { seconds / slot.source.fade.max(1e-6) };
            slot.level = (slot.level + if is_kept { change } else { -change }).clamp(0.0, 1.0);
            if let Some(source) = kept.filter(|_| is_kept) {
                source.score = 0.0;
            }
            slot.was_in_use = slot.is_taken && !is_sudden;
            slot.is_taken = is_kept || slot.level > 0.0;
        }
        let waiting = wanted.iter().filter(|source| source.score > 0.0);
        for (slot, &source) in slots.iter_mut().filter(|slot| !slot.is_taken).zip(waiting) {
            // A source that finds a light idle is new, and fades in by its age. Any other has been waiting in the dark.
            slot.level = if slot.was_in_use { 0.0 } else { 1.0 };
            slot.source = source;
            slot.is_taken = true;
        }
    }
}
