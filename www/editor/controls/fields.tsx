// The fields of an object: those that apply, with the rare ones folded away.
import type { ReactNode } from 'react';
import type { Json } from '../model/json';
import { applies, isRare } from '../model/relevance';
import { type Schema, keysOf, labelOf } from '../model/schema';
import { emitterAt } from '../model/session';
import { Field, type FieldProps } from './field';

interface RowsProps {
  form: Schema;
  keys: string[];
  row(key: string): ReactNode;
  /** Shows the rare keys among the others. */
  isFlat?: boolean;
}

export function Rows({ form, keys, row, isFlat }: RowsProps) {
  const rare = isFlat ? [] : keys.filter((key) => isRare(form, key));
  return (
    <>
      {keys.filter((key) => !rare.includes(key)).map(row)}
      {rare.length > 0 && (
        <details className="more">
          <summary>More</summary>
          {rare.map(row)}
        </details>
      )}
    </>
  );
}

interface FieldsProps extends Pick<FieldProps, 'path' | 'owner' | 'traits'>, Pick<RowsProps, 'form' | 'isFlat'> {
  value: Json;
  keys?: string[];
}

export function Fields({ form, keys = keysOf(form), path, value, isFlat, ...rest }: FieldsProps) {
  const renderMode = emitterAt(path)?.renderMode;
  const shown = keys.filter((key) => applies(form, key, value, renderMode));
  const row = (key: string): ReactNode => (
    <Field
      key={key}
      {...rest}
      schema={form.properties![key]}
      path={[...path, key]}
      value={value[key]}
      label={labelOf(key)}
    />
  );
  return <Rows form={form} keys={shown} row={row} isFlat={isFlat} />;
}
