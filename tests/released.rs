//! A user's program, written against release 0.1.0, that uses every public item of the crate.
//! If it breaks, mend the crate and not the program.

mod support;

use std::cell::Cell;
use std::fmt::Debug;

use emberwake::{
    Behavior, Column, Effect, Error, InstanceId, Overrides, ParticleStore, Particles, PlayOptions, Row, SceneryId,
    Snapshot, World, WorldOptions, columns,
};

const STEP: f64 = 0.25;
const IDLE: &str = r#"{ "emissionOverTime": 0, "worldSpace": true }"#;

fn translation(x: f32) -> [f32; 16] {
    [1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, x, 0.0, 0.0, 1.0]
}

/// The struct literals name every field, so a new field would break them.
fn playing(description: &str) -> Result<(World, InstanceId), Error> {
    let mut world = World::new(WorldOptions { seed: 1u64, step: STEP, max_particles: 8usize })?;
    let options = PlayOptions { seed: Some(2u64), matrix: translation(0.0), auto_dispose: false };
    let id = world.play(&Effect::new(description)?, options)?;
    Ok((world, id))
}

fn emit_one(world: &mut World, id: InstanceId) -> Result<usize, Error> {
    let overrides = Overrides {
        position: &[[1.0f64, 2.0, 3.0]],
        velocity: &[[0.0f64, -4.0, 0.0]],
        life: &[2.0f64],
        size: &[[5.0f64, 6.0, 7.0]],
        color: &[[0.5f64, 0.25, 1.0, 1.0]],
    };
    world.emit(id, 0usize, 1.0f64, &overrides)
}

fn first<T: Row>(world: &mut World, id: InstanceId, column: Column<T>) -> T {
    let store: &mut ParticleStore = world.store(id, 0).unwrap();
    store.column(column)[0]
}

/// Has no wildcard arm, so a new variant would break it.
fn subject(error: Error) -> String {
    match error {
        Error::Field { path, value, remedy } => {
            let _: String = remedy;
            path + " " + &value
        }
        Error::Capacity(rows) => usize::to_string(&rows),
        Error::Disposed(noun) => <&'static str>::into(noun),
    }
}

/// The row types and the group type of `Row` can be named.
fn rows_per_group<T: Row>() -> usize {
    size_of::<T::Group>() / size_of::<T>()
}

struct Heat;

impl Behavior for Heat {
    fn step(&mut self, particles: &mut Particles<'_>, dt: f64) {
        let rates: &[Cell<f32>] = particles.declared("rate").unwrap();
        let tiles: &[Cell<f32>] = particles.column(columns::UV_TILE);
        for row in 0..particles.count() {
            tiles[row].set(rates[row].get() * dt as f32);
        }
    }
}

/// Compiles only while the types keep the traits that they were released with.
const _: () = {
    const fn is_handle<T: Copy + Debug + Eq + Send + Sync + 'static>() {}
    const fn is_options<T: Copy + Debug + Default + Send + Sync + 'static>() {}
    const fn is_error<T: std::error::Error + Clone + PartialEq + Send + Sync + 'static>() {}
    const fn is_plain<T: Copy + Send + Sync>() {}
    const fn is_clone<T: Clone + 'static>() {}
    is_handle::<InstanceId>();
    is_handle::<SceneryId>();
    is_options::<WorldOptions>();
    is_options::<PlayOptions>();
    is_error::<Error>();
    is_plain::<Overrides>();
    is_plain::<Column<f32>>();
    is_clone::<Effect>();
    is_clone::<Snapshot>();
    is_clone::<ParticleStore>();
    let _: Option<&dyn Behavior> = None;
};

