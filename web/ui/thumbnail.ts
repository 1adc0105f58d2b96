import { fromRows } from "../../src/life/grid.ts";
import { h } from "./dom.ts";

const [WIDTH_PX, HEIGHT_PX, LARGEST_PITCH_PX] = [320, 200, 30];

export function thumbnail(rows: readonly string[]): HTMLCanvasElement {
  const { width, height, cells } = fromRows(rows);
  const canvas = h("canvas", { class: "thumbnail", width: WIDTH_PX, height: HEIGHT_PX });
  const pitch = Math.min(LARGEST_PITCH_PX, WIDTH_PX / (width + 3), HEIGHT_PX / (height + 3));
  const dots = new Path2D();
  cells.forEach((state, cell) => {
    if (!state) return;
    const x = WIDTH_PX / 2 + ((cell % width) + 0.5 - width / 2) * pitch;
    const y = HEIGHT_PX / 2 + (Math.floor(cell / width) + 0.5 - height / 2) * pitch;
    dots.moveTo(x, y);
    dots.arc(x, y, pitch * 0.42, 0, 2 * Math.PI);
  });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  Object.assign(context, { fillStyle: "#6ff0bd", shadowColor: "#2fe0a0aa", shadowBlur: pitch * 0.7 });
  context.fill(dots);
  return canvas;
}
