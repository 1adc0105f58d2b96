import type { Size } from "../../src/life/grid.ts";
import type { Point } from "./geometry.ts";

export interface Stroke {
  move(cell: Point): void;
  end?(): void;
}

/** Follows one finger over an element that shows `size()` cells. Past its edges, cells are out of range. */
export function onDrag(element: HTMLElement, size: () => Size, begin: (cell: Point) => Stroke): void {
  let stroke: Stroke | undefined;
  const cellUnder = ({ clientX, clientY }: PointerEvent): Point => {
    const { left, top, width, height } = element.getBoundingClientRect();
    return {
      x: Math.floor(((clientX - left) / width) * size().width),
      y: Math.floor(((clientY - top) / height) * size().height),
    };
  };
  element.classList.add("draggable");
  // Despite `touch-action: none`, Chromium takes a quick drag for a fling, and spends the next tap on stopping it.
  element.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
  element.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    element.setPointerCapture(event.pointerId);
    stroke = begin(cellUnder(event));
  });
  element.addEventListener("pointermove", (event) => {
    if (event.isPrimary) stroke?.move(cellUnder(event));
  });
  for (const type of ["pointerup", "pointercancel"] as const) {
    element.addEventListener(type, (event) => {
      if (!event.isPrimary) return;
      stroke?.end?.();
      stroke = undefined;
    });
  }
}
