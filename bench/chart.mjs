const WIDTH = 760;
const LABEL_WIDTH = 320;
const ROW_HEIGHT = 30;
const TOP = 48;

/** A bar chart of `{ title, ratio }` rows, as SVG. */
export function chart(rows) {
  const scale = (WIDTH - LABEL_WIDTH - 60) / Math.max(...rows.map(({ ratio }) => ratio));
  const height = TOP + rows.length * ROW_HEIGHT + 12;
  const bars = rows.map(({ title, ratio }, index) => {
    const [y, length] = [TOP + index * ROW_HEIGHT, Math.round(ratio * scale)];
    return `<text x="${LABEL_WIDTH - 10}" y="${y + 15}" text-anchor="end">${title}</text>
<rect x="${LABEL_WIDTH}" y="${y}" width="${length}" height="20" rx="3" fill="#e8590c"/>
<text x="${LABEL_WIDTH + length + 8}" y="${y + 15}" font-weight="600">${ratio.toFixed(ratio < 15 ? 1 : 0)}×</text>`;
  });
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${height}" width="${WIDTH}" font-family="system-ui, sans-serif" font-size="13" fill="#212529">
<rect width="${WIDTH}" height="${height}" rx="6" fill="#fff"/>
<text x="16" y="28" font-size="16" font-weight="600">Times faster than three.quarks, CPU time per frame</text>
${bars.join('\n')}
</svg>
`;
}
