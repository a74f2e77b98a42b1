export type Json = Record<string, unknown>;

export function isObject(value: unknown): value is Json {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The object or prototype that a method comes from. The object must have it. */
export function ownerOf(object: object, method: string): object {
  return Object.hasOwn(object, method) ? object : ownerOf(Object.getPrototypeOf(object) as object, method);
}

/** Calls `visit` on each node of a tree that the core has accepted, and so is of limited depth. */
export function eachNode(node: unknown, visit: (node: Json) => void): void {
  if (!isObject(node)) return;
  visit(node);
  if (Array.isArray(node.children)) for (const child of node.children) eachNode(child, visit);
}
