// How both benchmarks serve a page, and call into it.
import { openPage } from '../scripts/browser.mjs';

/** Isolation sharpens performance.now() from 100 µs to 5 µs. */
export const ISOLATED = { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' };

/** Calls the export `name` of `script` in a fresh page at `url`. */
export async function callInPage(browser, url, script, name, args) {
  const { page } = await openPage(browser, url);
  const call = async ([address, key, list]) => (await import(address))[key](...list);
  return page.evaluate(call, [script, name, args]).finally(() => page.close());
}
