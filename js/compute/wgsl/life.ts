// Ages and lives. There is no f64 here, so an age is a count of steps.
import type { Draft } from './draft.js';
import { literal } from './text.js';

/** Beyond this, a life that ends a step early or late is not worth finding out. */
const LONGEST_COUNTED = 1e6;

/** The step in which the CPU's sum of steps reaches a life, and whether it meets that exactly. */
function endOf(life: number, step: number): { steps: number; isExact: boolean } {
  if (life / step > LONGEST_COUNTED) return { steps: life / step, isExact: false };
  let [steps, age] = [1, step];
  for (; age < life; steps++) age += step;
  return { steps, isExact: age === life };
}

export function declareLife(draft: Draft): void {
  const life = draft.constant('startLife') ?? 0;
  const { steps, isExact } = endOf(life, draft.step);
  draft.library.add(/* wgsl */ `
const USUAL_LIFE = ${literal(life)};
var<private> isKilled = false;

fn ageAt(steps: u32) -> f32 {
  return f32(steps) / ${literal(1 / draft.step)};
}
fn progressAt(age: f32) -> f32 {
  return select(f32(age > 0.0), saturate(age / p.life), p.life > 0.0);
}
// The step with which its life ends. One that is a whole number of steps must not be rounded up to the next.
fn lastStep() -> f32 {
  return select(max(ceil(p.life * ${literal((1 - 2.4e-7) / draft.step)}), 1.0), ${literal(steps)}, p.life == USUAL_LIFE);
}
fn endsExactly() -> bool {
  return isKilled || (p.life == USUAL_LIFE && ${isExact});
}
fn isAlive() -> bool {
  return f32(p.steps) < lastStep() && p.life > 0.0;
}
fn kill() {
  isKilled = p.life >= ageAt(p.steps + 1u);
  p.life = min(p.life, ageAt(p.steps + 1u));
}
// The progress at which the step read its curves that lies so many back. The latest is 1.
fn progressRead(back: u32) -> f32 {
  return select(0.0, progressAt(ageAt(p.steps - back + ${Number(draft.emitter.flag('readAtStepEnd'))}u)), p.steps >= max(back, 1u));
}
fn progressDrawn() -> f32 {
  return saturate(progressRead(1u) + (progressRead(1u) - progressRead(2u)) * act.ahead);
}`);
}
