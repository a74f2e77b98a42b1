// The controls for values that have no keys of their own to show.
import { Color, Matrix4 } from 'three';
import { nameOf, targetOf } from '../model/emitters';
import type { Json } from '../model/json';
import { anglesOf, matrixOf, partsOf, turnFrom, vectorFrom } from '../model/pose';
import { hintsOf, labelOf, wordsOf } from '../model/schema';
import { complain, currentDoc } from '../model/session';
import { type GradientJson, type Piece, WHITE } from '../model/values';
import { GeometryField, PixelsField, TextureField, TrianglesField } from './asset-fields';
import { Choice } from './choice';
import { ColorField, hexOf } from './color';
import type { Control, ControlProps, Layout } from './control';
import { CurveEditor } from './curve';
import { GradientEditor } from './gradient';
import { NumberField } from './number-field';
import { TextField } from './text-field';

const AXES = ['X', 'Y', 'Z'];

interface NumbersProps extends Pick<ControlProps, 'label' | 'traits' | 'write'> {
  numbers: number[];
  /** One for each number. Those of one letter are shown. */
  names: string[];
}

function Numbers({ label, traits, write, numbers, names }: NumbersProps) {
  return names.map((name, at) => (
    <NumberField
      key={name}
      {...traits}
      label={`${label} ${name}`}
      letter={name.length === 1 ? name : undefined}
      value={numbers[at]}
      onChange={(part) => write(numbers.with(at, part))}
    />
  ));
}

function number({ form, label, value, traits, write }: ControlProps): Layout {
  const shown = typeof value === 'number' ? value : undefined;
  const isWhole = form.type === 'integer';
  return { inline: <NumberField {...traits} label={label} isWhole={isWhole} value={shown} onChange={write} /> };
}

function boolean({ label, value, write }: ControlProps): Layout {
  const isOn = Boolean(value);
  return { inline: <input type="checkbox" aria-label={label} checked={isOn} onChange={() => write(!isOn)} /> };
}

function string({ label, value, write }: ControlProps): Layout {
  return { inline: <TextField label={label} value={String(value ?? '')} onChange={write} /> };
}

function choice({ form, label, value, write }: ControlProps): Layout {
  const words = wordsOf(form);
  const options = (hintsOf(form).labels ?? words).map((word) => labelOf(String(word)));
  const choose = (place: number): unknown => write(words[place]);
  return { inline: <Choice label={label} options={options} value={words.indexOf(value)} onChange={choose} /> };
}

function interval(props: ControlProps): Layout {
  return { inline: <Numbers {...props} numbers={props.value as number[]} names={['from', 'to']} /> };
}

function parts(props: ControlProps): Layout {
  const { form, value } = props;
  const names = hintsOf(form).letters!.map((letter) => letter.toUpperCase());
  const numbers = Array.isArray(value) ? value : vectorFrom(value, 0).toArray().slice(0, names.length);
  return { inline: <Numbers {...props} numbers={numbers} names={names} /> };
}

function orientation(props: ControlProps): Layout {
  const { value } = props;
  const isThreeAngles = Array.isArray(value) && value.length === AXES.length;
  const angles = isThreeAngles ? value : anglesOf(turnFrom(value));
  return { inline: <Numbers {...props} numbers={angles} names={AXES} /> };
}

function matrix({ value, label, write }: ControlProps): Layout {
  const pose = partsOf(new Matrix4().fromArray(value as number[]));
  const rows = Object.entries(pose).map(([key, numbers]) => (
    <div className="row" key={key}>
      <span className="label">{labelOf(key)}</span>
      <div className="inputs">
        <Numbers
          label={`${label} ${key}`}
          numbers={numbers}
          names={AXES}
          traits={{ unit: key === 'rotation' ? 'rad' : '' }}
          write={(part) => write(matrixOf({ ...pose, [key]: part }).toArray())}
        />
      </div>
    </div>
  ));
  return { below: rows };
}

function color({ label, value, write }: ControlProps): Layout {
  return { inline: <ColorField label={label} value={(value as number[]) ?? WHITE} onChange={write} /> };
}

function constantColor(props: ControlProps): Layout {
  const generator = props.value as Json;
  return color({ ...props, value: generator.color, write: (rgba) => props.write({ ...generator, color: rgba }) });
}

/** A colour that three.js reads, which has no alpha and ends at white. */
function hex({ label, value, write }: ControlProps): Layout {
  const linear = Array.isArray(value) ? value.slice(0, 3) : new Color(value as string).toArray();
  const pick = (rgb: number[]): unknown => write(hexOf(rgb));
  return { inline: <ColorField label={label} value={linear} hasAlpha={false} isHdr={false} onChange={pick} /> };
}

function link({ label, value, write }: ControlProps): Layout {
  const { emitters } = currentDoc();
  const target = targetOf(emitters, value);
  return { inline: <Choice label={label} options={emitters.map(nameOf)} value={target} onChange={write} /> };
}

function curve({ label, value, traits, write }: ControlProps): Layout {
  const pieces = ((value as Json).functions ?? []) as Piece[];
  const reshape = (functions: Piece[]): unknown => write({ type: 'PiecewiseBezier', functions });
  return { below: <CurveEditor {...traits} label={label} pieces={pieces} onChange={reshape} /> };
}

function gradient({ label, value, write }: ControlProps): Layout {
  return { below: <GradientEditor label={label} value={value as GradientJson} onChange={write} /> };
}

/** For a value that has no better control. */
export function jsonControl({ label, value, write }: ControlProps): Layout {
  const read = (text: string): void => {
    try {
      write(JSON.parse(text));
    } catch {
      complain(`${label} is no JSON; write it like [1, 2, 3]`);
    }
  };
  return { inline: <TextField label={label} placeholder="JSON" value={JSON.stringify(value) ?? ''} onChange={read} /> };
}

export const VALUE_CONTROLS: Record<string, Control | undefined> = {
  number,
  boolean,
  string,
  choice,
  interval,
  parts,
  orientation,
  matrix,
  color,
  hex,
  link,
  texture: (props) => ({ inline: <TextureField {...props} /> }),
  geometry: (props) => ({ inline: <GeometryField {...props} /> }),
  triangles: (props) => ({ inline: <TrianglesField {...props} /> }),
  pixels: (props) => ({ inline: <PixelsField {...props} /> }),
  ConstantColor: constantColor,
  PiecewiseBezier: curve,
  Gradient: gradient,
};
