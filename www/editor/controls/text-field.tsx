import { type ComponentProps, useState } from 'react';

interface TextProps extends Omit<ComponentProps<'input'>, 'value' | 'onChange'> {
  label: string;
  value: string;
  onChange(text: string): unknown;
}

/** What is typed counts on Enter or on leaving the field, and Escape takes it back. */
export function TextField({ label, value, onChange, onKeyDown, onBlur, ...rest }: TextProps) {
  const [typed, setTyped] = useState<string>();
  const finish = (): void => {
    setTyped(undefined);
    if (typed !== undefined && typed !== value) onChange(typed);
  };
  return (
    <input
      aria-label={label}
      spellCheck={false}
      autoComplete="off"
      data-typing={typed !== undefined || undefined}
      value={typed ?? value}
      onChange={({ target }) => setTyped(target.value)}
      onBlur={(event) => {
        finish();
        onBlur?.(event);
      }}
      onKeyDown={(event) => {
        if (event.key === 'Enter') finish();
        if (event.key === 'Escape') setTyped(undefined);
        onKeyDown?.(event);
      }}
      {...rest}
    />
  );
}
