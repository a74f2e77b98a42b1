//! The sub-emitter links between an effect's emitters: what can only be checked once all emitters are known.

use super::emitter::{Afterglow, EmitterSpec, Role};
use crate::json::{Json, count_to_text, join, quoted};
use crate::schema::{Cursor, remedy};
use crate::{limits, memory};

/// The key of a behaviour that names another emitter.
pub const LINK: &str = "subParticleSystem";

/// What an emitter can be referred to by.
pub struct Names {
    pub name: String,
    pub uuid: String,
}

impl Names {
    /// At least what they take, with the labels and messages that hold them.
    #[inline(never)]
    pub fn bytes_of_all(emitters: &[Json]) -> usize {
        emitters.iter().map(|emitter| 512 + 8 * (emitter.text_at("name").len() + emitter.text_at("uuid").len())).sum()
    }

    #[inline(never)]
    pub fn of_all(emitters: &[Json]) -> Vec<Names> {
        let names =
            |emitter: &Json| Names { name: emitter.text_at("name").into(), uuid: emitter.text_at("uuid").into() };
        emitters.iter().map(names).collect()
    }
}

/// Of two emitters with one uuid, the later counts.
#[inline(never)]
pub fn find_uuid(all: &[Names], uuid: &str) -> Option<usize> {
    all.iter().rposition(|names| !uuid.is_empty() && names.uuid == uuid)
}

/// How many names and uuids are `text`.
#[inline(never)]
fn uses_of(all: &[Names], text: &str) -> usize {
    all.iter().map(|names| usize::from(names.name == text) + usize::from(names.uuid == text)).sum()
}

fn find(all: &[Names], link: &Json, at: &Cursor) -> Option<usize> {
    if link.is_number() && !at.is_written() {
        return (0..all.len()).find(|&index| index as f64 == link.as_number());
    }
    let wanted = link.as_text();
    find_uuid(all, wanted).or_else(|| {
        let first = all.iter().position(|names| !wanted.is_empty() && names.name == wanted)?;
        if uses_of(all, wanted) > 1 {
            at.warn_of(link, "several emitters have that name, and the first is used; give each its own");
        }
        Some(first)
    })
}

/// Turns a checked emitter's links into places in the list, and gives those their `roles`.
pub fn resolve(emitter: &mut Json, place: usize, all: &[Names], roles: &mut [Role], at: &Cursor) {
    let list = at.key("behaviors");
    for (index, behavior) in emitter.items_at("behaviors").iter_mut().enumerate() {
        let is_late = behavior.get("lateBirths").as_flag() == Some(true);
        let Some(link) = behavior.get_mut(LINK) else { continue };
        let at = list.index(index);
        let at = at.key(LINK);
        if let Some(target) = find(all, link, &at) {
            if roles[target] != Role::LateTarget {
                roles[target] = if is_late && target < place { Role::LateTarget } else { Role::Target };
            }
            link.replace(Json::Number(target as f64));
            continue;
        }
        let names: Vec<&str> = all.iter().map(|names| names.name.as_str()).filter(|name| !name.is_empty()).collect();
        let unnamed = || join(&["give the target emitter a name, and use that"]);
        let remedy = if names.is_empty() { unnamed() } else { remedy(link.as_text(), &names) };
        if link.is_null() { at.fail_as("missing", &remedy) } else { at.fail(link, &remedy) }
    }
}

/// Rewrites resolved links as the most readable reference that finds the same emitter again.
pub fn make_readable(emitter: &mut Json, all: &[Names]) {
    for link in emitter.items_at("behaviors").iter_mut().filter_map(|behavior| behavior.get_mut(LINK)) {
        let Some(Names { name, uuid }) = all.get(link.as_number() as usize) else { continue };
        if let Some(unique) = [name, uuid].into_iter().find(|text| !text.is_empty() && uses_of(all, text) == 1)
            && memory::has_room(unique.len())
        {
            link.replace(Json::text(unique));
        }
    }
}

