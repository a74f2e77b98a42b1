// Where run.mjs serves what the rows load for themselves.
export const BATTLE_FILES = '/battle.json';
/** A bundle of its own, since it registers its shapes in the `quarks.core` that three.quarks would share. */
export const BABYLON_SCRIPT = '/babylon-quarks.js';
export const DROP_IN_SCRIPT = '/today/drop-in.js';
