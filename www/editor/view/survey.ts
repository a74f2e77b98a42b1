// Looks at a sample of the particles as they are drawn: to frame them, and to say why none shows.
import { type Effect, type Emitter, World } from 'emberwake';
import { Box3, Frustum, MathUtils, Matrix4, type PerspectiveCamera, Sphere, Vector3 } from 'three';
import { type Doc, addScenery, isHeard } from '../model/document';
import { type Json, getAt } from '../model/json';
import type { CameraPlace } from '../model/preview';
import { peakOf } from '../model/values';
import { STEP } from './player';

const SAMPLES_PER_EMITTER = 200;
const REHEARSAL = { particles: 30_000, seconds: 6, milliseconds: 400, stepsPerLook: 3 };
const VIEW_DIRECTION = new Vector3(0.4, 0.3, 1).normalize();
/** The share of the samples that may lie outside the frame at each side. */
const STRAYS = 0.02;
/** In pixels. Smaller particles are lost between them. */
const SMALLEST_SEEN = 0.3;
const SMALLEST_FRAMED = 3 / 500;
/** In whole pictures. More layers of particles than this would stall the graphics card, and the page with it. */
const MOST_OVERDRAW = 1000;

interface Sample {
  ball: Sphere;
  alpha: number;
  /** How many particles it stands for. */
  weight: number;
}

/** How far each emitter's mesh reaches from its centre at size 1. */
function reachOf(doc: Doc, index: number): number {
  const geometry = doc.assets.geometries?.find(({ uuid }) => uuid === doc.emitters[index]?.instancingGeometry);
  if (!geometry) return 0.5;
  if (!reaches.has(geometry)) {
    const { width = 0, height = 0, radius = 0 } = geometry as Record<string, number>;
    const vertices = peakOf(getAt(geometry, ['data', 'attributes', 'position', 'array']));
    reaches.set(geometry, Math.max(Math.abs(vertices), width / 2, height / 2, radius) || 0.5);
  }
  return reaches.get(geometry)!;
}
const reaches = new WeakMap<Json, number>();

function samplesOf(emitters: readonly Emitter[], effect: Effect, doc: Doc): Sample[] {
  return emitters.flatMap((emitter, index) => {
    const { count, store } = emitter;
    if (count === 0 || !effect.looks[index].visible) return [];
    const own = new Matrix4().fromArray(emitter.matrix);
    const matrix = emitter.worldSpace ? new Matrix4() : own;
    const reach = reachOf(doc, index) * matrix.getMaxScaleOnAxis();
    const taken = Math.min(count, SAMPLES_PER_EMITTER);
    const { position, size, color } = store;
    return Array.from({ length: taken }, (_, place) => {
      const row = Math.floor((place * count) / taken);
      const centre = new Vector3().fromArray(position, row * 3).applyMatrix4(matrix);
      const radius = Math.max(Math.abs(size[row * 3]), Math.abs(size[row * 3 + 1])) * reach;
      return { ball: new Sphere(centre, radius), alpha: color[row * 4 + 3], weight: count / taken };
    });
  });
}

function quantile(numbers: number[], share: number): number {
  return numbers.toSorted((a, b) => a - b)[Math.round(share * (numbers.length - 1))];
}

/** Plays the effect unseen, to learn where to look and when there is most to see. */
export function rehearse(
  effect: Effect,
  doc: Doc,
  camera: PerspectiveCamera,
): { place: CameraPlace; fullestAt: number } {
  const world = new World({ seed: doc.preview.seed, maxParticles: REHEARSAL.particles });
  const samples: Sample[] = [];
  let [most, fullestAt] = [0, 0];
  try {
    addScenery(world, doc.preview);
    const play = world.play(effect, { autoDispose: false, seed: doc.preview.seed });
    const deadline = performance.now() + REHEARSAL.milliseconds;
    const steps = Math.min(doc.preview.length, REHEARSAL.seconds) / STEP;
    for (let step = 1; step <= steps && !play.finished && performance.now() < deadline; step++) {
      world.update(STEP);
      if (step % (REHEARSAL.stepsPerLook * Math.ceil(step / 30)) !== 0) continue;
      const seen = samplesOf(play.emitters, effect, doc).filter(({ alpha, ball }) => alpha > 0.02 && ball.radius > 0);
      const shown = seen.reduce((sum, { alpha, weight, ball }) => sum + Math.min(alpha, 1) * weight * ball.radius, 0);
      if (shown > most * 1.1) [most, fullestAt] = [shown, step * STEP];
      for (const sample of seen.slice(0, 2000)) samples.push(sample);
    }
  } finally {
    world.dispose();
  }
  const box = new Box3(new Vector3(-1, 0, -1), new Vector3(1, 2, 1));
  if (samples.length > 0) {
    for (const axis of ['x', 'y', 'z'] as const) {
      box.min[axis] = quantile(
        samples.map(({ ball }) => ball.center[axis] - ball.radius),
        STRAYS,
      );
      box.max[axis] = quantile(
        samples.map(({ ball }) => ball.center[axis] + ball.radius),
        1 - STRAYS,
      );
    }
  }
  if (!['still', 'recorded'].includes(doc.preview.motion)) box.expandByScalar(doc.preview.motionRadius * 0.6);
  const { center, radius } = box.getBoundingSphere(new Sphere());
  const slope = Math.tan(MathUtils.degToRad(camera.fov / 2)) * Math.min(camera.aspect, 1);
  // A wide field of small particles is seen from within, since from outside they would be specks.
  const largest =
    samples.length > 0
      ? quantile(
          samples.map(({ ball }) => ball.radius),
          0.75,
        )
      : Infinity;
  const distance = MathUtils.clamp(Math.min((radius * 0.95) / slope, largest / slope / SMALLEST_FRAMED), 0.01, 1e7);
  const from = center.clone().addScaledVector(VIEW_DIRECTION, distance);
  return { place: { from: from.toArray(), at: center.toArray() }, fullestAt };
}

