// What the HTTP API sends and takes. The page shares these types; docs/api.md describes the routes.
import type { Fault } from "../base/errors.ts";
import type { Fate } from "../life/fate.ts";
import type { Edges } from "../life/world.ts";
import type { Wiring } from "../render/layout.ts";
import type { PaletteName, ThemeName } from "../render/look.ts";
import type { Light, NightHours } from "../show/night.ts";

export interface ErrorBody {
  error: {
    code: string;
    message: string;
    /** With the code `too-large`: the values of `fit=` that would work. */
    fits?: ("rotate" | "crop")[];
  };
}

export interface Status {
  width: number;
  height: number;
  edges: Edges;
  /** The rule of what is playing, which may be a pattern's own. */
  rule: string;
  generation: number;
  population: number;
  paused: boolean;
  /** The pause is a guest's, and will end by itself. */
  pauseLapses: boolean;
  speed: number;
  brightness: number;
  playing: {
    kind: "soup" | "pattern";
    name: string | null;
    /** It stays until someone replaces it. */
    kept: boolean;
  };
  /** The pace is being held back so that the wall does not strobe. */
  slowed: boolean;
  /** The power budget is dimming the wall. */
  limiting: boolean;
  light: Light;
  guests: "play" | "watch";
  faults: Fault[];
}

export interface State extends Status {
  rows: string[];
}

export interface Health {
  ok: boolean;
  version: string;
  driver: string;
  faults: Fault[];
  framesSent: number;
  /** Frames merged into a later one, because the wire was busy or down. */
  framesSkipped: number;
  bytesSent: number;
  /** How late the most recent frames started. */
  latenessMs: { p50: number; p99: number; max: number };
  milliamps: number;
  maxMilliamps: number | null;
  limiting: boolean;
  scoutedSoupReady: boolean;
  streams: number;
  uptimeSeconds: number;
}

/** The events of `GET /api/events`, by name. Pixels are the painted picture, before brightness and wiring. */
export interface StreamEvents {
  /** First, and whenever anything in it changes. The two counts alone move it at most once a second. */
  status: Status;
  /** The whole picture: base64 of R, G, B for each cell. Sent second, and again after skipped changes. */
  frame: { width: number; height: number; pixels: string };
  /** base64 of six bytes for each changed cell: y * width + x in three (big-endian), then R, G, B. */
  changes: { generation: number; population: number; pixels: string };
  /** Every 10 seconds, so that a page can tell a quiet wall from a lost one. */
  ping: Record<string, never>;
}

export interface Preview {
  format: string;
  name: string | null;
  rule: string;
  /** The wall's size, and its cells with the pattern placed. */
  width: number;
  height: number;
  population: number;
  rows: string[];
  /** Where the pattern's live cells landed; `at=x,y` puts them there again. */
  box: { x: number; y: number; width: number; height: number };
  notices: string[];
  fate: Fate;
}

/** The answer to `POST /api/pattern`. */
export interface Played extends State {
  format: string;
  notices: string[];
}

export interface LibraryEntry {
  name: string;
  kind: "classic" | "saved";
  about: string | null;
  width: number;
  height: number;
  /** It fits this wall, turned if need be. */
  fits: boolean;
  /** Rows of `*` and `.`, shrunk to at most 64 a side. */
  thumbnail: string[];
}

export interface RecentStart {
  id: number;
  kind: "soup" | "pattern";
  name: string | null;
  secondsAgo: number;
  thumbnail: string[];
}

export interface Settings {
  brightness: number;
  speed: number;
  theme: ThemeName;
  palette: PaletteName;
  fade_ms: number;
  edges: Edges;
  rule: string;
  turn_seconds: number;
  night: NightHours;
  wiring: Wiring;
}

/** `night` may be partial. So may `wiring`, where `panels: null` means a single panel. */
export type SettingsPatch = Partial<Omit<Settings, "night" | "wiring">> & {
  night?: Partial<NightHours>;
  wiring?: Partial<Omit<Wiring, "panels">> & { panels?: Wiring["panels"] | null };
};

/** LEDs for the wiring wizard to light, each by its place in the chain and on one of its first three bytes. */
export interface Probe {
  leds: { led: number; channel: 0 | 1 | 2 }[];
}

export interface WiringTrial {
  /** The trial's `[matrix]`, to paste into the config file. */
  toml: string;
  /** How long until the wall goes back to its old wiring, unless this one is saved. */
  seconds: number;
}
