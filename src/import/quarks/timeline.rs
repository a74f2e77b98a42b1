//! Hands a prefab's tracks to the emitters that they drive.

use crate::json::{Json, join};
use crate::limits;
use crate::schema::Report;

/// Returns the length of the whole timeline.
pub fn assign(tracks: &[&Json], emitters: &mut [Json], report: &Report) -> f64 {
    let mut length = 0.0f64;
    for track in tracks.iter().take(limits::BURST_CYCLES) {
        let start = seconds_at(track, "startTime", 0.0);
        let mut duration = seconds_at(track, "duration", 0.0);
        if track.is_a("ps") && report.has_room(2 * size_of_val(tracks)) {
            let uuid = track.get("targetUUID");
            let is_target = |emitter: &&mut Json| emitter.text_at("uuid") == uuid.as_text();
            let Some(emitter) = emitters.iter_mut().find(is_target) else {
                report.at(&join(&["The prefab track for ", &uuid.describe()])).warn("names no emitter and was skipped");
                continue;
            };
            if duration == 0.0 {
                duration = seconds_at(emitter, "duration", 1.0);
            }
            emitter.set_default("timeline", Json::List(Vec::new()));
            if let Some(Json::List(entries)) = emitter.get_mut("timeline") {
                entries.push(
                    Json::object().with("startTime", Json::Number(start)).with("duration", Json::Number(duration)),
                );
            }
        }
        length = length.max(start + duration);
    }
    length
}

#[expect(clippy::manual_clamp, reason = "clamp would let NaN through")]
#[inline(never)]
fn seconds_at(json: &Json, key: &str, default: f64) -> f64 {
    json.number_or(key, default).max(0.0).min(1e9)
}
