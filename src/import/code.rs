//! Descriptions written in code, which are canonical already.

use crate::effect::Canonical;
use crate::json::{Json, count_to_text, join};
use crate::limits;
use crate::schema::{Report, Strictness};

pub fn import(json: Json) -> Canonical {
    let is_one = !json.is_list();
    let emitters = if let Json::List(emitters) = json { emitters } else { vec![json] };
    let mut canonical = listed(emitters, "", Strictness::Written);
    if is_one {
        canonical.labels.iter_mut().for_each(String::clear);
    }
    canonical
}

/// Emitters that messages name by their place in the list at `key`.
#[inline(never)]
pub fn listed(emitters: Vec<Json>, key: &str, strictness: Strictness) -> Canonical {
    let report = Report::new(strictness);
    let mut labels = Vec::new();
    // More than these are refused by their number.
    for (index, emitter) in emitters.iter().enumerate().take(limits::EMITTERS) {
        let index = count_to_text(index);
        let label = join(&[key, "[", &index, "]"]);
        if emitter.is_null() {
            let label = if key.is_empty() { join(&["emitter ", &index]) } else { label.clone() };
            report.at(&label).fail(emitter, "use an object");
        }
        labels.push(label);
    }
    Canonical { emitters, labels, timeline: 0.0, report }
}