function whyNoneAreBorn(doc: Doc, isOver: boolean): string {
  const starters = doc.emitters.filter(({ onlyUsedByOther }) => !onlyUsedByOther);
  const hasRate = starters.some(({ emissionOverTime }) => peakOf(emissionOverTime, 1) > 0);
  const hasBursts = starters.some(({ emissionBursts }) =>
    (emissionBursts as Json[]).some(({ count }) => peakOf(count, 1) > 0),
  );
  if (starters.length === 0) return 'Every emitter is only used by others, so none starts.';
  if (starters.every(({ startLife }) => peakOf(startLife, 1) <= 0))
    return 'Particles die at birth: their start life is 0.';
  if (hasRate || hasBursts) return isOver ? 'The effect has ended.' : 'No particle is alive at this moment.';
  if (starters.every(({ emissionOverDistance }) => !peakOf(emissionOverDistance))) {
    return 'Nothing is emitted: there is no rate and no burst.';
  }
  return 'It emits only as it moves. Choose a motion under Scene.';
}

export interface Verdict {
  /** Why nothing shows, if nothing does. */
  reason?: string;
  isTooHeavy?: boolean;
}

export function judge(
  play: { emitters: readonly Emitter[]; effect: Effect; count: number; finished: boolean },
  doc: Doc,
  camera: PerspectiveCamera,
  height: number,
): Verdict {
  if (!doc.emitters.some((emitter) => emitter.visible && isHeard(doc, emitter)))
    return { reason: 'Every emitter is muted or not visible.' };
  if (play.count === 0) return { reason: whyNoneAreBorn(doc, play.finished) };
  const samples = samplesOf(play.emitters, play.effect, doc);
  if (samples.length === 0) return { reason: 'Only muted or hidden emitters have particles at this moment.' };
  const frustum = new Frustum().setFromProjectionMatrix(
    camera.projectionMatrix.clone().multiply(camera.matrixWorldInverse),
  );
  const inView = samples.filter(({ ball }) => frustum.intersectsSphere(ball));
  const slope = Math.tan(MathUtils.degToRad(camera.fov / 2));
  const shareOfHeight = ({ ball }: Sample): number => ball.radius / (ball.center.distanceTo(camera.position) * slope);
  const overdraw = inView.reduce(
    (sum, sample) => sum + Math.min(shareOfHeight(sample) ** 2 / camera.aspect || 0, 1) * sample.weight,
    0,
  );
  if (overdraw > MOST_OVERDRAW) {
    const reason = `The particles would cover the picture ${Math.round(overdraw)} times and stall the page. Make them smaller or fewer, or move away.`;
    return { reason, isTooHeavy: true };
  }
  if (inView.length === 0) return { reason: 'The particles are out of view. Press F to frame them.' };
  if (inView.every(({ alpha }) => alpha < 0.004))
    return { reason: 'The particles are fully transparent at this moment.' };
  if (inView.every(({ ball }) => ball.radius === 0)) return { reason: 'The particles have a size of 0.' };
  const isClear = ({ material }: Json): boolean => (material as Json | undefined)?.opacity === 0;
  if (doc.emitters.every(isClear)) return { reason: "The material's opacity is 0." };
  const isSpeck = (sample: Sample): boolean =>
    shareOfHeight(sample) * height * Math.sqrt(sample.weight) < SMALLEST_SEEN;
  return inView.every(isSpeck)
    ? { reason: 'The particles are smaller than a pixel from here. Press F to frame them.' }
    : {};
}
