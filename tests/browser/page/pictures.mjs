// Reading and comparing what a canvas shows.

/** The canvas as the page would show it over `behind`. Call it in the task that rendered. */
export function pictureOf(canvas, behind = '#000') {
  const { width, height } = canvas;
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  context.fillStyle = behind;
  context.fillRect(0, 0, width, height);
  context.drawImage(canvas, 0, 0);
  return context.getImageData(0, 0, width, height);
}

/** The colour at a place given as fractions from the top left. */
export function colorAt({ data, width, height }, x = 0.5, y = 0.5) {
  const start = (Math.floor(y * height) * width + Math.floor(x * width)) * 4;
  return Array.from(data.subarray(start, start + 3));
}

function gap(first, at, second, other) {
  return Math.max(...[0, 1, 2].map((part) => Math.abs(first[at + part] - second[other + part])));
}

/** `drawn` counts the pixels of `expected` that differ from its corner. */
export function compare(actual, expected, tolerance = 3) {
  const result = { drawn: 0, differing: 0, worst: 0 };
  for (let at = 0; at < expected.data.length; at += 4) {
    const difference = gap(actual.data, at, expected.data, at);
    result.drawn += Number(gap(expected.data, at, expected.data, 0) > tolerance);
    result.differing += Number(difference > tolerance);
    result.worst = Math.max(result.worst, difference);
  }
  return result;
}

/** The width and height in pixels of what differs from the corner. */
export function extentOf({ data, width }) {
  const [columns, rows] = [new Set(), new Set()];
  for (let pixel = 0; pixel < data.length / 4; pixel++) {
    if (gap(data, pixel * 4, data, 0) <= 3) continue;
    columns.add(pixel % width);
    rows.add(Math.floor(pixel / width));
  }
  return [columns.size, rows.size];
}
