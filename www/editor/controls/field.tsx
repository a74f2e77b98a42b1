// Makes the control for any key from its schema. It knows kinds of value, and no key by name.
import { Plus, RotateCcw, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Color, Matrix4 } from 'three';
import { parametersOf, nameOf, targetOf } from '../model/emitters';
import { declareFor, formName, valueIn } from '../model/forms';
import { type Json, type Path, isObject, pathText, setAt, sharing, uniqueName } from '../model/json';
import { MATERIAL, materialDefaults, shownSetting } from '../model/material';
import { anglesOf, matrixOf, partsOf, turnFrom, vectorFrom } from '../model/pose';
import {
  type Schema,
  controlOf,
  formOf,
  formsOf,
  helpOf,
  hintsOf,
  keysOf,
  labelOf,
  rangeOf,
  resolve,
  typeOf,
} from '../model/schema';
import { currentDoc, edit, setValue } from '../model/session';
import { type GradientJson, type Piece, WHITE } from '../model/values';
import { GeometryField, PixelsField, TextureField, TrianglesField } from './asset-fields';
import { IconButton, NumberField, type NumberTraits, TextField } from './basics';
import { ColorField, hexOf } from './color';
import { CurveEditor } from './curve';
import { GradientEditor } from './gradient';

/** Longer lists are left to the JSON view. */
const LONGEST_LIST = 64;

export interface FieldProps {
  schema: Schema;
  path: Path;
  value: unknown;
  label: string;
  /** The accessible name of what it is part of. */
  owner?: string;
  /** The unit and range of the key that it is part of. */
  traits?: NumberTraits;
  /** In place of setting the value at `path`. */
  write?(value: unknown): unknown;
  /** Ends the row, in place of the reset button. */
  action?: ReactNode;
}

interface ControlProps {
  form: Schema;
  path: Path;
  value: unknown;
  label: string;
  traits: NumberTraits;
  write(value: unknown): unknown;
}

/** What stands in a key's row, and what stands below it. */
interface Layout {
  inline?: ReactNode;
  below?: ReactNode;
}

function Numbers({
  label,
  traits,
  write,
  numbers,
  letters,
}: Omit<ControlProps, 'form' | 'path' | 'value'> & { numbers: number[]; letters: string[] }) {
  return letters.map((letter, at) => (
    <NumberField
      key={letter}
      {...traits}
      label={`${label} ${letter}`}
      letter={letter.length === 1 ? letter : undefined}
      value={numbers[at]}
      onChange={(number) => write(numbers.with(at, number))}
    />
  ));
}

function Choice({
  label,
  value,
  options,
  onChange,
  className,
}: {
  label: string;
  value: number;
  options: string[];
  onChange(place: number): unknown;
  className?: string;
}) {
  return (
    <select
      aria-label={label}
      className={className}
      value={value}
      onChange={({ target }) => onChange(Number(target.value))}
    >
      {value < 0 && <option value={-1} />}
      {options.map((option, place) => (
        <option key={place} value={place}>
          {option}
        </option>
      ))}
    </select>
  );
}

/** An engine's choice may also be written as a word's place, which is not offered. */
const wordsOf = (form: Schema): unknown[] => form.enum!.filter((word) => typeof word === typeof form.enum![0]);

function list({ form, path, value, label, traits, write }: ControlProps): Layout {
  const items = Array.isArray(value) ? value : [];
  const schema = form.items as Schema;
  if (resolve(schema).enum) {
    const toggle = (word: unknown): unknown =>
      write(items.includes(word) ? items.filter((item) => item !== word) : [...items, word]);
    const chips = wordsOf(resolve(schema)).map((word) => (
      <button key={String(word)} aria-pressed={items.includes(word)} onClick={() => toggle(word)}>
        {labelOf(String(word))}
      </button>
    ));
    return {
      below: (
        <div className="chips" role="group" aria-label={label}>
          {chips}
        </div>
      ),
    };
  }
  const add = (): unknown => write([...items, items.at(-1) ?? valueIn(formsOf(schema)[0])]);
  const rows = items
    .slice(0, LONGEST_LIST)
    .map((item, at) => (
      <Field
        key={at}
        schema={schema}
        path={[...path, at]}
        value={item}
        label={`${at + 1}`}
        owner={label}
        traits={traits}
        action={
          <IconButton icon={X} label={`Remove ${label} ${at + 1}`} onClick={() => write(items.toSpliced(at, 1))} />
        }
      />
    ));
  return {
    inline: (
      <>
        <span className="muted">
          {items.length > LONGEST_LIST ? `${items.length}; the rest are in the JSON view` : items.length || 'None'}
        </span>
        <IconButton
          icon={Plus}
          label={`Add to ${label}`}
          disabled={items.length >= (form.maxItems ?? Infinity)}
          onClick={add}
        />
      </>
    ),
    below: rows.length > 0 && rows,
  };
}

