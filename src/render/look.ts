export const THEMES = ["age", "inherit", "classic"] as const;
export type ThemeName = (typeof THEMES)[number];

export const PALETTES = ["aurora", "ember", "ocean", "blossom"] as const;
export type PaletteName = (typeof PALETTES)[number];

/** The keys of `[look]` that decide a cell's colour. */
export interface Look {
  readonly theme: ThemeName;
  readonly palette: PaletteName;
  readonly fade_ms: number;
}
