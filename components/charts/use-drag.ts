import { type PointerEvent, useState } from "react";
import { clamp } from "#lib/model/math.ts";

/** Within an element: 0 to 1, from its left and its top. */
type Spot = { x: number; y: number };
export type Drag = { start: Spot; end: Spot };

/** Less than this is a click. */
const LEAST_DRAG = 0.01;

export function spotOf({ currentTarget, clientX, clientY }: PointerEvent): Spot {
  const { left, top, width, height } = currentTarget.getBoundingClientRect();
  return { x: clamp((clientX - left) / width, 0, 1), y: clamp((clientY - top) / height, 0, 1) };
}

/** The two ends of a drag along one axis, in order. */
export const extentOf = ({ start, end }: Drag, axis: keyof Spot): [number, number] => [
  Math.min(start[axis], end[axis]),
  Math.max(start[axis], end[axis]),
];

/** Follows a drag by mouse or finger. `onEnd` gets null for a click. */
export function useDrag(onEnd: (drag: Drag | null) => void) {
  const [drag, setDrag] = useState<Drag | null>(null);
  const handlers = {
    onPointerDown(event: PointerEvent) {
      if (event.button !== 0) return;
      event.currentTarget.setPointerCapture(event.pointerId);
      setDrag({ start: spotOf(event), end: spotOf(event) });
    },
    onPointerMove: (event: PointerEvent) => drag && setDrag({ ...drag, end: spotOf(event) }),
    onPointerUp(event: PointerEvent) {
      if (!drag) return;
      const { start } = drag;
      const end = spotOf(event);
      setDrag(null);
      onEnd(Math.hypot(end.x - start.x, end.y - start.y) < LEAST_DRAG ? null : { start, end });
    },
    onPointerCancel: () => setDrag(null),
  };
  return { drag, handlers };
}

export const percent = (share: number) => `${(share * 100).toFixed(2)}%`;
