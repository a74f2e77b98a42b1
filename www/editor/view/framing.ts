// Plays an effect unseen, to learn where to look and when there is most to see.
import { type Effect, World } from 'emberwake';
import { Box3, MathUtils, type PerspectiveCamera, Sphere, Vector3 } from 'three';
import { type Doc, addScenery } from '../model/document';
import type { CameraPlace, Preview } from '../model/preview';
import { STEP } from './player';
import { type Sample, samplesOf, slopeOf } from './samples';

const REHEARSAL = { particles: 30_000, seconds: 6, milliseconds: 400, samplesPerLook: 2000 };
/** It looks less often as time goes on, since short effects need the early looks. */
const stepsPerLook = (step: number): number => 3 * Math.ceil(step / 30);
const FAINTEST_ALPHA = 0.02;
/** A later moment must show this much more to count as fuller. */
const CLEARLY_MORE = 1.1;

const VIEW_DIRECTION = new Vector3(0.4, 0.3, 1).normalize();
const EMPTY_STAGE = new Box3(new Vector3(-1, 0, -1), new Vector3(1, 2, 1));
/** The share of what is drawn that may lie outside the frame at each side. */
const STRAYS = 0.015;
/** The share of a motion's radius that is added around the effect. */
const ROOM_TO_MOVE = 0.6;
/** In heights of the picture: a particle that is a mere speck, and one that is plain to see. */
const SPECK = 2 / 500;
const PLAIN = 10 / 500;

/** How much a sample adds to the picture. */
const prominenceOf = ({ alpha, weight, ball }: Sample): number => Math.min(alpha, 1) * weight * ball.radius;
const totalProminence = (samples: Sample[]): number => samples.reduce((sum, sample) => sum + prominenceOf(sample), 0);

/** The measure below which this share of what is drawn lies. */
function quantile(samples: Sample[], share: number, measure: (ball: Sphere) => number): number {
  const sorted = samples.toSorted((a, b) => measure(a.ball) - measure(b.ball));
  let left = totalProminence(samples) * share;
  for (const sample of sorted) {
    left -= prominenceOf(sample);
    if (left <= 0) return measure(sample.ball);
  }
  return measure(sorted.at(-1)!.ball);
}

/** In local space their particles' places are unknown, and in world space they go much the same way. */
function withSubEmittersInWorld(effect: Effect): Effect {
  return effect.derive((drafts) => {
    for (const draft of drafts) draft.worldSpace ||= draft.onlyUsedByOther;
  });
}

function watch(original: Effect, doc: Doc): { samples: Sample[]; fullestAt: number } {
  const { seed, length } = doc.preview;
  const effect = withSubEmittersInWorld(original);
  const world = new World({ seed, maxParticles: REHEARSAL.particles });
  const samples: Sample[] = [];
  let fullest = { prominence: 0, time: 0 };
  try {
    addScenery(world, doc.preview);
    const play = world.play(effect, { autoDispose: false, seed });
    const deadline = performance.now() + REHEARSAL.milliseconds;
    const steps = Math.min(length, REHEARSAL.seconds) / STEP;
    for (let step = 1; step <= steps && !play.finished && performance.now() < deadline; step++) {
      world.update(STEP);
      if (step % stepsPerLook(step) !== 0) continue;
      const seen = samplesOf(play, doc).filter(({ alpha, ball }) => alpha > FAINTEST_ALPHA && ball.radius > 0);
      const prominence = totalProminence(seen);
      if (prominence > fullest.prominence * CLEARLY_MORE) fullest = { prominence, time: step * STEP };
      samples.push(...seen.slice(0, REHEARSAL.samplesPerLook));
    }
  } finally {
    world.dispose();
    effect.dispose();
  }
  return { samples, fullestAt: fullest.time };
}

function boundsOf(samples: Sample[], { motion, motionRadius }: Preview): Sphere {
  const box = EMPTY_STAGE.clone();
  for (const axis of samples.length > 0 ? (['x', 'y', 'z'] as const) : []) {
    box.min[axis] = quantile(samples, STRAYS, ({ center, radius }) => center[axis] - radius);
    box.max[axis] = quantile(samples, 1 - STRAYS, ({ center, radius }) => center[axis] + radius);
  }
  if (motion !== 'still' && motion !== 'recorded') box.expandByScalar(motionRadius * ROOM_TO_MOVE);
  return box.getBoundingSphere(new Sphere());
}

function distanceFor(samples: Sample[], bounds: Sphere, slope: number): number {
  const toSeeAll = bounds.radius / slope;
  const largest = samples.reduce((most, { ball }) => Math.max(most, ball.radius), 0);
  // A wide field of small particles is seen from within, since from outside they would be specks.
  const areSpecks = largest > 0 && largest / bounds.radius < SPECK;
  return areSpecks ? largest / slope / PLAIN : toSeeAll;
}

export function rehearse(
  effect: Effect,
  doc: Doc,
  camera: PerspectiveCamera,
): { place: CameraPlace; fullestAt: number } {
  const { samples, fullestAt } = watch(effect, doc);
  const bounds = boundsOf(samples, doc.preview);
  const slope = slopeOf(camera) * Math.min(camera.aspect, 1);
  const distance = MathUtils.clamp(distanceFor(samples, bounds, slope), 0.01, 1e7);
  const from = bounds.center.clone().addScaledVector(VIEW_DIRECTION, distance);
  return { place: { from: from.toArray(), at: bounds.center.toArray() }, fullestAt };
}
