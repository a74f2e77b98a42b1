// The path of `FollowPath`, sampled as src/behavior/follow_path.rs samples it.

const SAMPLES_PER_POINT = 32;
const PROBES_PER_SAMPLE = 4;

type Point = number[];

/** The point at the share `way` of a Catmull-Rom spline's spans. */
function splineAt(points: Point[], isClosed: boolean, way: number): Point {
  const count = points.length;
  const place = way * (isClosed ? count : count - 1);
  const t = place % 1;
  const weights = [2 * t ** 2 - t ** 3 - t, 3 * t ** 3 - 5 * t ** 2 + 2, 4 * t ** 2 - 3 * t ** 3 + t, t ** 3 - t ** 2];
  const pointAt = (index: number): Point =>
    points[isClosed ? (index + count) % count : Math.max(0, Math.min(index, count - 1))];
  const along = (axis: number): number =>
    weights.reduce((sum, weight, next) => sum + (pointAt(Math.floor(place) - 1 + next)[axis] * weight) / 2, 0);
  return [0, 1, 2].map(along);
}

/** Evenly spaced, from end to end. */
export function sampledPath(points: Point[], isClosed: boolean): { samples: Point[]; length: number } {
  const count = points.length * SAMPLES_PER_POINT;
  const steps = count * PROBES_PER_SAMPLE;
  const probes = Array.from({ length: steps + 1 }, (_, step) => splineAt(points, isClosed, step / steps));
  const strides = probes.slice(1).map((to, step) => Math.hypot(...to.map((part, axis) => part - probes[step][axis])));
  const length = strides.reduce((sum, stride) => sum + stride);
  const samples: Point[] = [];
  let covered = 0;
  strides.forEach((stride, step) => {
    for (let ahead; samples.length < count && (ahead = (length * samples.length) / count - covered) < stride;) {
      const share = ahead / stride;
      samples.push(probes[step].map((part, axis) => part + (probes[step + 1][axis] - part) * share));
    }
    covered += stride;
  });
  while (samples.length <= count) samples.push(probes[steps]);
  return { samples, length };
}
