//! Bounds that keep any input from hanging, exhausting memory or overflowing. docs/limits.md lists them for users.

/// The product of two such numbers and a tint still fits an `f32`.
pub const MAGNITUDE: f64 = 1e16;
pub const TINT: f64 = 1e4;
pub const NODE_DEPTH: usize = 100;
pub const EMITTERS: usize = 1024;
pub const BEHAVIORS: usize = 64;
pub const CURVE_KEYS: usize = 256;
pub const BURST_CYCLES: usize = 10_000;
pub const OCTAVES: usize = 16;
pub const LOCATIONS: usize = 500_000;
pub const TRAIL_LENGTH: usize = 2048;
/// Per world, at 32 bytes each.
pub const TRAIL_POINTS: usize = 8_000_000;
/// That one emitter draws of blades, ribbons, beams and shaped trails.
pub const SEGMENTS: usize = 2_000_000;
pub const TRIANGLES: usize = 500_000;
pub const CURVE_POINTS: usize = 4096;
/// Along each side.
pub const IMAGE_PIXELS: f64 = 512.0;
pub const SCRIPT_COLUMNS: usize = 16;
pub const PARAMETERS: usize = 64;
/// In bytes of UTF-8.
pub const PARAMETER_NAME: usize = 100;
/// References within one another's `from`, `to` and `scale`. Each level takes stack.
pub const PARAMETER_DEPTH: usize = 8;
pub const CUSTOM_VALUES: usize = 8;
/// In the pool of one draw list.
pub const LIGHTS: usize = 16;
pub const PREWARM_SECONDS: usize = 600;
pub const PREWARM_STEPS: f64 = 36_000.0;
/// Particles times steps, after which a prewarm ends early.
pub const PREWARM_WORK: usize = 200_000_000;
pub const SEEK_STEPS: f64 = 216_000.0;
pub const SUB_EMITTER_DEPTH: usize = 32;
/// Deaths and collisions that one update reports.
pub const EVENTS: usize = 2_000_000;
pub const RUNS: usize = 250_000;
pub const ROWS: usize = 8_000_000;
pub const STEPS_PER_UPDATE: f64 = 8.0;
/// Particles times steps that plays with a time scale above 1 may always take in one update, all together.
pub const FAST_WORK: usize = 16_000_000;
pub const CAMERAS: usize = 16;
/// The longest that an unseen play runs to reach its steady state, and again to be watched through its loop.
pub const SETTLING_SECONDS: f64 = 30.0;
pub const TIME_SCALE: f64 = 100.0;
/// Along each axis of a vector field.
pub const FIELD_SAMPLES: f64 = 128.0;
pub const HEIGHT_SAMPLES: f64 = 4096.0;
