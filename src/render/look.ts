// What the owner may choose under `[look]`. The page imports this file, so it holds names and no colours.

export const THEMES = ["age", "inherit", "classic"] as const;
export type ThemeName = (typeof THEMES)[number];

/** `auto` is `age`, with `inherit` for some starts while all the default palettes are shuffled. */
export const THEME_CHOICES = ["auto", ...THEMES] as const;
export type ThemeChoice = (typeof THEME_CHOICES)[number];

/** The palettes that `shuffle` uses unless the owner lists others. */
export const DEFAULT_PALETTES = [
  ...(["aurora", "ember", "ocean", "blossom", "dawn", "citrus"] as const),
  ...(["meadow", "peacock", "lagoon", "reef", "neon", "orchid"] as const),
] as const;
export const PALETTES = [...DEFAULT_PALETTES, "warm-white", "candlelight"] as const;
export type PaletteName = (typeof PALETTES)[number];

export const PALETTE_CHOICES = ["shuffle", ...PALETTES, "own"] as const;
export type PaletteChoice = (typeof PALETTE_CHOICES)[number];

/** One for a newborn, and one for each generation that a cell ages. */
export const MAX_PALETTE_COLORS = 7;

/** The keys of `[look]` that decide a cell's colour. */
export interface Look {
  readonly theme: ThemeChoice;
  readonly palette: PaletteChoice;
  readonly palettes: readonly PaletteName[];
  /** "#rrggbb", from newborn to old. */
  readonly own_palette?: readonly string[] | undefined;
  readonly fade_ms: number;
  /** How many generations a tail lasts. */
  readonly trail: number;
}

/** With fades at least this long, each start cross-fades into the next, with no black between them. */
export function crossFades({ fade_ms }: Look): boolean {
  return fade_ms >= 200;
}
