/** The methods that give the parts of an attribute's item, whatever its numbers are stored as. */
export const READERS = ['getX', 'getY', 'getZ', 'getW'] as const;
