/** Keeps the visitor's choices in the page's address, so that a link or a reload shows the same. */
export function keepInAddress(choices: Record<string, string | undefined>): void {
  const url = new URL(location.href);
  for (const [key, value] of Object.entries(choices)) {
    if (value === undefined) url.searchParams.delete(key);
    else url.searchParams.set(key, value);
  }
  history.replaceState(null, '', url);
}
