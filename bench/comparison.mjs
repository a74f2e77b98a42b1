// Compares two builds on one row, over several fresh pages.
import { median } from './median.mjs';

/**
 * `takeTurns(scripts)` runs turns.mjs in a fresh page. The ratio is the cost of `today` over that of `baseline`.
 * `pageCount` is even, so that each build is set up first as often as the other: that decides where its memory lies.
 */
export async function compare({ today, baseline }, takeTurns, pageCount) {
  const pages = [];
  for (let page = 0; page < pageCount; page++) {
    const scripts = page % 2 === 0 ? [today, baseline] : [baseline, today];
    const { rounds, counts } = await takeTurns(scripts);
    const [ours, theirs] = [today, baseline].map((script) => scripts.indexOf(script));
    pages.push({
      ratio: median(rounds.map((times) => times[ours] / times[theirs])),
      milliseconds: [ours, theirs].map((side) => median(rounds.map((times) => times[side]))),
      counts: [counts[ours], counts[theirs]],
    });
  }
  const ratios = pages.map(({ ratio }) => ratio);
  return {
    ratio: median(ratios),
    range: [Math.min(...ratios), Math.max(...ratios)],
    milliseconds: [0, 1].map((side) => median(pages.map(({ milliseconds }) => milliseconds[side]))),
    counts: pages[0].counts,
  };
}
