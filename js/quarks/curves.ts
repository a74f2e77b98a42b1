import { NUMBER, Part, define, partField } from './part.js';
import type { FunctionJSON, FunctionValueGenerator, GeneratorMemory, Untyped } from './types.js';

/** The last of some `[thing, start]` pairs that has started by `t`; -1 before the first, and beyond 1. */
export function pieceAt(pieces: readonly [unknown, number][], t: number): number {
  return pieces.findIndex(([, start], index) => t >= start && t <= (pieces[index + 1]?.[1] ?? 1));
}

/** One cubic piece, by its four control values. */
export class Bezier extends Part {
  p: number[];

  constructor(p1: number, p2: number, p3: number, p4: number) {
    super();
    this.p = [p1, p2, p3, p4];
  }

  static {
    define(this, 'Bezier', { p: NUMBER });
  }

  static fromJSON({ p0, p1, p2, p3 }: { p0: number; p1: number; p2: number; p3: number }): Bezier {
    return new Bezier(p0, p1, p2, p3);
  }

  override toJSON(): { p0: number; p1: number; p2: number; p3: number } {
    const [p0, p1, p2, p3] = this.p;
    return { p0, p1, p2, p3 };
  }

  override clone(): Bezier {
    const { p } = this;
    return new Bezier(p[0], p[1], p[2], p[3]);
  }

  genValue(t: number): number {
    const { p } = this;
    const rest = 1 - t;
    return rest * rest * (rest * p[0] + 3 * t * p[1]) + t * t * (3 * rest * p[2] + t * p[3]);
  }

  /** The control values of each derivative in turn. */
  derivativeCoefficients(points: number[]): number[][] {
    if (points.length < 2) return [];
    const first = points.slice(1).map((point, index) => (points.length - 1) * (point - points[index]));
    return [first, ...this.derivativeCoefficients(first)];
  }

  getSlope(t: number): number {
    const [[from, middle, to]] = this.derivativeCoefficients(this.p);
    return (1 - t) ** 2 * from + 2 * t * (1 - t) * middle + t ** 2 * to;
  }

  /** Sets the slopes at both ends. */
  controlCurve(startSlope: number, endSlope: number): void {
    const [start, , , end] = this.p;
    this.p.splice(1, 2, start + startSlope / 3, end - endSlope / 3);
  }

  /** De Casteljau's triangle, row by row. As in three.quarks, `t` counts from the curve's end. */
  hull(t: number): number[] {
    const rows = [this.p];
    for (let row = this.p; row.length > 1; rows.push(row)) {
      const above = row;
      row = above.slice(1).map((next, index) => next + t * (above[index] - next));
    }
    return rows.flat();
  }

  split(t: number): { left: Bezier; right: Bezier; span: number[] } {
    const span = this.hull(t);
    const [start, , , end, nearStart, , nearEnd, before, after, cut] = span;
    return { left: new Bezier(start, nearStart, before, cut), right: new Bezier(cut, after, nearEnd, end), span };
  }
}

/** Pieces, each with the time at which it starts. */
export abstract class PiecewiseFunction<T> extends Part {
  functions: [T, number][] = [];

  get numOfFunctions(): number {
    return this.functions.length;
  }

  /** The index of the piece that covers `t`, or -1. */
  findFunction(t: number): number {
    return pieceAt(this.functions, t);
  }

  getStartX(index: number): number {
    return this.functions[index][1];
  }

  /** The first piece keeps its start. */
  setStartX(index: number, x: number): void {
    if (index > 0) this.functions[index][1] = x;
  }

  getEndX(index: number): number {
    return this.functions[index + 1]?.[1] ?? 1;
  }

  /** The last piece keeps its end. */
  setEndX(index: number, x: number): void {
    if (index < this.numOfFunctions - 1) this.setStartX(index + 1, x);
  }

  insertFunction(t: number, piece: T): void {
    this.functions.splice(this.findFunction(t) + 1, 0, [piece, t]);
  }

  removeFunction(index: number): T {
    const piece = this.getFunction(index);
    this.functions.splice(index, 1);
    return piece;
  }

  getFunction(index: number): T {
    return this.functions[index][0];
  }

  setFunction(index: number, piece: T): void {
    this.functions[index][0] = piece;
  }
}

/** A curve of cubic pieces. It is 0 outside them. */
export class PiecewiseBezier extends PiecewiseFunction<Bezier> implements FunctionValueGenerator {
  static fromJSON: (json: FunctionJSON) => PiecewiseBezier = define(this, 'PiecewiseBezier', {
    functions: {
      ...partField((list) => list.map((piece: Untyped) => [Bezier.fromJSON(piece.function), piece.start])),
      write: (list: [Bezier, number][]) => list.map(([piece, start]) => ({ function: piece.toJSON(), start })),
    },
  });

  type = 'function' as const;

  constructor(curves: [Bezier, number][] = [[new Bezier(0, 1 / 3, 2 / 3, 1), 0]]) {
    super();
    this.functions = curves;
  }

  startGen(_memory?: GeneratorMemory): void {}

  /** Also as `genValue(t)`. */
  genValue(memory?: GeneratorMemory | number, t = typeof memory === 'number' ? memory : 0): number {
    const index = this.findFunction(t);
    if (index < 0) return 0;
    const start = this.getStartX(index);
    return this.getFunction(index).genValue((t - start) / (this.getEndX(index) - start));
  }

  /** An SVG path of so many straight segments. */
  toSVG(length: number, segments: number): string {
    if (segments < 1) return '';
    const times = Array.from({ length: segments }, (_, index) => (index + 1) / segments);
    return `M 0 ${this.getFunction(0).p[0]}${times.map((t) => ` L ${t * length} ${this.genValue(t)}`).join('')}`;
  }
}