/// Refuses an emitter that only a chain longer than the limit reaches.
pub fn check_depth(emitters: &[Json], at: &Cursor) {
    let is_root = |emitter: &Json| emitter.get("onlyUsedByOther").as_flag() != Some(true);
    let mut depths: Vec<Option<usize>> = emitters.iter().map(|emitter| is_root(emitter).then_some(0)).collect();
    for depth in 0..limits::SUB_EMITTER_DEPTH + 1 {
        for (parent, emitter) in emitters.iter().enumerate() {
            let behaviors = if depths[parent] == Some(depth) { emitter.get("behaviors").items() } else { &[] };
            for target in behaviors.iter().filter_map(|behavior| Some(behavior.find(LINK)?.as_number() as usize)) {
                if *depths[target].get_or_insert(depth + 1) > limits::SUB_EMITTER_DEPTH {
                    let path = join(&["the depth of emitter ", &quoted(emitters[target].text_at("name"))]);
                    let remedy = join(&["sub-emitters may nest ", &count_to_text(limits::SUB_EMITTER_DEPTH), " deep"]);
                    return at.key(&path).fail_as("too great", &remedy);
                }
            }
        }
    }
}

/// Lets the targets of a prewarmed emitter simulate along with it.
pub fn spread_prewarm(emitters: &mut [EmitterSpec]) {
    for _ in 0..limits::SUB_EMITTER_DEPTH {
        for parent in 0..emitters.len() {
            let spec = &emitters[parent];
            let seconds = if spec.emission.prewarm_targets { spec.prewarm_simulation } else { 0.0 };
            for link in 0..spec.behaviors.links.len() {
                let target = &mut emitters[emitters[parent].behaviors.links[link].target];
                target.prewarm_simulation = target.prewarm_simulation.max(seconds);
            }
        }
    }
}

/// Works out each emitter's afterglow, and marks the links that lead back to their own emitter.
pub fn trace_offspring(emitters: &mut [EmitterSpec]) {
    // Each round reaches one link further. An emitter in or before a cycle stays endless.
    for _ in 0..=limits::SUB_EMITTER_DEPTH {
        for index in 0..emitters.len() {
            emitters[index].afterglow = afterglow_of(&emitters[index], emitters);
        }
    }
    for target in 0..emitters.len() {
        if emitters[target].afterglow.seconds.is_infinite() {
            for descendant in descendants_of(emitters, target) {
                emitters[descendant]
                    .behaviors
                    .links
                    .iter_mut()
                    .for_each(|link| link.leads_back |= link.target == target);
            }
        }
    }
}

fn afterglow_of(spec: &EmitterSpec, all: &[EmitterSpec]) -> Afterglow {
    // A script may lengthen a life.
    if !spec.behaviors.scripts.is_empty() {
        return Afterglow::ENDLESS;
    }
    let trail = spec.trail().map_or(0.0, |trail| trail.length.formula.ceiling());
    let lifetime = spec.strip.as_ref().map_or(0.0, |strip| f64::from(strip.lifetime));
    let mut longest = Afterglow { seconds: lifetime, steps: trail.max(0.0) };
    for EmitterSpec { emission, afterglow, .. } in spec.behaviors.links.iter().map(|link| &all[link.target]) {
        let run = emission.delay.formula.ceiling().max(0.0) + emission.duration;
        longest = Afterglow {
            seconds: longest.seconds.max(run + afterglow.seconds),
            steps: longest.steps.max(afterglow.steps),
        };
    }
    // A death, a run and its last births may each come a step late.
    Afterglow { seconds: spec.birth.life.formula.ceiling().max(0.0) + longest.seconds, steps: longest.steps + 4.0 }
}

/// The emitter itself counts.
fn descendants_of(all: &[EmitterSpec], index: usize) -> Vec<usize> {
    let mut is_found = [false; limits::EMITTERS];
    is_found[index] = true;
    let mut found = vec![index];
    let mut visited = 0;
    while let Some(&parent) = found.get(visited) {
        for link in &all[parent].behaviors.links {
            if !std::mem::replace(&mut is_found[link.target], true) {
                found.push(link.target);
            }
        }
        visited += 1;
    }
    found
}
