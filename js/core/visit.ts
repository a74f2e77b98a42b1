/** Visits every item even if some visits throw, and then throws the first error. It allocates nothing otherwise. */
export function visitAll<Item>(items: readonly Item[], visit: (item: Item) => unknown): void {
  let errors: unknown[] | undefined;
  for (let index = 0; index < items.length; index++) {
    try {
      visit(items[index]);
    } catch (error) {
      errors ??= [error];
    }
  }
  if (errors) throw errors[0];
}

export function invoke(call: () => unknown): void {
  call();
}
