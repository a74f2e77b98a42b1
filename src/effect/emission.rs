//! When and how many particles an emitter bears.

use crate::generator::Value;
use crate::limits;
use crate::reader::{Fields, Json, Range};

pub struct Burst {
    pub count: Value,
    pub probability: f64,
}

/// A span of a prefab's timeline during which the emitter emits.
pub struct Track {
    pub start: f64,
    pub end: f64,
}

pub struct Emission {
    pub duration: f64,
    pub looping: bool,
    pub delay: Value,
    pub over_time: Value,
    pub over_distance: Value,
    pub bursts: Vec<Burst>,
    /// Every firing of every burst within one loop: its time and its burst, ascending.
    pub waves: Vec<(f64, usize)>,
    pub tracks: Vec<Track>,
    /// Start colour and burst counts are read at the emitter's clock in seconds, not as a fraction of the duration.
    pub reads_seconds: bool,
}

impl Emission {
    pub fn read(fields: &mut Fields) -> Emission {
        let rate = |fields: &mut Fields, key, default| Value::read_shared(fields, key, default, Range::NOT_NEGATIVE);
        let mut emission = Emission {
            duration: fields.number_in("duration", 1.0, Range::NOT_NEGATIVE),
            looping: fields.flag("looping", true),
            delay: rate(fields, "startDelay", 0.0),
            over_time: rate(fields, "emissionOverTime", 10.0),
            over_distance: rate(fields, "emissionOverDistance", 0.0),
            bursts: Vec::new(),
            waves: Vec::new(),
            tracks: Vec::new(),
            reads_seconds: fields.flag("readStartInSeconds", fields.is_file()),
        };
        fields.each("emissionBursts", limits::BURST_WAVES, &mut |burst| {
            emission.read_burst(burst);
            true
        });
        fields.each("timeline", limits::CURVE_KEYS, &mut |track| {
            let start = track.number_in("startTime", 0.0, Range::NOT_NEGATIVE);
            let given = track.number_in("duration", 0.0, Range::NOT_NEGATIVE);
            emission.tracks.push(Track { start, end: start + if given > 0.0 { given } else { emission.duration } });
            true
        });
        emission
    }

    fn read_burst(&mut self, fields: &mut Fields) {
        let mut time = fields.number_in("time", 0.0, fields.advised(Range::NOT_NEGATIVE));
        let count = Value::read_shared(fields, "count", 1.0, Range::NOT_NEGATIVE);
        let probability = fields.number_in("probability", 1.0, fields.advised(Range::NOT_NEGATIVE));
        let (mut cycles, mut interval) = (1, 0.0);
        if !fields.is_file() {
            cycles = fields.whole("cycle", 1.0, Range(0.0, 1e9)).max(1);
            interval = fields.number_in("interval", 0.1, Range::NOT_NEGATIVE);
        } else {
            // three.quarks fires a burst once, and only after those listed before it.
            time = self.waves.last().map_or(time, |&(earlier, _)| time.max(earlier));
            for (key, number) in [("time", time), ("cycle", 1.0), ("interval", 0.1)] {
                fields.record(key, Json::Number(number));
            }
        }
        if time > self.duration {
            fields.warn("time", "is after the emitter's duration, where bursts do not fire");
        }
        let times = (0..cycles).map(|cycle| time + f64::from(cycle) * interval);
        for wave in times.enumerate().take_while(|&(cycle, wave)| cycle == 0 || wave < self.duration) {
            if self.waves.len() == limits::BURST_WAVES {
                fields.fail("cycle", &format!("an emitter may burst {} times per loop", limits::BURST_WAVES));
                break;
            }
            let place = self.waves.partition_point(|&(other, _)| other <= wave.1);
            self.waves.insert(place, (wave.1, self.bursts.len()));
        }
        self.bursts.push(Burst { count, probability });
    }

    /// The fraction of the duration at `time`. With no duration it lies outside every curve, as in three.quarks.
    pub fn fraction(&self, time: f64) -> f64 {
        if self.duration > 0.0 { (time / self.duration).min(1e6) } else { 1e6 }
    }
}
