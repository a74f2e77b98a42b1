// A linear colour, shown as hue, saturation and brightness, and an intensity that takes it beyond white.
import { type PointerEvent, useState } from 'react';
import { Color, SRGBColorSpace } from 'three';
import { clamp, rounded } from '../model/json';
import { complain } from '../model/session';
import { NumberField } from './number-field';
import { TextField } from './text-field';
import { drag, placeIn } from './drag';

const intensityOf = ([r, g, b]: number[]): number => Math.max(1, r, g, b);
const baseOf = (rgba: number[]): Color => new Color().fromArray(rgba).multiplyScalar(1 / intensityOf(rgba));

export const hexOf = (rgba: number[]): string => `#${baseOf(rgba).getHexString()}`;

export function cssOf(rgba: number[]): string {
  return (
    hexOf(rgba) +
    Math.round(clamp(rgba[3] ?? 1, 0, 1) * 255)
      .toString(16)
      .padStart(2, '0')
  );
}

function hsvOf(color: Color): [hue: number, saturation: number, brightness: number] {
  const { h, s, l } = color.getHSL({ h: 0, s: 0, l: 0 }, SRGBColorSpace);
  const brightness = l + s * Math.min(l, 1 - l);
  return [h, brightness > 0 ? 2 * (1 - l / brightness) : 0, brightness];
}

function fromHsv(hue: number, saturation: number, brightness: number): Color {
  const lightness = brightness * (1 - saturation / 2);
  return new Color().setHSL(
    hue,
    (brightness - lightness) / Math.min(lightness, 1 - lightness) || 0,
    lightness,
    SRGBColorSpace,
  );
}

interface Props {
  label: string;
  value: number[];
  onChange(rgba: number[]): unknown;
  hasAlpha?: boolean;
  isHdr?: boolean;
}

export function ColorPicker({ label, value, onChange, hasAlpha = true, isHdr = true }: Props) {
  const [ownHue, saturation, brightness] = hsvOf(baseOf(value));
  // A grey has no hue, so the slider remembers where it was.
  const [lastHue, setLastHue] = useState(ownHue);
  const hue = saturation > 0.02 && brightness > 0.02 ? ownHue : lastHue;
  const intensity = intensityOf(value);
  const give = (color: Color, factor = intensity): unknown =>
    onChange([...color.multiplyScalar(factor).toArray().map(rounded), value[3] ?? 1]);
  const pick = (press: PointerEvent): void => {
    const box = press.currentTarget.getBoundingClientRect();
    const at = (event: { clientX: number; clientY: number }): unknown => {
      const [x, y] = placeIn(box, event).map((part) => clamp(part, 0, 1));
      return give(fromHsv(hue, x, y));
    };
    setLastHue(hue);
    at(press);
    drag(press, ({ event }) => at(event));
  };
  const readHex = (text: string): void => {
    if (/^#?([\da-f]{3}){1,2}$/i.test(text.trim())) give(new Color(`#${text.trim().replace('#', '')}`));
    else complain(`${label} is "${text}"; use a colour such as #ff8800`);
  };
  return (
    <div className="picker">
      <div
        className="shades"
        role="img"
        aria-label={`${label} shades`}
        style={{ backgroundColor: `hsl(${hue * 360} 100% 50%)` }}
        onPointerDown={pick}
      >
        <span style={{ left: `${saturation * 100}%`, bottom: `${brightness * 100}%` }} />
      </div>
      <div className="stack">
        <input
          type="range"
          className="hue"
          aria-label={`${label} hue`}
          max={359}
          value={Math.round(hue * 360) % 360}
          onChange={({ target }) => {
            setLastHue(target.valueAsNumber / 360);
            if (saturation > 0) give(fromHsv(target.valueAsNumber / 360, saturation, brightness));
          }}
        />
        <TextField label={`${label} hex`} value={hexOf(value)} onChange={readHex} />
        {isHdr && (
          <NumberField
            label={`${label} intensity`}
            letter="HDR ×"
            value={intensity}
            range={[1, 1000]}
            onChange={(factor) =>
              give(baseOf(value).multiplyScalar(1 / (Math.max(...baseOf(value).toArray()) || 1)), factor)
            }
          />
        )}
        {hasAlpha && (
          <NumberField
            label={`${label} alpha`}
            letter="Alpha"
            value={value[3] ?? 1}
            range={[0, 1]}
            onChange={(alpha) => onChange([...value.slice(0, 3), alpha])}
          />
        )}
      </div>
    </div>
  );
}

/** A swatch that unfolds into a picker. */
export function ColorField(props: Props) {
  const [isOpen, setOpen] = useState(false);
  const intensity = intensityOf(props.value);
  return (
    <>
      <button className="swatch" aria-label={props.label} aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        <span style={{ background: cssOf(props.value) }}>
          {intensity > 1.005 && <small>×{intensity.toFixed(1)}</small>}
        </span>
      </button>
      {isOpen && <ColorPicker {...props} />}
    </>
  );
}
