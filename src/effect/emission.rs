//! When and how many particles an emitter spawns.

use crate::generator::{PlayValue, read_at_zero};
use crate::json::{Json, count_to_text, join};
use crate::limits;
use crate::random::SampleKey;
use crate::schema::{Cursor, Key, Range, Table, Unread, key, table};

const fn seconds(name: &'static str, default: f64) -> Key {
    key(name).default(default).range(Range::NOT_NEGATIVE).unit("s")
}

const fn amount(name: &'static str, default: f64) -> Key {
    key(name).default(default).advised(Range::NOT_NEGATIVE)
}

table! {
    /// A set of births at one moment of each loop.
    pub struct Burst = Table::named("burst");
    keys {
        /// Its moment within the loop.
        _time: Unread<f64> = amount("time", 0.0).unit("s"),
        /// It is rounded up.
        pub count: PlayValue = amount("count", 1.0),
        /// The chance that it fires.
        pub probability: f64 = amount("probability", 1.0),
        /// How many times it fires, as far as they fit into the loop.
        _cycles: Unread<u32> = key("cycle").default(1.0).range(Range::new(0.0, 1e9)),
        /// The wait between those.
        _interval: Unread<f64> = seconds("interval", 0.1),
    }
    derived(node) {
        chance: SampleKey = node.sample_key(),
    }
}

/// One firing of a burst within a loop.
pub struct BurstCycle {
    pub time: f64,
    pub burst: usize,
    pub chance: SampleKey,
}

table! {
    /// A span of time in which the emitter emits.
    pub struct Track = Table::named("track");
    keys {
        /// When it restarts the emitter.
        pub start: f64 = seconds("startTime", 0.0),
        /// How much later it stops it. With 0, that is the emitter's own duration.
        duration: f64 = seconds("duration", 0.0),
    }
}

table! {
    /// When particles are born.
    pub struct Emission = Table::named("emission").rule(check_emission);
    keys {
        /// The length of one loop.
        pub duration: f64 = seconds("duration", 1.0),
        /// Without it, births end after `duration`.
        pub looping: bool = key("looping").default_true(),
        /// A looping emitter starts with one loop already played.
        pub prewarm: bool = key("prewarm"),
        /// Its sub-emitters play during that loop as well.
        pub prewarm_targets: bool = key("prewarmSubEmitters").default_true(),
        /// The wait before the first loop, or before each sub-emitter run. It is read at 0.
        pub delay: PlayValue = amount("startDelay", 0.0).unit("s").rule(read_at_zero),
        /// Births by time.
        pub over_time: PlayValue = amount("emissionOverTime", 10.0).unit("1/s"),
        /// Births by the distance that the emitter moves.
        pub over_distance: PlayValue = amount("emissionOverDistance", 0.0).unit("1/unit"),
        /// Births at given moments.
        pub bursts: Vec<Burst> = key("emissionBursts").limit(limits::BURST_CYCLES),
        /// With tracks, it emits only during them.
        pub tracks: Vec<Track> = key("timeline").limit(limits::CURVE_KEYS),
        /// It emits only as a sub-emitter. By default, true for the target of one, and in a stored effect false.
        pub only_for_others: bool = key("onlyUsedByOther").default_derived(),
        /// Reads `startColor` and burst counts at the loop's time in seconds, not at its fraction.
        pub reads_seconds: bool = key("readStartInSeconds"),
        /// Behaviours read their curves at the age that a particle has when the step ends, not when it begins.
        pub reads_step_end: bool = key("readAtStepEnd").optional(),
        /// Loops, rates and bursts start and end on whole steps: a burst in a loop's last step is lost, and a rate runs
        /// up to a step too long. In a stored effect it is true by default.
        pub whole_steps: bool = key("wholeStepClock"),
    }
    derived(node) {
        /// By rising time.
        pub cycles: Vec<BurstCycle> = cycles_of(node.json, &bursts),
    }
}

