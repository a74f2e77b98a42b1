//! Pixels, and their linear colours.

use crate::schema::to_linear;
use crate::simd::F4;

pub struct Picture {
    pub columns: usize,
    pub rows: usize,
    /// RGBA from the lowest byte up, row by row from the top.
    pub pixels: Vec<u32>,
    /// What each value of red, green or blue stands for.
    pub levels: Vec<f32>,
}

impl Picture {
    /// `numbers` are from 0 to 255.
    #[inline(never)]
    pub fn new(columns: usize, rows: usize, numbers: &[f32], is_srgb: bool) -> Picture {
        let pixels =
            numbers.as_chunks::<4>().0.iter().map(|pixel| u32::from_le_bytes(pixel.map(|part| part as u8))).collect();
        let level = |level: usize| if is_srgb { to_linear(level as u8) } else { level as f64 / 255.0 };
        Picture { columns, rows, pixels, levels: (0..256).map(|index| level(index) as f32).collect() }
    }

    #[inline(never)]
    pub fn color(&self, pixel: usize) -> F4 {
        let Some([red, green, blue, alpha]) = self.pixels.get(pixel).map(|pixel| pixel.to_le_bytes()) else {
            return F4::ONE;
        };
        let level = |value: u8| self.levels[usize::from(value)];
        F4::new([level(red), level(green), level(blue), f32::from(alpha) / 255.0])
    }
}
