// Prints the results as Markdown tables. A row is given as the list of its runs.
import { median } from './median.mjs';

/** The most that a row may cost, as a multiple of its cost in the release. */
const MAX_RATIO = 1.05;

export const printRow = (cells) => console.log(`| ${cells.join(' | ')} |`);
const ratiosOf = (runs) => runs.map(({ ratio }) => ratio);
const times = (ratio) => ratio.toFixed(ratio < 30 ? 1 : 0);
const hundredths = (ratio) => ratio.toFixed(2);
const rangeOf = (numbers, format) => `${format(Math.min(...numbers))} to ${format(Math.max(...numbers))}`;
const spreadOf = (runs, format) => (runs.length > 1 ? ` (${rangeOf(ratiosOf(runs), format)})` : '');
const timesOf = (runs) => [0, 1].map((side) => median(runs.map(({ milliseconds }) => milliseconds[side])).toFixed(3));
const liveOf = ([{ counts }]) => counts.flatMap((count) => (count ? [count.toLocaleString('en')] : [])).join(' / ');

export const medianRatio = (runs) => median(ratiosOf(runs));

function costOf(comparisons) {
  const ratio = medianRatio(comparisons);
  return hundredths(ratio) + spreadOf(comparisons, hundredths) + (ratio > MAX_RATIO ? ' (slower)' : '');
}

export function printHead(cells) {
  printRow(cells);
  printRow(cells.map(() => '---'));
}

export const rivalTable = {
  printHead: () => printHead(['Scene', 'Against', 'Emberwake, ms', 'Other, ms', 'Live', 'Result', 'Cost / release']),
  printRow({ title, against, isCost }, runs) {
    const result = `${times(medianRatio(runs))}× ${isCost ? 'the cost' : 'faster'}${spreadOf(runs, times)}`;
    const cost = runs[0].comparison ? costOf(runs.map(({ comparison }) => comparison)) : 'skipped';
    printRow([title, against, ...timesOf(runs), liveOf(runs), result, cost]);
  },
};

export const baselineTable = (name) => ({
  printHead: () => printHead(['Scene', 'Today, ms', 'Other, ms', 'Live', `Cost / ${name}`, 'Range over pages']),
  printRow({ title }, runs) {
    const extremes = runs.flatMap(({ range }) => range);
    printRow([title, ...timesOf(runs), liveOf(runs), costOf(runs), rangeOf(extremes, hundredths)]);
  },
});