everywhere! {
    fn options_keep_their_fields_and_defaults() {
        let WorldOptions { seed: _, step, max_particles } = WorldOptions::default();
        let PlayOptions { seed, matrix, auto_dispose } = PlayOptions::default();
        let Overrides { position, velocity, life, size, color } = Overrides::default();
        assert_eq!((step, max_particles), (1.0 / 60.0, 2_000_000));
        assert_eq!((seed, matrix, auto_dispose), (None, translation(0.0), true));
        assert_eq!([position.len(), velocity.len(), life.len(), size.len(), color.len()], [0; 5]);
    }

    fn effects_are_read_from_descriptions_and_files() {
        let stored = r#"{ "metadata": { "type": "EmberwakeEffect", "version": 1 }, "emitters": [{}] }"#;
        let file = r#"{ "object": { "type": "ParticleEmitter", "ps": { "behaviors": [{ "type": "Unheard" }] } } }"#;
        let effects = [Effect::new("[{}, {}]"), Effect::parse(stored), Effect::parse(file)].map(Result::unwrap);
        let warnings: [&[String]; 3] = effects.each_ref().map(Effect::warnings);
        assert_eq!(warnings.map(<[String]>::len), [0, 0, 1]);
    }

    fn errors_hold_what_was_refused() {
        let (mut world, id) = playing(IDLE).unwrap();
        world.dispose(id);
        assert_eq!(subject(playing(r#"{ "duration": -1 }"#).err().unwrap()), "duration -1");
        assert_eq!(subject(ParticleStore::new(9_000_000).err().unwrap()), "9000000");
        assert_eq!(subject(world.stop(id).unwrap_err()), "instance");
    }

    fn columns_keep_their_row_types() {
        let (mut world, id) = playing(IDLE).unwrap();
        assert_eq!(emit_one(&mut world, id), Ok(1));
        let store = world.store(id, 0).unwrap();
        store.column_mut(columns::ROTATION)[0] = 8.0;
        world.update(STEP).unwrap();
        let world = &mut world;
        assert_eq!(first::<[f64; 3]>(world, id, columns::SCALARS), [STEP, 2.0, 1.0]);
        assert_eq!(first::<[f32; 3]>(world, id, columns::POSITION), [1.0, 1.0, 3.0]);
        assert_eq!(first::<[f32; 3]>(world, id, columns::PREVIOUS_POSITION), [1.0, 2.0, 3.0]);
        assert_eq!(first::<[f32; 3]>(world, id, columns::VELOCITY), [0.0, -4.0, 0.0]);
        for column in [columns::SIZE, columns::PREVIOUS_SIZE, columns::START_SIZE] {
            assert_eq!(first::<[f32; 3]>(world, id, column), [5.0, 6.0, 7.0]);
        }
        for column in [columns::COLOR, columns::PREVIOUS_COLOR, columns::START_COLOR] {
            assert_eq!(first::<[f32; 4]>(world, id, column), [0.5, 0.25, 1.0, 1.0]);
        }
        let singles = [columns::ROTATION, columns::PREVIOUS_ROTATION, columns::UV_TILE];
        assert_eq!(singles.map(|column| first::<f32>(world, id, column)), [8.0, 8.0, 0.0]);
        assert_eq!(first::<u32>(world, id, columns::ID), 0);
        assert_eq!(rows_per_group::<[f32; 3]>(), 4);
    }

    fn a_store_stands_alone() {
        let mut store = ParticleStore::new(4).unwrap();
        let bytes: usize = store.bytes();
        assert_eq!((store.count(), store.capacity()), (0usize, 4usize));
        assert_eq!([store.ensure_capacity(99), store.keep_previous_velocity(), store.keep_progress()], [const { Ok(true) }; 3]);
        assert!(store.bytes() > bytes);
    }

    fn a_world_counts_and_goes_back() {
        let (mut world, id) = playing(IDLE).unwrap();
        let snapshot: Snapshot = World::snapshot(&world).unwrap();
        assert_eq!(world.emit(id, 0, 10.0, &Overrides::default()), Ok(8));
        assert_eq!((World::count(&world), World::dropped(&world)), (8usize, 2.0f64));
        assert!(World::bytes(&world) > 0usize);
        assert_eq!((world.restore(&snapshot), world.count()), (Ok(()), 0));
    }

    fn a_play_is_moved_scaled_and_tinted() {
        let (mut world, id) = playing(r#"{ "emissionOverTime": 0, "worldSpace": true, "shape": { "type": "point" } }"#).unwrap();
        for (x, place) in [(2.0, World::set_matrix as fn(&mut World, InstanceId, &[f32; 16]) -> _), (3.0, World::teleport)] {
            place(&mut world, id, &translation(x)).unwrap();
            world.update(STEP).unwrap();
            world.clear_particles(id).unwrap();
            world.emit(id, 0, 1.0, &Overrides::default()).unwrap();
            assert_eq!(first(&mut world, id, columns::POSITION), [x, 0.0, 0.0]);
        }
        world.shift_origin([1.0f64, 0.0, 0.0]).unwrap();
        world.set_size_scale(id, 2.0f64).unwrap();
        world.set_tint(id, [0.5f64, 1.0, 1.0, 1.0]).unwrap();
        assert_eq!(first(&mut world, id, columns::POSITION), [4.0, 0.0, 0.0]);
        assert_eq!(first(&mut world, id, columns::SIZE), [2.0; 3]);
        assert_eq!(first(&mut world, id, columns::COLOR), [0.5, 1.0, 1.0, 1.0]);
    }

    fn a_play_follows_its_clock() {
        let (mut world, id) = playing(r#"{ "duration": 9, "emissionOverTime": 0, "emissionBursts": [{ "count": 2 }] }"#).unwrap();
        world.set_rate_scale(id, 3.0f64).unwrap();
        world.set_paused(id, true).unwrap();
        world.update(STEP).unwrap();
        assert_eq!(world.count(), 0);
        world.set_paused(id, false).unwrap();
        world.set_time_scale(id, 1.25f64).unwrap();
        world.update(STEP).unwrap();
        assert_eq!((world.count(), World::step_fraction(&world, id)), (6, 0.25f64));
        world.restart(id, Some(3u64)).unwrap();
        world.seek(id, 1.0f64).unwrap();
        assert_eq!(first(&mut world, id, columns::SCALARS)[0], 1.0);
        world.stop(id).unwrap();
        assert!(!World::is_finished(&world, id));
        world.clear_particles(id).unwrap();
        assert!(world.is_finished(id));
    }

    fn scenery_is_put_replaced_and_removed() {
        let behaviors = r#"[{ "type": "ApplyFields" }, { "type": "ApplyCollision" }]"#;
        let (mut world, id) = playing(&format!(r#"{{ "emissionOverTime": 0, "behaviors": {behaviors} }}"#)).unwrap();
        let floor: SceneryId = world.put_collider(None, r#"{ "type": "sphere" }"#).unwrap();
        let wind: SceneryId = world.put_field(None, r#"{ "type": "wind" }"#).unwrap();
        assert_eq!(world.put_collider(Some(floor), r#"{ "type": "plane", "position": [0, 1.5, 0] }"#), Ok(floor));
        world.remove_scenery(wind);
        emit_one(&mut world, id).unwrap();
        world.update(STEP).unwrap();
        assert_eq!(first(&mut world, id, columns::VELOCITY), [0.0, 4.0, 0.0]);
    }

    fn a_behaviour_of_the_user_runs() {
        let script = r#"{ "type": "Script", "name": "heat", "generators": { "rate": 8 } }"#;
        let (mut world, id) = playing(&format!(r#"{{ "emissionOverTime": 0, "behaviors": [{script}] }}"#)).unwrap();
        world.add_behavior("heat", Heat);
        emit_one(&mut world, id).unwrap();
        world.update(STEP).unwrap();
        assert_eq!(first(&mut world, id, columns::UV_TILE), 2.0);
    }
}
