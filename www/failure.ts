import { byId, create } from './dom';

/** Tells the visitor what went wrong in their own terms. The cause, which is for developers, goes to the console. */
export function showFailure(message: string, cause: unknown): void {
  console.error(cause);
  byId('alert').replaceChildren(message, ' ', create('button', { onclick: () => location.reload() }, 'Reload'));
}

/** The smallest module that has a SIMD type: that of a function which returns a vector. */
const SIMD_PROBE = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123]);

/** For a page that could not start. */
export function showFailedStart(cause: unknown): void {
  for (const element of document.querySelectorAll('[aria-busy=true]')) element.ariaBusy = 'false';
  if (!globalThis.WebAssembly?.validate(SIMD_PROBE)) {
    showFailure('This browser cannot run the particle engine. Try a recent Chrome, Edge, Firefox or Safari.', cause);
  } else if (!create('canvas').getContext('webgl2')) {
    showFailure('This browser cannot draw 3D graphics. Turn on its graphics acceleration, or try another.', cause);
  } else showFailure('The particle engine did not load. Check your connection, and reload the page.', cause);
}
