import type { Size } from "../../src/life/grid.ts";
import type { Point } from "./geometry.ts";

/** A finger wanders this far in a tap. Browsers start to scroll only beyond it. */
const TAP_WANDER_PX = 7;

export interface Stroke {
  move?(cell: Point): void;
  /** `travelPx` is missing after a mere tap. */
  end?(travelPx: Point | undefined): void;
  /** It turned out to be a pinch or a scroll, and must leave no mark. */
  cancel?(): void;
}

/**
 * Follows one finger over an element that shows `size()` cells, or over a stage around such a picture.
 * Past the picture's edges, cells are out of range.
 * @param isScroll lets a finger that sets off in some directions scroll the page instead
 */
export function onDrag(
  element: HTMLElement,
  size: () => Size,
  begin: (cell: Point) => Stroke,
  isScroll?: (travelPx: Point) => boolean,
): void {
  let touch: { stroke: Stroke; from: PointerEvent; hasSetOff: boolean } | undefined;

  function cellUnder({ clientX, clientY }: PointerEvent): Point {
    const { left, top, width, height } = (element.querySelector(".leds") ?? element).getBoundingClientRect();
    return {
      x: Math.floor(((clientX - left) / width) * size().width),
      y: Math.floor(((clientY - top) / height) * size().height),
    };
  }

  function cancel(): void {
    touch?.stroke.cancel?.();
    touch = undefined;
  }

  function onFingers(event: TouchEvent): void {
    if (event.touches.length > 1) cancel();
    // Despite `touch-action`, Chromium takes a quick drag for a fling, and swallows the next tap to stop it.
    if (event.type === "touchmove" && event.cancelable && (!isScroll || touch?.hasSetOff))
      event.preventDefault();
  }

  element.classList.add("draggable");
  element.classList.toggle("scrolls", Boolean(isScroll));
  element.addEventListener("touchstart", onFingers, { passive: true });
  element.addEventListener("touchmove", onFingers, { passive: false });
  element.addEventListener("pointercancel", cancel);
  element.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    element.setPointerCapture(event.pointerId);
    touch = { stroke: begin(cellUnder(event)), from: event, hasSetOff: false };
  });
  element.addEventListener("pointermove", (event) => {
    if (event.pointerId !== touch?.from.pointerId) return;
    const travelPx = travel(touch.from, event);
    if (!touch.hasSetOff && Math.hypot(travelPx.x, travelPx.y) > TAP_WANDER_PX) {
      if (event.pointerType !== "mouse" && isScroll?.(travelPx)) return cancel();
      touch.hasSetOff = true;
    }
    if (touch.hasSetOff || !isScroll) touch.stroke.move?.(cellUnder(event));
  });
  element.addEventListener("pointerup", (event) => {
    if (event.pointerId !== touch?.from.pointerId) return;
    touch.stroke.end?.(touch.hasSetOff ? travel(touch.from, event) : undefined);
    touch = undefined;
  });
}

function travel(from: PointerEvent, to: PointerEvent): Point {
  return { x: to.clientX - from.clientX, y: to.clientY - from.clientY };
}
