import type { LucideIcon } from 'lucide-react';
import type { ComponentProps } from 'react';

interface IconButtonProps extends ComponentProps<'button'> {
  icon: LucideIcon;
  label: string;
  shortcut?: string;
  showsLabel?: boolean;
}

export function IconButton({ icon: Icon, label, shortcut, showsLabel, ...rest }: IconButtonProps) {
  return (
    <button
      className={showsLabel ? '' : 'icon'}
      aria-label={label}
      title={shortcut ? `${label} (${shortcut})` : label}
      {...rest}
    >
      <Icon size={14} aria-hidden />
      {showsLabel && label}
    </button>
  );
}
