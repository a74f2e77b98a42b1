// What a field hands to the control for one form of a value, and what it gets back.
import type { ReactNode } from 'react';
import type { Path } from '../model/json';
import type { Schema } from '../model/schema';
import type { NumberTraits } from './number-field';

export interface ControlProps {
  form: Schema;
  path: Path;
  value: unknown;
  /** The accessible name. */
  label: string;
  traits: NumberTraits;
  write(value: unknown): unknown;
}

/** What stands in a key's row, and what stands below it. */
export interface Layout {
  inline?: ReactNode;
  below?: ReactNode;
}

export type Control = (props: ControlProps) => Layout;
