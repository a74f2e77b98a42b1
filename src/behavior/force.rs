//! Accelerations that do not depend on position.

use glam::{Mat3, Vec3};

use super::kernel::{Block, Kernel, Reads, add_along, add_to, add_uniform};
use super::world_axes::RunSpaces;
use crate::generator::{Value, Vector, Workspace, read_at_zero};
use crate::limits::MAGNITUDE;
use crate::schema::{Table, choices, key, table};
use crate::simd::{F4, V3};
use crate::store::columns::VELOCITY;
use crate::store::{Column, ColumnSet, MaybeIndex, Rows, shared_columns};

table! {
    /// Accelerates by `direction × magnitude`.
    pub struct ApplyForce = Table::typed("ApplyForce");
    keys {
        /// In simulation space. Its length counts.
        direction: Vector = key("direction").default_parts(&[0.0, -1.0, 0.0]),
        /// It is read at 0; `ForceOverLife` follows a curve.
        magnitude: Value = key("magnitude").default(1.0).unit("units/s²").rule(read_at_zero),
    }
}

impl Kernel for ApplyForce {
    fn writes(&self) -> ColumnSet {
        ColumnSet::of(VELOCITY)
    }

    fn reads(&self, _world_space: bool) -> Reads {
        Reads::Nothing
    }

    fn step(&self, Block { rows, work, uniforms, .. }: &mut Block) {
        let push = self.direction.get(rows.parameters()) * (uniforms.dt * uniforms.length_scale);
        if self.magnitude.samples(rows).is_empty() {
            return add_uniform(rows, VELOCITY, push * self.magnitude.formula.at(0.0, 0.0, rows.parameters()) as f32);
        }
        work.parameter.fill(F4::ZERO);
        let [magnitudes, ..] = &mut work.values;
        add_along(rows, VELOCITY, push, self.magnitude.fill(&work.parameter, rows, magnitudes));
    }
}

choices! {
    enum ForceSpace { World = "world", Local = "local" }
}

table! {
    /// Accelerates along the world's axes, or the emitter's.
    pub struct ForceOverLife = Table::typed("ForceOverLife");
    keys {
        /// Along X.
        x: Value = key("x").default(0.0).unit("units/s²"),
        /// Along Y.
        y: Value = key("y").default(0.0).unit("units/s²"),
        /// Along Z.
        z: Value = key("z").default(0.0).unit("units/s²"),
        /// In local space, lets an uneven scale or a sub-emitter run's turn bend it. In a stored effect it is true by default.
        is_skewed: bool = key("skewed"),
        /// Whose axes it follows. By default the world's.
        space: ForceSpace = key("space").optional(),
        /// Multiplies all three. A random one keeps the force's direction.
        multiplier: Option<Value> = key("multiplier"),
    }
    derived(node) {
        /// There when particles follow sub-emitter runs, each in its own space.
        anchor: Option<Column<MaybeIndex>> = node.find_column(shared_columns::ANCHOR).filter(|_| !is_skewed && space == ForceSpace::World),
    }
}

impl ForceOverLife {
    #[inline(always)]
    fn forces<'a>(&self, progress: &[F4], rows: &Rows, work: &'a mut Workspace) -> impl Iterator<Item = V3> + use<'a> {
        self.fill(progress, rows, work);
        let [x, y, z, _] = &work.values;
        (0..progress.len().min(x.len())).map(|group| V3::new(x[group], y[group], z[group]))
    }

    #[inline(never)]
    fn fill(&self, progress: &[F4], rows: &Rows, work: &mut Workspace) {
        let factors = self.multiplier.as_ref().map(|multiplier| multiplier.fill(progress, rows, &mut work.parameter));
        for (axis, out) in [&self.x, &self.y, &self.z].into_iter().zip(&mut work.values) {
            let parts = axis.fill(progress, rows, out);
            for (part, &factor) in parts.iter_mut().zip(factors.as_deref().unwrap_or(&[])) {
                *part = (*part * factor).clamp(MAGNITUDE as f32);
            }
        }
    }
}

impl Kernel for ForceOverLife {
    fn writes(&self) -> ColumnSet {
        ColumnSet::of(VELOCITY)
    }

    fn reads(&self, world_space: bool) -> Reads {
        match self.anchor {
            _ if self.space == ForceSpace::Local => Reads::Axes,
            _ if world_space => Reads::Nothing,
            Some(_) => Reads::Play,
            None => Reads::Axes,
        }
    }

    fn acts_in_world(&self) -> bool {
        self.space == ForceSpace::World
    }

    fn step(&self, Block { rows, progress, work, uniforms, runs, .. }: &mut Block) {
        let axes = [&self.x, &self.y, &self.z];
        if let Some(anchor) = self.anchor.filter(|_| !uniforms.world_space) {
            let forces = &mut self.forces(progress, rows, work);
            return RunSpaces { anchor, runs, uniforms }.add(rows, VELOCITY, forces);
        }
        let to_simulation = match (uniforms.world_space, self.is_skewed) {
            (true, _) if self.space == ForceSpace::Local => uniforms.placement.unit_axes(),
            // The matrix holds the play's scale.
            _ if self.space == ForceSpace::Local => Mat3::IDENTITY / uniforms.placement.motion_scale.factor,
            (true, _) => Mat3::IDENTITY,
            (false, true) => uniforms.placement.skewed_force_to_local(),
            (false, false) => uniforms.placement.force_to_local(),
        } * (uniforms.dt * uniforms.placement.motion_scale.factor);
        if let [Some(x), Some(y), Some(z)] = axes.map(|axis| axis.formula.constant())
            && self.multiplier.is_none()
        {
            return add_uniform(rows, VELOCITY, to_simulation * Vec3::new(x as f32, y as f32, z as f32));
        }
        let forces = self.forces(progress, rows, work);
        add_to(rows, VELOCITY, forces.map(|force| force.transform(&to_simulation)));
    }
}