function map({ form, path, value, label, write }: ControlProps): Layout {
  const entries = Object.entries(isObject(value) ? value : {});
  const schema = form.additionalProperties as Schema;
  const names = entries.map(([name]) => name);
  const add = (): unknown =>
    write(Object.fromEntries([...entries, [uniqueName('value', names).replace(' ', ''), valueIn(formsOf(schema)[0])]]));
  const rename = (from: string, to: string): unknown =>
    !names.includes(to) && write(Object.fromEntries(entries.map(([name, item]) => [name === from ? to : name, item])));
  const rows = entries.map(([name, item]) => (
    <div key={name}>
      <div className="line">
        <TextField label={`${label} name`} value={name} onChange={(to) => rename(name, to)} />
        <IconButton icon={X} label={`Remove ${name}`} onClick={() => setValue([...path, name], undefined)} />
      </div>
      <Field schema={schema} path={[...path, name]} value={item} label={name} owner={label} />
    </div>
  ));
  return { inline: <IconButton icon={Plus} label={`Add to ${label}`} onClick={add} />, below: rows.length > 0 && rows };
}

function material({ path, value }: ControlProps): Layout {
  const doc = currentDoc();
  const settings = typeof value === 'string' ? { base: value } : isObject(value) ? value : {};
  const base = doc.assets.materials?.find(({ uuid }) => uuid === settings.base);
  const usual = materialDefaults(doc.emitters[Number(path[1])], base);
  const row = (key: string): ReactNode => (
    <Field
      key={key}
      label={labelOf(key)}
      path={[...path, key]}
      schema={{ ...MATERIAL.properties![key], default: shownSetting(key, usual[key]) }}
      value={key in settings ? shownSetting(key, settings[key]) : undefined}
      write={(setting) => setValue(path, { ...settings, [key]: setting })}
    />
  );
  return {
    inline: <span className="muted">{base && String(base.name || base.type)}</span>,
    below: <Rows form={MATERIAL} keys={keysOf(MATERIAL)} row={row} />,
  };
}

function parameter({ form, path, value, label, traits }: ControlProps): Layout {
  const parts = { number: '', vector: 'xyz', color: 'rgba' };
  const names = [...parametersOf(currentDoc())].flatMap(([name, { type }]) => [
    name,
    ...[...parts[type]].map((part) => `${name}.${part}`),
  ]);
  const reference = value as Json;
  const blends = 'from' in reference;
  const start = (key: string, number: number): unknown => valueIn(formsOf(form.properties![key])[0], number);
  const modes = [{}, { scale: start('scale', 1) }, { from: start('from', 0), to: start('to', 1) }];
  const keys = keysOf(form).filter((key) => key !== 'name' && key in reference);
  return {
    inline: (
      <Choice
        label={`${label} parameter`}
        options={names}
        value={names.indexOf(String(reference.name))}
        onChange={(at) => setValue([...path, 'name'], names[at])}
      />
    ),
    below: (
      <>
        <div className="row">
          <span className="label">Use</span>
          <Choice
            label={`${label} use`}
            options={['As it is', 'Scaled', 'To blend two values']}
            value={blends ? 2 : Number('scale' in reference)}
            onChange={(at) => setValue(path, { type: reference.type, name: reference.name, ...modes[at] })}
          />
        </div>
        <Fields form={form} keys={keys} path={path} value={reference} owner={label} traits={traits} />
      </>
    ),
  };
}

