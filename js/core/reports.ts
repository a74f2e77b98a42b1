import { type EventColumns, type EventGroup, joinEvents } from './events.js';

type Call = () => unknown;

/** A play, as far as it has listeners. */
export interface Audience {
  readonly disposed: boolean;
  /** A number for its emitter at `index` that still holds when it has another effect. */
  lastingPlaceOf(index: number): number;
  eventCalls(lastingPlace: number, kind: number, columns: EventColumns): Call[];
  endCalls(): Call[];
}

interface Report {
  play: Audience;
  /** The round of an update that it dates from. */
  round: number;
}

/** What listeners have yet to hear. It is part of the world's past, so a restore can take it back. */
export class Reports {
  /** Counts up whenever the world has moved on, and never goes back. */
  round = 0;
  #events: (Report & EventGroup)[] = [];
  #endings: Report[] = [];
  /** The next comes last. */
  #calls: (Report & { call: Call })[] = [];

  addEvents(play: Audience, group: EventGroup): void {
    this.#events.push({ play, round: this.round, ...group, emitter: play.lastingPlaceOf(group.emitter) });
  }

  addEnding(play: Audience): void {
    this.#endings.push({ play, round: this.round });
  }

  forgetAfter(round: number): void {
    const stands = (report: Report): boolean => report.round <= round;
    this.#events = this.#events.filter(stands);
    this.#endings = this.#endings.filter(stands);
    this.#calls = this.#calls.filter(stands);
  }

  /** Hands `make` each listener's call. An update within a listener first makes those that are left of this one. */
  deliver(make: (call: Call) => void): void {
    if (this.#events.length + this.#endings.length > 0) this.#address();
    for (let next; (next = this.#calls.pop());) if (!next.play.disposed) make(next.call);
  }

  #address(): void {
    const each = ({ play, round }: Report, calls: Call[]) => calls.map((call) => ({ play, round, call }));
    const events = joinEvents(this.#events.splice(0));
    this.#calls = [
      ...events.flatMap((group) => each(group, group.play.eventCalls(group.emitter, group.kind, group.columns))),
      ...this.#endings.splice(0).flatMap((ending) => each(ending, ending.play.endCalls())),
    ]
      .reverse()
      .concat(this.#calls);
  }
}
