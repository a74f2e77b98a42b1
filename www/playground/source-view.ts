import { byId, create } from '../dom';

const TOKENS = {
  comment: /\/\/.*|\/\*[^]*?\*\//,
  string: /'[^'\n]*'|`[^`]*`/,
  keyword: /\b(?:import|export|default|from(?= ')|const|let|function|return|satisfies|new|for|of|if|type(?= \w| \{))\b/,
  number: /\b(?:\d[\d_.]*|true|false)\b/,
  call: /\b\w+(?=\()/,
};
const CLASS_NAMES = Object.keys(TOKENS);
const ANY_TOKEN = new RegExp(
  Object.values(TOKENS)
    .map(({ source }) => `(${source})`)
    .join('|'),
);

/** Colours as much TypeScript as the gallery's files use. */
function highlight(source: string): (Node | string)[] {
  // Splitting on a pattern with groups gives the plain text, then one entry per group, and so on in turn.
  return source.split(ANY_TOKEN).flatMap((text: string | undefined, index) => {
    const className = CLASS_NAMES[(index % (CLASS_NAMES.length + 1)) - 1];
    if (!text) return [];
    return className ? create('span', { className }, text) : text;
  });
}

/** Shows a file with its imports folded away, so that the effect itself is what is in view. */
export function showSource(fileName: string, source: string): void {
  const endOfImports = source.search(/\r?\n\r?\n/);
  byId('imports').replaceChildren(...highlight(source.slice(0, endOfImports)));
  byId('source').replaceChildren(...highlight(source.slice(endOfImports).trimStart()));
  byId('source-name').textContent = fileName;
  byId('source-panel').scrollTop = 0;
}
