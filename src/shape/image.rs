//! Births on the pixels of an image.

use std::rc::Rc;

use super::form::{Form, Launch, Placing, length};
use super::lottery::Lottery;
use super::picture::Picture;
use super::transform::Transform;
use crate::generator::Number;
use crate::json::Json;
use crate::limits;
use crate::random::{ParticleSeeds, SampleKey};
use crate::schema::{Cursor, Key, Range, Table, Unread, group, key, table};
use crate::simd::{F4, V3, with_last};

const PIXEL: SampleKey = SampleKey::named("shape.pixels");
const ACROSS: SampleKey = SampleKey::named("shape.width");
const DOWN: SampleKey = SampleKey::named("shape.height");

const fn pixels_along(name: &'static str) -> Key {
    key(name).default(1.0).range(Range::new(1.0, limits::IMAGE_PIXELS))
}

table! {
    /// Births on an image, the more the more opaque a pixel is, heading along +Z.
    pub struct Image = Table::typed("image").rule(check_pixels);
    keys {
        /// A loaded texture, image or canvas, or `ImageData`, from which the next three keys are made.
        _image: () = key("image").typescript("object"),
        /// Pixels along X.
        _columns: usize = pixels_along("columns"),
        /// Pixels along Y.
        _rows: usize = pixels_along("rows"),
        /// sRGB and alpha from 0 to 255, row by row from the top.
        _pixels: Unread<Rc<[f32]>> = key("pixels"),
        /// Along X.
        width: Number = length("width"),
        /// Along Y. By default, what keeps its pixels square.
        height: Option<Number> = key("height").advised(Range::NOT_NEGATIVE).unit("units"),
        /// Pixels that are less opaque than this have no births.
        _threshold: f32 = key("threshold").default(0.0).range(Range::UNIT),
        /// Multiplies each particle's `startColor` by the colour of its pixel.
        inherits_color: bool = key("inheritColor"),
        _transform: Unread<Transform> = group(),
    }
    derived(node) {
        picture: Picture = Picture::new(_columns, _rows, node.json.get("pixels").as_numbers(), true),
        lottery: Lottery = Lottery::new(&opacities(node.json, _threshold)),
    }
}

fn opacities(image: &Json, threshold: f32) -> Vec<f32> {
    let pixels = image.get("pixels").as_numbers().as_chunks().0;
    pixels.iter().map(|&[_, _, _, alpha]| if alpha >= threshold * 255.0 { alpha } else { 0.0 }).collect()
}

fn check_pixels(image: &mut Json, at: &Cursor) {
    if image.get("pixels").len() as f64 != 4.0 * image.number_at("columns") * image.number_at("rows") {
        at.fail_key(image, "pixels", "give an `image`, or 4 × columns × rows numbers");
    } else if !opacities(image, image.number_at("threshold") as f32).iter().any(|&opacity| opacity > 0.0) {
        at.fail_key(image, "threshold", "no pixel is more opaque; lower it, or draw the image first");
    }
}

impl Image {
    #[inline(never)]
    fn pixels_of(&self, seeds: ParticleSeeds) -> [usize; 4] {
        seeds.bits(PIXEL).to_array().map(|bits| self.lottery.pick(bits))
    }
}

impl Form for Image {
    fn launch(&self, births: &Placing) -> Launch {
        let [columns, rows] = [self.picture.columns as f32, self.picture.rows as f32];
        let pixels = F4::new(self.pixels_of(births.seeds).map(|pixel| pixel as f32));
        let row = (pixels / columns).floor();
        let x = (pixels - row * columns + births.sample(ACROSS)) / columns - 0.5;
        let y = F4::splat(0.5) - (row + births.sample(DOWN)) / rows;
        let width = self.width.get(births.parameters);
        let height = self.height.as_ref().map_or(width * rows / columns, |height| height.get(births.parameters));
        Launch { position: V3::new(x * width, y * height, F4::ZERO), heading: V3::Z }
    }

    fn colors(&self, seeds: ParticleSeeds) -> Option<[F4; 4]> {
        // Its alpha has had its say in the number of births.
        let opaque = |pixel| with_last(self.picture.color(pixel), F4::ONE);
        self.inherits_color.then(|| self.pixels_of(seeds).map(opaque))
    }
}