/** By the `type` of a form, or else by the name of its control. */
const CONTROLS: Record<string, (props: ControlProps) => Layout> = {
  number: ({ label, value, traits, write, form }) => ({
    inline: (
      <NumberField
        {...traits}
        label={label}
        isWhole={form.type === 'integer'}
        value={typeof value === 'number' ? value : undefined}
        onChange={write}
      />
    ),
  }),
  boolean: ({ label, value, write }) => ({
    inline: (
      <input
        type="checkbox"
        aria-label={label}
        checked={Boolean(value)}
        onChange={({ target }) => write(target.checked)}
      />
    ),
  }),
  string: ({ label, value, write }) => ({
    inline: <TextField label={label} value={String(value ?? '')} onChange={write} />,
  }),
  choice: ({ form, label, value, write }) => {
    const words = wordsOf(form);
    const options = (hintsOf(form).labels ?? words).map((word) => labelOf(String(word)));
    return {
      inline: (
        <Choice label={label} options={options} value={words.indexOf(value)} onChange={(at) => write(words[at])} />
      ),
    };
  },
  interval: (props) => ({ inline: <Numbers {...props} numbers={props.value as number[]} letters={['from', 'to']} /> }),
  parts: (props) => {
    const letters = hintsOf(props.form).letters!.map((letter) => letter.toUpperCase());
    const numbers = Array.isArray(props.value)
      ? props.value
      : vectorFrom(props.value, 0).toArray().slice(0, letters.length);
    return { inline: <Numbers {...props} numbers={numbers} letters={letters} /> };
  },
  orientation: (props) => {
    const isPlain = Array.isArray(props.value) && props.value.length === 3;
    return {
      inline: (
        <Numbers
          {...props}
          numbers={isPlain ? (props.value as number[]) : anglesOf(turnFrom(props.value))}
          letters={['X', 'Y', 'Z']}
        />
      ),
    };
  },
  matrix: ({ value, label, write }) => {
    const parts = partsOf(new Matrix4().fromArray(value as number[]));
    const rows = Object.entries(parts).map(([key, numbers]) => (
      <div className="row" key={key}>
        <span className="label">{labelOf(key)}</span>
        <div className="inputs">
          <Numbers
            label={`${label} ${key}`}
            numbers={numbers}
            letters={['X', 'Y', 'Z']}
            traits={{ unit: key === 'rotation' ? 'rad' : '' }}
            write={(part) => write(matrixOf({ ...parts, [key]: part }).toArray())}
          />
        </div>
      </div>
    ));
    return { below: rows };
  },
  color: ({ label, value, write }) => ({
    inline: <ColorField label={label} value={(value as number[]) ?? WHITE} onChange={write} />,
  }),
  hex: ({ label, value, write }) => {
    const linear = Array.isArray(value) ? value.slice(0, 3) : new Color(value as string).toArray();
    return {
      inline: (
        <ColorField
          label={label}
          value={linear}
          hasAlpha={false}
          isHdr={false}
          onChange={(color) => write(hexOf(color))}
        />
      ),
    };
  },
  link: ({ label, value, write }) => {
    const { emitters } = currentDoc();
    return {
      inline: (
        <Choice label={label} options={emitters.map(nameOf)} value={targetOf(emitters, value)} onChange={write} />
      ),
    };
  },
  texture: (props) => ({ inline: <TextureField {...props} /> }),
  geometry: (props) => ({ inline: <GeometryField {...props} /> }),
  triangles: (props) => ({ inline: <TrianglesField {...props} /> }),
  pixels: (props) => ({ inline: <PixelsField {...props} /> }),
  material,
  list,
  map,
  object: ({ form, path, value, label, traits }) => ({
    below: isObject(value) && keysOf(form).length > 0 && (
      <Fields form={form} path={path} value={value} owner={label} traits={traits} />
    ),
  }),
  any: ({ label, value, write }) => ({
    inline: (
      <TextField
        label={label}
        placeholder="JSON"
        value={JSON.stringify(value) ?? ''}
        onChange={(text) => edit(() => JSON.parse(text)) && write(JSON.parse(text))}
      />
    ),
  }),
  Parameter: parameter,
  ConstantColor: (props) =>
    CONTROLS.color({
      ...props,
      value: (props.value as Json).color,
      write: (color) => props.write({ ...(props.value as Json), color }),
    }),
  PiecewiseBezier: ({ label, value, traits, write }) => ({
    below: (
      <CurveEditor
        {...traits}
        label={label}
        pieces={((value as Json).functions ?? []) as Piece[]}
        onChange={(functions) => write({ type: 'PiecewiseBezier', functions })}
      />
    ),
  }),
  Gradient: ({ label, value, write }) => ({
    below: <GradientEditor label={label} value={value as GradientJson} onChange={write} />,
  }),
};

/** A switch among numbers, curves and colours is small, and stands at the end of the row. */
const isGeneratorSwitch = (forms: Schema[]): boolean => forms.some((form) => typeOf(form) === 'Parameter');

