// Declaring parameters, and the sliders that try them as a game would.
import { Plus, RotateCcw, X } from 'lucide-react';
import { IconButton } from '../controls/icon-button';
import { Menu } from '../controls/menu';
import { TextField } from '../controls/text-field';
import { Field } from '../controls/field';
import { Fields } from '../controls/fields';
import type { Doc } from '../model/document';
import { type Declaration, parametersOf, renameParameter } from '../model/emitters';
import { type Json, type Path, tidy, uniqueKey } from '../model/json';
import { EMITTER, type Schema, formOf, labelOf } from '../model/schema';
import { complain, edit, setValue } from '../model/session';
import { WHITE } from '../model/values';

const DECLARATION = EMITTER.properties!.parameters.additionalProperties as Schema;
const KINDS: Record<Declaration['type'], { schema: Schema; blank: Json }> = {
  number: { schema: { type: 'number' }, blank: { default: 1, min: 0, max: 2 } },
  vector: { schema: { $ref: '#/definitions/xyz' }, blank: { default: [0, 0, 0] } },
  color: { schema: { $ref: '#/definitions/rgba' }, blank: { default: WHITE } },
};

/** Lists those of every emitter, since all may use them. */
export function Declarations({ doc, index }: { doc: Doc; index: number }) {
  const all = parametersOf(doc);
  const pathsOf = (name: string): Path[] =>
    doc.emitters.flatMap(({ parameters }, at) =>
      Object.hasOwn(parameters as Json, name) ? [['emitters', at, 'parameters', name]] : [],
    );
  const rename = (from: string, to: string): unknown =>
    all.has(to) ? complain(`There is a parameter "${to}" already.`) : edit((draft) => renameParameter(draft, from, to));
  const items = Object.entries(KINDS).map(([type, { blank }]) => ({
    label: labelOf(type),
    action: () =>
      setValue(['emitters', index, 'parameters', uniqueKey(type, [...all.keys()])], {
        type,
        ...blank,
      }),
  }));
  return (
    <>
      {[...all].map(([name, declaration]) => {
        const [path] = pathsOf(name);
        return (
          <div className="card" key={name}>
            <header>
              <TextField label="Parameter name" value={name} onChange={(to) => rename(name, to)} />
              <IconButton icon={X} label={`Remove ${name}`} onClick={() => setValue(path, undefined)} />
            </header>
            <Field
              schema={KINDS[declaration.type].schema}
              path={[...path, 'default']}
              value={declaration.default}
              label="Default"
              owner={name}
              action={<span />}
            />
            {declaration.type === 'number' && (
              <Fields
                form={formOf(DECLARATION, declaration)}
                keys={['min', 'max']}
                path={path}
                value={declaration}
                owner={name}
              />
            )}
          </div>
        );
      })}
      <Menu label="Add parameter" className="wide" items={() => items}>
        <Plus size={14} /> Add parameter
      </Menu>
    </>
  );
}

export function ParameterSliders({ doc }: { doc: Doc }) {
  const rows = [...parametersOf(doc)].map(([name, { type, default: usual, min, max }]) => {
    const path = ['preview', 'parameters', name];
    const set = Object.hasOwn(doc.preview.parameters, name) ? doc.preview.parameters[name] : undefined;
    const value = typeof set === typeof usual ? set : undefined;
    if (type !== 'number')
      return (
        <Field key={name} schema={{ ...KINDS[type].schema, default: usual }} path={path} value={value} label={name} />
      );
    const number = Number(value ?? usual);
    const [low, high] = [min ?? Math.min(0, Number(usual) * 2), max ?? Math.max(1, Number(usual) * 2)];
    return (
      <div className="row" key={name}>
        <span className="label">{name}</span>
        <div className="inputs">
          <input
            type="range"
            aria-label={name}
            min={low}
            max={high}
            step={(high - low) / 100 || 1}
            value={number}
            onChange={({ target }) => setValue(path, target.valueAsNumber)}
          />
          <span className="figure">{tidy(number, 3)}</span>
        </div>
        {value !== undefined && (
          <IconButton
            className="icon reset"
            icon={RotateCcw}
            label={`Reset ${name}`}
            onClick={() => setValue(path, undefined)}
          />
        )}
      </div>
    );
  });
  return (
    rows.length > 0 && (
      <section className="sliders" aria-label="Parameter sliders">
        {rows}
      </section>
    )
  );
}
