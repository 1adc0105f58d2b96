/** 0xRRGGBB, as a screen would show it: before gamma and brightness. */
export type Color = number;

export const BLACK: Color = 0;
export const WHITE: Color = 0xffffff;

/** The colour that lies `share` (0 to 1) of the way from one to another. */
export function mix(from: Color, to: Color, share: number): Color {
  return mixChannel(from, to, share, 16) | mixChannel(from, to, share, 8) | mixChannel(from, to, share, 0);
}

function mixChannel(from: Color, to: Color, share: number, shift: number): number {
  const start = (from >> shift) & 0xff;
  return (start + (((to >> shift) & 0xff) - start) * share + 0.5) << shift;
}

/** `count` colours, evenly spaced along the stops, from the first to the last. */
export function ramp(stops: readonly Color[], count: number): Int32Array {
  return Int32Array.from({ length: count }, (_, i) => {
    const position = (i / (count - 1)) * (stops.length - 1);
    const stop = Math.min(Math.floor(position), stops.length - 2);
    return mix(stops[stop], stops[stop + 1], position - stop);
  });
}
