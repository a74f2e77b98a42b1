// Where the `fade` stage cannot blend, it leaves out that share of the pixels.
import type { Float, GlslSite, TslSite } from './feature.js';
import { glslNumber } from './sampling.js';

/** The steps of the R2 sequence, which spreads thresholds evenly over any patch of pixels. */
const ALONG_X = 0.7548777;
const ALONG_Y = 0.5698403;

export function glslThreshold(site: GlslSite): string {
  const own = site.look.readsProgress ? site.varying('float', glslNumber(site, 'particleRandom')) : '0.';
  return `fract(dot(gl_FragCoord.xy,vec2(${ALONG_X},${ALONG_Y}))+${own})`;
}

export function tslThreshold(site: TslSite): Float {
  const { screenCoordinate, screenSize } = site.tsl;
  const ofPixel = screenCoordinate.x.mul(ALONG_X).add(screenSize.y.sub(screenCoordinate.y).mul(ALONG_Y));
  // With thresholds of their own, the shadows of particles add up.
  return ofPixel.add(site.varyings.random).fract();
}