export function Field({
  schema,
  path,
  value: given,
  label,
  owner,
  traits: inherited,
  write = (value) => setValue(path, value),
  action,
}: FieldProps) {
  const key = resolve(schema);
  const forms = formsOf(schema);
  const value = given === undefined ? (key.default ?? hintsOf(key).neutral) : given;
  const form = formOf(schema, value);
  const name = owner ? `${owner} ${label.toLowerCase()}` : label;
  const [low, high] = rangeOf(key);
  const traits = {
    unit: key['x-unit'] ?? inherited?.unit,
    range: low === -Infinity && high === Infinity ? inherited?.range : ([low, high] as [number, number]),
  };
  const isWhole = (other: Schema): boolean => controlOf(other) === 'object';
  // A group of keys that may be missing altogether is switched on and off.
  const isOptional = key.default === undefined && !action && forms.some(isWhole) && !isGeneratorSwitch(forms);
  const isOff = isOptional && !value;
  const control = CONTROLS[typeOf(form) ?? ''] ?? CONTROLS[controlOf(form)] ?? CONTROLS.any;
  const { inline, below }: Layout = isOff ? {} : control({ form, path, value, label: name, traits, write });

  const switchTo = (next: Schema): unknown =>
    typeOf(next) === 'Parameter'
      ? edit((doc) => setAt(doc, path, { type: 'Parameter', name: declareFor(doc, path, schema, value) }))
      : write(valueIn(next, value));
  const choices = isOptional ? forms.filter((other) => controlOf(other) !== 'boolean') : forms;
  const formSwitch = choices.length > 1 && !isOff && (
    <Choice
      label={`${name} ${isGeneratorSwitch(forms) ? 'mode' : 'type'}`}
      className={inline ? 'form small' : 'form'}
      options={choices.map(formName)}
      value={choices.indexOf(form)}
      onChange={(at) => switchTo(choices[at])}
    />
  );
  const usual = isObject(key.default) && Object.keys(key.default).length === 0 ? undefined : key.default;
  const isChanged = given !== undefined && sharing(usual, given) !== usual;
  const canReset =
    isChanged &&
    !isOptional &&
    !['link', 'material'].includes(controlOf(form)) &&
    (usual !== undefined || !isWhole(form) || isGeneratorSwitch(forms));
  const help = helpOf({ ...key, description: key.description ?? form.description });
  return (
    <div
      className="field"
      role="group"
      aria-label={name}
      aria-description={help}
      data-path={pathText(path)}
      data-help={`${label}: ${help}`}
    >
      <div className="row">
        <span className={canReset ? 'label changed' : 'label'} title={help}>
          {label}
        </span>
        <div className="inputs">
          {isOptional && (
            <input
              type="checkbox"
              aria-label={name}
              checked={!isOff}
              onChange={() => write(isOff ? valueIn(choices[0]) : undefined)}
            />
          )}
          {inline}
          {formSwitch}
        </div>
        {action ??
          (canReset && (
            <IconButton className="icon reset" icon={RotateCcw} label={`Reset ${name}`} onClick={() => write(usual)} />
          ))}
      </div>
      {below && <div className="below">{below}</div>}
    </div>
  );
}

function Rows({
  form,
  keys,
  row,
  isFlat,
}: {
  form: Schema;
  keys: string[];
  row(key: string): ReactNode;
  isFlat?: boolean;
}) {
  const rare = isFlat ? [] : keys.filter((key) => hintsOf(form.properties![key]).rare);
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

interface FieldsProps extends Pick<FieldProps, 'path' | 'owner' | 'traits'> {
  form: Schema;
  value: Json;
  keys?: string[];
  /** Shows the rare keys among the others. */
  isFlat?: boolean;
}

/** Whether a key means anything beside the others. */
function applies(form: Schema, key: string, value: Json, path: Path): boolean {
  const schema = form.properties![key];
  const { when, control } = hintsOf(schema);
  if (when) return currentDoc().emitters[Number(path[1])]?.[when.key] === when.is;
  // A matrix is another way to write a position, a rotation and a scale.
  if (control === 'matrix') return key in value;
  if (form.dependencies?.[key]?.not.required.some((other) => other in value)) return false;
  const inner = schema.properties && schema.default !== undefined ? keysOf(schema) : undefined;
  return inner?.some((other) => applies(schema, other, {}, path)) ?? true;
}

export function Fields({ form, keys = keysOf(form), path, value, isFlat, ...rest }: FieldsProps) {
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
  return <Rows form={form} keys={keys.filter((key) => applies(form, key, value, path))} row={row} isFlat={isFlat} />;
}
