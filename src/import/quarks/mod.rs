//! three.quarks files: a tree of nodes, in the spellings of many releases, saved by programs that check nothing.

mod geometry;
mod quirks;
mod repair;
mod spelling;
mod surfaces;
mod timeline;
mod tree;

use crate::effect::{Canonical, EmitterSpec, Names};
use crate::json::Json;
use crate::limits;
use crate::schema::{Report, Strictness};

/// What an importer outside the core has made of another dialect: canonical keys, with values as that file had them.
#[inline(never)]
pub fn repair_translated(canonical: &mut Canonical) {
    let Canonical { emitters, labels, report, .. } = canonical;
    if !report.has_room(Names::bytes_of_all(emitters)) {
        return;
    }
    for (emitter, label) in emitters.iter_mut().zip(labels) {
        if !report.has_room(2 * emitter.bytes()) {
            break;
        }
        *label = tree::label(emitter);
        spelling::modernise_color(emitter, "startColor");
        emitter.items_at("behaviors").iter_mut().for_each(|behavior| spelling::modernise_color(behavior, "color"));
        repair::repair(EmitterSpec::TABLE, emitter, &report.at(label));
    }
}

pub fn import(file: &Json) -> Canonical {
    let report = Report::new(Strictness::Saved);
    let mut tree = tree::Tree::read(file.find("object").unwrap_or(file), &report);
    let has_room = report.has_room(Names::bytes_of_all(&tree.emitters));
    let labels: Vec<String> = tree.emitters.iter().filter(|_| has_room).map(tree::label).collect();
    let mut timeline = 0.0;
    if has_room && tree.emitters.len() <= limits::EMITTERS {
        let names = Names::of_all(&tree.emitters);
        let mut surfaces = surfaces::Surfaces::new(file, &tree.meshes);
        timeline = timeline::assign(&tree.tracks, &mut tree.emitters, &report);
        for (emitter, label) in tree.emitters.iter_mut().zip(&labels) {
            if !report.has_room(2 * emitter.bytes()) {
                break;
            }
            let at = report.at(label);
            spelling::modernise(emitter, &at);
            surfaces.resolve(emitter, &at);
            quirks::skip_what_does_nothing(emitter, &names, &at);
            repair::repair(EmitterSpec::TABLE, emitter, &at);
            quirks::keep_habits(emitter);
        }
    }
    Canonical { emitters: tree.emitters, labels, timeline, report }
}
