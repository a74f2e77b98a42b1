// Says why no particle shows, when none does.
import { Frustum, type PerspectiveCamera } from 'three';
import { type Doc, isHeard } from '../model/document';
import type { Json } from '../model/json';
import { materialSetting } from '../model/material';
import { peakOf } from '../model/values';
import { type Play, type Sample, samplesOf, slopeOf } from './samples';

/** In pixels. Smaller particles are lost between them. */
const SMALLEST_SEEN = 0.3;
/** One level of an 8-bit picture. */
const FAINTEST_SEEN = 1 / 255;
/** In whole pictures. More layers of particles than this would stall the graphics card, and the page with it. */
const MOST_OVERDRAW = 1000;

export interface Verdict {
  /** Why nothing shows, if nothing does. */
  reason?: string;
  isTooHeavy?: boolean;
}

function whyNoneAreBorn(doc: Doc, isOver: boolean): string {
  const starters = doc.emitters.filter(({ onlyUsedByOther }) => !onlyUsedByOther);
  const isPositive = (generator: unknown): boolean => peakOf(generator, 1) > 0;
  const hasRate = starters.some(({ emissionOverTime }) => isPositive(emissionOverTime));
  const bursts = starters.flatMap(({ emissionBursts }) => emissionBursts as Json[]);
  const hasBursts = bursts.some(({ count }) => isPositive(count));
  const emitsByDistance = starters.some(({ emissionOverDistance }) => peakOf(emissionOverDistance));

  if (starters.length === 0) return 'Every emitter is only used by others, so none starts.';
  if (!starters.some(({ startLife }) => isPositive(startLife))) return 'Particles die at birth: their start life is 0.';
  if (hasRate || hasBursts) return isOver ? 'The effect has ended.' : 'No particle is alive at this moment.';
  if (emitsByDistance) return 'It emits only as it moves. Choose a motion under Scene.';
  return 'Nothing is emitted: there is no rate and no burst.';
}

function whyNoneAreSeen(inView: Sample[], doc: Doc, pixelsOf: (sample: Sample) => number): string | undefined {
  const settings = doc.emitters.map((emitter) => ({
    isClear: materialSetting(doc, emitter, 'opacity') === 0,
    isAdditive: materialSetting(doc, emitter, 'blending') === 'additive',
  }));
  const causes: [holds: (sample: Sample) => boolean, reason: string][] = [
    [({ alpha }) => alpha < FAINTEST_SEEN, 'The particles are fully transparent at this moment.'],
    [({ ball }) => ball.radius === 0, 'The particles have a size of 0.'],
    [({ emitter }) => settings[emitter].isClear, "The material's opacity is 0."],
    [
      ({ emitter, brightness }) => settings[emitter].isAdditive && brightness < FAINTEST_SEEN,
      'The particles are black, which adds no light. Under Look, set Blending to Normal.',
    ],
    [
      (sample) => pixelsOf(sample) * Math.sqrt(sample.weight) < SMALLEST_SEEN,
      'The particles are smaller than a pixel from here. Press F to frame them.',
    ],
  ];
  for (const [holds, reason] of causes) {
    if (inView.every(holds)) return reason;
  }
}

/** `height` is the picture's, in pixels. */
export function judge(play: Play, doc: Doc, camera: PerspectiveCamera, height: number): Verdict {
  const isAnyShown = doc.emitters.some((emitter) => emitter.visible && isHeard(doc, emitter));
  if (!isAnyShown) return { reason: 'Every emitter is muted or not visible.' };
  if (play.count === 0) return { reason: whyNoneAreBorn(doc, play.finished) };
  const samples = samplesOf(play, doc);
  if (samples.length === 0) return { reason: 'Only muted or hidden emitters have particles at this moment.' };

  const toScreen = camera.projectionMatrix.clone().multiply(camera.matrixWorldInverse);
  const frustum = new Frustum().setFromProjectionMatrix(toScreen);
  const inView = samples.filter(({ ball, isPlaced }) => !isPlaced || frustum.intersectsSphere(ball));
  if (inView.length === 0) return { reason: 'The particles are out of view. Press F to frame them.' };

  const slope = slopeOf(camera);
  const shareOfHeight = ({ ball }: Sample): number => ball.radius / (ball.center.distanceTo(camera.position) * slope);
  const shareOfPicture = (sample: Sample): number => Math.min(shareOfHeight(sample) ** 2 / camera.aspect || 0, 1);
  const overdraw = inView.reduce((sum, sample) => sum + shareOfPicture(sample) * sample.weight, 0);
  if (overdraw > MOST_OVERDRAW) {
    const harm = `The particles would cover the picture ${Math.round(overdraw)} times and stall the page.`;
    return { reason: `${harm} Make them smaller or fewer, or move away.`, isTooHeavy: true };
  }
  return { reason: whyNoneAreSeen(inView, doc, (sample) => shareOfHeight(sample) * height) };
}