/// When a checked burst fires for the `cycle`th time, if it does.
#[inline(never)]
fn cycle_time(burst: &Json, cycle: u32, duration: f64) -> Option<f64> {
    let time = burst.number_at("time") + f64::from(cycle) * burst.number_at("interval");
    (cycle == 0 || (f64::from(cycle) < burst.number_at("cycle") && time < duration)).then_some(time)
}

fn check_emission(emitter: &mut Json, at: &Cursor) {
    let duration = emitter.number_at("duration");
    let is_on = |key| emitter.get(key).as_flag() == Some(true);
    if is_on("prewarm") && is_on("looping") && duration > limits::PREWARM_SECONDS as f64 {
        at.key("duration").fail_limit(emitter.get("duration"), limits::PREWARM_SECONDS, "");
    }
    let list = at.key("emissionBursts");
    let mut room = limits::BURST_CYCLES;
    for (index, burst) in emitter.get("emissionBursts").items().iter().enumerate() {
        if burst.number_at("time") > duration {
            list.index(index).key("time").warn("is after the emitter's duration, where bursts do not fire");
        }
        let cycles = (0..).map_while(|cycle| cycle_time(burst, cycle, duration)).take(room + 1).count();
        if cycles > room {
            let remedy = join(&["an emitter may burst ", &count_to_text(limits::BURST_CYCLES), " times per loop"]);
            return list.index(index).fail_key(burst, "cycle", &remedy);
        }
        room -= cycles;
    }
}

/// At least what compiling a checked emitter's burst cycles takes, in a list that doubles.
pub fn bytes_of_cycles(emitter: &Json) -> usize {
    let cycles: f64 = emitter.get("emissionBursts").items().iter().map(|burst| burst.number_at("cycle")).sum();
    3 * (cycles as usize).min(limits::BURST_CYCLES) * size_of::<BurstCycle>()
}

fn cycles_of(emitter: &Json, bursts: &[Burst]) -> Vec<BurstCycle> {
    let duration = emitter.number_at("duration");
    let mut cycles: Vec<BurstCycle> = Vec::new();
    for (index, (json, burst)) in emitter.get("emissionBursts").items().iter().zip(bursts).enumerate() {
        for cycle in 0.. {
            let Some(time) = cycle_time(json, cycle, duration) else { break };
            let place = cycles.partition_point(|other| other.time <= time);
            cycles.insert(place, BurstCycle { time, burst: index, chance: burst.chance.and(cycle) });
        }
    }
    cycles
}

impl Emission {
    /// The fraction of the duration at `time`. With no duration it lies outside every curve, as in three.quarks.
    pub fn fraction(&self, time: f64) -> f64 {
        if self.duration > 0.0 { (time / self.duration).min(1e6) } else { 1e6 }
    }

    /// Its first step is all but certain to show something.
    pub fn begins_with_burst(&self) -> bool {
        let is_waiting = self.only_for_others || self.delay.formula.usual_ceiling() > 0.0;
        let is_on = self.tracks.is_empty() || self.tracks.iter().any(|track| track.start == 0.0);
        is_on && !is_waiting && self.cycles.first().is_some_and(|cycle| cycle.time <= 0.0)
    }

    /// About the most that are alive at once, if none lives longer than `life`.
    pub fn usual_count(&self, life: f64) -> usize {
        let loops = if self.looping && !self.only_for_others { (life / self.duration).max(1.0) } else { 1.0 };
        let count = |cycle: &BurstCycle| self.bursts[cycle.burst].count.formula.usual_ceiling().ceil();
        let by_bursts = self.cycles.iter().map(count).sum::<f64>() * loops.ceil();
        let by_rate = self.over_time.formula.usual_ceiling() * life.min(self.duration * loops);
        // Rows that join others need a group to spare.
        let spare = if by_rate > 0.0 || loops > 1.0 || self.cycles.len() > 1 { 3.0 } else { 0.0 };
        (by_bursts.max(0.0) + by_rate.max(0.0) + spare) as usize
    }

    pub fn end_of(&self, track: &Track) -> f64 {
        track.start + if track.duration > 0.0 { track.duration } else { self.duration }
    }
}
