const DEAD_ZONE = 3;

export interface Move {
  dx: number;
  dy: number;
  event: PointerEvent;
}

/** Follows a pointer from its press until it lifts. `onClick` is called instead if it has hardly moved. */
export function drag(
  press: Pick<PointerEvent, 'button' | 'clientX' | 'clientY' | 'stopPropagation'>,
  onMove: (move: Move) => void,
  onClick?: () => void,
): void {
  if (press.button !== 0) return;
  press.stopPropagation();
  const listening = new AbortController();
  const { signal } = listening;
  let hasMoved = false;
  const move = (event: PointerEvent): void => {
    const [dx, dy] = [event.clientX - press.clientX, event.clientY - press.clientY];
    hasMoved ||= Math.hypot(dx, dy) >= DEAD_ZONE;
    if (hasMoved) onMove({ dx, dy, event });
  };
  const lift = (): void => {
    listening.abort();
    if (!hasMoved) onClick?.();
  };
  addEventListener('pointermove', move, { signal });
  addEventListener('pointerup', lift, { signal });
  addEventListener('pointercancel', () => listening.abort(), { signal });
}

/** Where a pointer is in a box, from 0 to 1 rightward and upward. */
export function placeIn(
  box: DOMRect,
  { clientX, clientY }: { clientX: number; clientY: number },
): [x: number, y: number] {
  return [(clientX - box.left) / box.width, (box.bottom - clientY) / box.height];
}

/** The direction of an arrow key, rightward and upward. */
export function arrowOf({ key }: { key: string }): [x: number, y: number] | undefined {
  const arrows: Record<string, [number, number]> = {
    ArrowLeft: [-1, 0],
    ArrowRight: [1, 0],
    ArrowUp: [0, 1],
    ArrowDown: [0, -1],
  };
  return arrows[key];
}
