// One key's row: its label, the control that its schema asks for, a switch among its forms, and a reset.
import { RotateCcw } from 'lucide-react';
import type { ReactNode } from 'react';
import { declareFor, firstValueAt, formName, valueIn } from '../model/forms';
import { type Path, isEqual, isObject, pathText, setAt } from '../model/json';
import { type Schema, controlOf, formOf, formsOf, helpOf, hintsOf, rangeOf, resolve, typeOf } from '../model/schema';
import { edit, setValue } from '../model/session';
import { Choice } from './choice';
import type { Control, Layout } from './control';
import { IconButton } from './icon-button';
import { NESTED_CONTROLS } from './nested-controls';
import type { NumberTraits } from './number-field';
import { VALUE_CONTROLS, jsonControl } from './value-controls';

/** These have no default to go back to. */
const NEVER_RESET = ['link', 'material'];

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

/** By the `type` of a form, or else by the name of its control. */
function controlFor(form: Schema): Control {
  const named = (name = ''): Control | undefined => VALUE_CONTROLS[name] ?? NESTED_CONTROLS[name];
  return named(typeOf(form)) ?? named(controlOf(form)) ?? jsonControl;
}

function traitsOf(key: Schema, inherited: NumberTraits = {}): NumberTraits {
  const range = rangeOf(key);
  return { unit: key['x-unit'] ?? inherited.unit, range: range.some(Number.isFinite) ? range : inherited.range };
}

/** An empty object stands for "every key at its own default", which is also what a missing one means. */
function defaultOf(key: Schema): unknown {
  return isObject(key.default) && Object.keys(key.default).length === 0 ? undefined : key.default;
}

const isGroup = (form: Schema): boolean => controlOf(form) === 'object';
const isParameter = (form: Schema): boolean => typeOf(form) === 'Parameter';

export function Field(props: FieldProps) {
  const { schema, path, label, owner, action, write = (next) => setValue(path, next) } = props;
  const key = resolve(schema);
  const forms = formsOf(schema);
  const isSet = props.value !== undefined;
  const value = isSet ? props.value : (key.default ?? hintsOf(key).neutral);
  const form = formOf(schema, value);
  const name = owner ? `${owner} ${label.toLowerCase()}` : label;
  const help = helpOf({ ...key, description: key.description ?? form.description });

  const isGenerator = forms.some(isParameter);
  // A group of keys that may be missing altogether is switched on and off.
  const isOptional = key.default === undefined && !action && !isGenerator && forms.some(isGroup);
  const isOff = isOptional && !value;
  const traits = traitsOf(key, props.traits);
  const { inline, below }: Layout = isOff ? {} : controlFor(form)({ form, path, value, label: name, traits, write });

  const choices = isOptional ? forms.filter((other) => controlOf(other) !== 'boolean') : forms;
  const toggle = (): unknown => write(isOff ? firstValueAt(path, choices[0]) : undefined);
  const switchTo = (next: Schema): unknown =>
    isParameter(next)
      ? edit((doc) => setAt(doc, path, { type: 'Parameter', name: declareFor(doc, path, schema, value) }))
      : write(valueIn(next, value));

  const usual = defaultOf(key);
  const hasWayBack = !NEVER_RESET.includes(controlOf(form)) && (usual !== undefined || isGenerator || !isGroup(form));
  const canReset = isSet && !isOptional && hasWayBack && !isEqual(usual, value);
  const reset = canReset && (
    <IconButton className="icon reset" icon={RotateCcw} label={`Reset ${name}`} onClick={() => write(usual)} />
  );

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
          {isOptional && <input type="checkbox" aria-label={name} checked={!isOff} onChange={toggle} />}
          {inline}
          {choices.length > 1 && !isOff && (
            <Choice
              label={`${name} ${isGenerator ? 'mode' : 'type'}`}
              className={inline ? 'form small' : 'form'}
              options={choices.map(formName)}
              value={choices.indexOf(form)}
              onChange={(at) => switchTo(choices[at])}
            />
          )}
        </div>
        {action ?? reset}
      </div>
      {below && <div className="below">{below}</div>}
    </div>
  );
}
