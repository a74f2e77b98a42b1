// Of the many ways to write the same module, picks one that gzips well. No instruction is added, removed or moved
// within its function, and the result is a plain wasm file.
import { readModule, writeModule } from './binary.mjs';
import { shortenLinks } from './links.mjs';
import { renumberLocals } from './locals.mjs';
import { orderByLikeness } from './order.mjs';

/** An alignment is only a hint, and one that varies costs bytes. */
function dropAlignments({ functions }) {
  for (const { bytes, alignmentAt } of functions.flatMap(({ code }) => code)) if (alignmentAt) bytes[alignmentAt] = 0;
}

export function pack({ wasm, glue }) {
  const module = readModule(wasm);
  dropAlignments(module);
  orderByLikeness(module);
  renumberLocals(module);
  const shortGlue = shortenLinks(module, glue);
  return { wasm: writeModule(module), glue: shortGlue };
}
