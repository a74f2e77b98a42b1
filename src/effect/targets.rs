//! The links between an effect's emitters.

use super::EmitterSpec;
use crate::limits;
use crate::reader::{Fields, Json, Source, remedy};

/// Finds the emitter that a sub-emitter link names.
pub struct Targets<'a> {
    /// Each emitter's uuid and name.
    names: Vec<[&'a str; 2]>,
    linked: Vec<bool>,
    source: Source,
}

impl<'a> Targets<'a> {
    pub fn new(emitters: &'a [Json], source: Source) -> Targets<'a> {
        let names = emitters.iter().map(|emitter| ["uuid", "name"].map(|key| emitter.get(key).as_text())).collect();
        let mut targets = Targets { names, linked: vec![false; emitters.len()], source };
        for behavior in
            emitters.iter().flat_map(|emitter| emitter.get("behaviors").items().iter().take(limits::BEHAVIORS))
        {
            if behavior.kind() == "EmitSubParticleSystem"
                && let Some(target) = targets.find(behavior.get("subParticleSystem"))
            {
                targets.linked[target] = true;
            }
        }
        targets
    }

    pub fn is_target(&self, emitter: usize) -> bool {
        self.linked[emitter]
    }

    fn find(&self, link: &Json) -> Option<usize> {
        if let (Json::Number(index), Source::Stored) = (link, self.source) {
            return (0..self.names.len()).find(|&emitter| emitter as f64 == *index);
        }
        let wanted = Some(link.as_text()).filter(|text| !text.is_empty())?;
        // Of two nodes with one uuid, three.quarks links the later.
        let by_uuid = self.names.iter().rposition(|[uuid, _]| *uuid == wanted);
        by_uuid.or_else(|| self.names.iter().position(|[_, name]| *name == wanted && self.source != Source::File))
    }

    pub fn resolve<'f>(&self, fields: &mut Fields<'f>, key: &'f str) -> Option<usize> {
        let link = fields.take(key);
        let target = self.find(link);
        match target {
            Some(index) => fields.record(key, self.reference(index)),
            None => {
                let names: Vec<&str> =
                    self.names.iter().map(|[_, name]| *name).filter(|name| !name.is_empty()).collect();
                let advice = match names.is_empty() || fields.is_file() {
                    true => "give the target emitter a name, and use that".into(),
                    false => remedy(link.as_text(), &names),
                };
                fields.object_to(key, &advice, "no emitter has that uuid, so the sub-emitter was skipped");
            }
        }
        target
    }

    /// The most readable link that finds `index` again in the stored form.
    fn reference(&self, index: usize) -> Json {
        let [uuid, name] = self.names[index];
        let unique =
            |text: &str| !text.is_empty() && self.names.iter().flatten().filter(|other| **other == text).count() == 1;
        [name, uuid].into_iter().find(|text| unique(text)).map_or(Json::Number(index as f64), Json::text)
    }
}

/// An emitter that only a chain longer than the limit reaches.
pub fn too_deep(emitters: &[EmitterSpec]) -> Option<usize> {
    let mut reached: Vec<bool> = emitters.iter().map(|emitter| !emitter.only_for_others).collect();
    let mut level: Vec<usize> = (0..emitters.len()).filter(|&index| reached[index]).collect();
    for _ in 0..=limits::SUB_EMITTER_DEPTH {
        let links = level.iter().flat_map(|&parent| &emitters[parent].behaviors.links);
        level =
            links.map(|link| link.target).filter(|&target| !std::mem::replace(&mut reached[target], true)).collect();
    }
    level.first().copied()
}

/// Lets the targets of a prewarmed emitter simulate along with it.
pub fn spread_prewarm(emitters: &mut [EmitterSpec]) {
    for _ in 0..limits::SUB_EMITTER_DEPTH {
        for parent in 0..emitters.len() {
            for link in 0..emitters[parent].behaviors.links.len() {
                let (seconds, spreads) = (emitters[parent].warm_simulation, emitters[parent].prewarm_targets);
                let target = &mut emitters[emitters[parent].behaviors.links[link].target];
                if spreads && seconds > target.warm_simulation {
                    target.warm_simulation = seconds;
                }
            }
        }
    }
}
