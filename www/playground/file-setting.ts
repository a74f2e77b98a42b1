import { type Effect, World } from 'emberwake';
import { Box3, DirectionalLight, GridHelper, HemisphereLight, Sphere, Vector3 } from 'three';
import type { Setting } from '../stage/demo';

const TRIAL_SECONDS = 3;
const TRIAL_PARTICLES = 20_000;
const VIEW_DIRECTION = new Vector3(0.45, 0.35, 1).normalize();

/** Plays the effect unseen, to learn where its particles are when it has the most, and when that is. */
function rehearse(effect: Effect): { bounds: Sphere; fullestAt: number; endsAt?: number } {
  const world = new World({ seed: 1, maxParticles: TRIAL_PARTICLES });
  try {
    const instance = world.play(effect, { autoDispose: false });
    const [reach, box] = [new Box3(), new Box3()];
    let [most, fullestAt] = [0, 0];
    while (instance.time < TRIAL_SECONDS && !instance.finished) {
      world.update(0.05);
      if (instance.count === 0 || instance.count < most) continue;
      [most, fullestAt] = [instance.count, instance.time];
      reach.union(instance.getBounds(box));
    }
    const bounds = reach.getBoundingSphere(new Sphere());
    const isUsable = bounds.radius > 1e-3 && bounds.radius < 1e6;
    const endsAt = instance.finished ? instance.time : undefined;
    return { bounds: isUsable ? bounds : new Sphere(new Vector3(), 3), fullestAt, endsAt };
  } finally {
    world.dispose();
  }
}

/** A neutral room that fits an effect of any size. */
export function settingForFile(effect: Effect): Setting {
  const { bounds, fullestAt, endsAt } = rehearse(effect);
  const { center, radius } = bounds;
  const from = center.clone().addScaledVector(VIEW_DIRECTION, radius * 2.2);
  return {
    camera: { from: from.toArray(), at: center.toArray() },
    opensAt: fullestAt,
    length: endsAt,
    // Files are tuned in an editor that has no bloom.
    plain: true,
    setUp({ scene }) {
      const grid = new GridHelper(radius * 4, 16, '#3a3f55', '#25293a');
      grid.position.set(center.x, 0, center.z);
      scene.add(grid, new HemisphereLight('#fff', '#445', 1.5), new DirectionalLight('#fff', 2));
    },
  };
}
