// The controls for values that hold further values, each of which gets a field in turn.
import { Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { parametersOf } from '../model/emitters';
import { firstValueAt, valueIn } from '../model/forms';
import { type Json, isObject, uniqueKey } from '../model/json';
import { MATERIAL, materialOf, materialSetting, usualSetting } from '../model/material';
import { type Schema, formsOf, keysOf, labelOf, resolve, wordsOf } from '../model/schema';
import { currentDoc, emitterAt, setValue } from '../model/session';
import { Choice } from './choice';
import type { Control, ControlProps, Layout } from './control';
import { Field } from './field';
import { Fields, Rows } from './fields';
import { IconButton } from './icon-button';
import { TextField } from './text-field';

/** Longer lists are left to the JSON view. */
const LONGEST_LIST = 64;
const PARAMETER_PARTS = { number: [], vector: ['x', 'y', 'z'], color: ['r', 'g', 'b', 'a'] };

function Chips({
  label,
  words,
  chosen,
  write,
}: Pick<ControlProps, 'label' | 'write'> & Record<'words' | 'chosen', unknown[]>) {
  const toggle = (word: unknown): unknown =>
    write(chosen.includes(word) ? chosen.filter((other) => other !== word) : [...chosen, word]);
  return (
    <div className="chips" role="group" aria-label={label}>
      {words.map((word) => (
        <button key={String(word)} aria-pressed={chosen.includes(word)} onClick={() => toggle(word)}>
          {labelOf(String(word))}
        </button>
      ))}
    </div>
  );
}

function list({ form, path, value, label, traits, write }: ControlProps): Layout {
  const items = Array.isArray(value) ? value : [];
  const schema = form.items as Schema;
  if (resolve(schema).enum) {
    return { below: <Chips label={label} words={wordsOf(resolve(schema))} chosen={items} write={write} /> };
  }
  const row = (item: unknown, at: number): ReactNode => {
    const ordinal = String(at + 1);
    const remove = (): unknown => write(items.toSpliced(at, 1));
    return (
      <Field
        key={at}
        schema={schema}
        path={[...path, at]}
        value={item}
        label={ordinal}
        owner={label}
        traits={traits}
        action={<IconButton icon={X} label={`Remove ${label} ${ordinal}`} onClick={remove} />}
      />
    );
  };
  const count = items.length > LONGEST_LIST ? `${items.length}; the rest are in the JSON view` : items.length;
  const isFull = items.length >= (form.maxItems ?? Infinity);
  const add = (): unknown => write([...items, items.at(-1) ?? firstValueAt(path, formsOf(schema)[0])]);
  return {
    inline: (
      <>
        <span className="muted">{count || 'None'}</span>
        <IconButton icon={Plus} label={`Add to ${label}`} disabled={isFull} onClick={add} />
      </>
    ),
    below: items.length > 0 && items.slice(0, LONGEST_LIST).map(row),
  };
}

/** An object whose keys the user names. */
function map({ form, path, value, label, write }: ControlProps): Layout {
  const object = isObject(value) ? value : {};
  const entries = Object.entries(object);
  const names = Object.keys(object);
  const schema = form.additionalProperties as Schema;
  const add = (): unknown => write({ ...object, [uniqueKey('value', names)]: valueIn(formsOf(schema)[0]) });
  const rename = (from: string, to: string): void => {
    if (names.includes(to)) return;
    write(Object.fromEntries(entries.map(([name, item]) => [name === from ? to : name, item])));
  };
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

function object({ form, path, value, label, traits }: ControlProps): Layout {
  if (!isObject(value) || keysOf(form).length === 0) return {};
  return { below: <Fields form={form} path={path} value={value} owner={label} traits={traits} /> };
}

function material({ path }: ControlProps): Layout {
  const doc = currentDoc();
  const emitter = emitterAt(path)!;
  const { settings, base } = materialOf(doc, emitter);
  const row = (key: string): ReactNode => (
    <Field
      key={key}
      label={labelOf(key)}
      path={[...path, key]}
      schema={{ ...MATERIAL.properties![key], default: usualSetting(doc, emitter, key) }}
      value={settings[key] === null ? null : materialSetting(doc, emitter, key)}
      write={(setting) => setValue(path, { ...settings, [key]: setting })}
    />
  );
  return {
    inline: <span className="muted">{base && String(base.name || base.type)}</span>,
    below: <Rows form={MATERIAL} keys={keysOf(MATERIAL)} row={row} />,
  };
}

/** Each parameter, and each part of one, as in `wind.x`. */
function parameterNames(): string[] {
  return [...parametersOf(currentDoc())].flatMap(([name, { type }]) => [
    name,
    ...PARAMETER_PARTS[type].map((part) => `${name}.${part}`),
  ]);
}

function parameter({ form, path, value, label, traits }: ControlProps): Layout {
  const reference = value as Json;
  const names = parameterNames();
  const start = (key: string, number: number): unknown => valueIn(formsOf(form.properties![key])[0], number);
  const uses = [
    { name: 'As it is', keys: {} },
    { name: 'Scaled', keys: { scale: start('scale', 1) } },
    { name: 'To blend two values', keys: { from: start('from', 0), to: start('to', 1) } },
  ];
  const use = uses.findLastIndex(({ keys }) => Object.keys(keys).every((key) => key in reference));
  const shownKeys = keysOf(form).filter((key) => key !== 'name' && key in reference);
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
            options={uses.map(({ name }) => name)}
            value={use}
            onChange={(at) => setValue(path, { type: reference.type, name: reference.name, ...uses[at].keys })}
          />
        </div>
        <Fields form={form} keys={shownKeys} path={path} value={reference} owner={label} traits={traits} />
      </>
    ),
  };
}

export const NESTED_CONTROLS: Record<string, Control | undefined> = {
  list,
  map,
  object,
  material,
  Parameter: parameter,
};
