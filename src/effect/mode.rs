//! The render modes, and keys that mean something in only some of them.

use crate::schema::{Key, choices, key};

choices! {
    pub enum Mode {
        Billboard = "billboard",
        Stretched = "stretched",
        Mesh = "mesh",
        Trail = "trail",
        Horizontal = "horizontal",
        Vertical = "vertical",
        Beam = "beam",
        Ribbon = "ribbon",
        Blade = "blade",
    }
}

pub const fn only_for(modes: &'static [&'static str], name: &'static str) -> Key {
    key(name).when_among("renderMode", modes)
}
