interface Props {
  label: string;
  options: string[];
  /** The place of the chosen option, or -1 while the choice is left to the engine. */
  value: number;
  onChange(place: number): unknown;
  className?: string;
}

export function Choice({ label, value, options, onChange, className }: Props) {
  return (
    <select
      aria-label={label}
      className={className}
      value={value}
      onChange={({ target }) => onChange(Number(target.value))}
    >
      {value < 0 && <option value={-1}>Auto</option>}
      {options.map((option, place) => (
        <option key={place} value={place}>
          {option}
        </option>
      ))}
    </select>
  );
}
