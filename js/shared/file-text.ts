import { type Json, isObject } from './json.js';
import { refuse } from './refuse.js';

export const MAX_FILE_BYTES = 128 * 2 ** 20;

function decode(bytes: Uint8Array): string {
  const isLittle = (bytes[0] === 0xff && bytes[1] === 0xfe) || bytes[1] === 0;
  const isBig = (bytes[0] === 0xfe && bytes[1] === 0xff) || bytes[0] === 0;
  return new TextDecoder(isBig ? 'utf-16be' : isLittle ? 'utf-16le' : 'utf-8').decode(bytes);
}

function parseText(given: string): unknown {
  const text = given.trim();
  if (text === '') throw new Error('the effect file is empty; save or download it again');
  if (text.startsWith('<')) throw new Error('the effect file is an HTML page, not JSON; check its URL and the server');
  try {
    return JSON.parse(text);
  } catch (cause) {
    const reason = (cause as Error).message.replace(/\s+/g, ' ');
    const fault = isCutShort(text) ? 'is truncated JSON' : `is not valid JSON (${reason})`;
    throw new Error(`the effect file ${fault}; save or download it again`, { cause });
  }
}

/** True if the text opens a bracket or a string that it never closes. */
function isCutShort(text: string): boolean {
  let depth = 0;
  let quoted = false;
  for (let index = 0; index < text.length; index++) {
    const character = text[index];
    if (quoted && character === '\\') index++;
    else if (character === '"') quoted = !quoted;
    else if (!quoted) depth += Number('{['.includes(character)) - Number('}]'.includes(character));
  }
  return depth > 0 && '{['.includes(text[0]);
}

/** The JSON of a file that is given as text, bytes or an object. */
export function readFile(source: unknown): Json {
  let file = source instanceof ArrayBuffer ? new Uint8Array(source) : source;
  if ((typeof file === 'string' || file instanceof Uint8Array) && file.length > MAX_FILE_BYTES) {
    refuse('the file size', file.length, `the limit is ${MAX_FILE_BYTES} bytes`);
  }
  if (file instanceof Uint8Array) file = decode(file);
  if (typeof file === 'string') file = parseText(file);
  if (!isObject(file)) refuse('the effect file', file, 'it holds no emitter; use a three.quarks JSON object');
  // The three.js editor saves a project with the scene one level down.
  return !file.object && isObject(file.scene) ? file.scene : file;
}
