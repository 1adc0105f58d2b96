import { messageOf } from "../../src/base/errors.ts";
import { foreignFileMessage, SIGNATURE_BYTES } from "../../src/patterns/foreign.ts";
import { MAX_UPLOAD_BYTES } from "../../src/patterns/limits.ts";
import type { ErrorBody, Played, Preview } from "../../src/server/api.ts";
import { patternPath, Refused } from "../api.ts";
import type { App } from "../app.ts";
import { Watched } from "../ui/watched.ts";
import { AS_WRITTEN, type Placement, queryOf } from "./placement.ts";

/** Typing and drawing change a draft many times a second. */
const SETTLE_MS = 120;
const TOO_MANY_BYTES = `That is more than the wall takes: a pattern is plain text, of ${MAX_UPLOAD_BYTES / 1024} KiB at most.`;

export interface Source {
  /** The name of a library entry, which has no `bytes`. */
  readonly entry?: string;
  readonly bytes?: Blob;
  /** In place of the wall's own. */
  readonly edges?: string | undefined;
  /** Used where the pattern does not name itself. */
  readonly fallbackName?: string | undefined;
  /** Whether to write the bytes on the wall as words: always, or if they are refused with one of these codes. */
  readonly asWords?: true | readonly string[];
}

export type Verdict =
  | { readonly kind: "empty" }
  | { readonly kind: "ready"; readonly preview: Preview }
  | ({ readonly kind: "refused" } & ErrorBody["error"])
  /** Nothing is wrong with the pattern: the wall was busy or out of reach. */
  | { readonly kind: "failed"; readonly message: string };

/** A pattern on its way to the wall, and what the wall would make of it. */
export class Draft {
  readonly verdict = new Watched<Verdict>({ kind: "empty" });
  /** Something has changed since the verdict, so what is on show is not what would be sent. */
  readonly isStale = new Watched(false);
  source: Source | undefined;
  private version = 0;
  private timer: number | undefined;
  /** Sent with Add, so that the wall adds once if its answer is lost and the guest taps again. */
  private addKey = Math.random();

  constructor(
    private readonly app: App,
    readonly placement = new Watched(AS_WRITTEN),
  ) {
    // The settings hold the wall's size, edges, rule and house rules. While the link was down, any may have changed.
    app.follow([app.news.open, app.news.settings, app.api.isOwner], () => this.check());
  }

  /** The preview, unless the draft has changed since it was made. */
  get preview(): Preview | undefined {
    const verdict = this.verdict.value;
    return verdict.kind === "ready" && !this.isStale.value ? verdict.preview : undefined;
  }

  get name(): string | undefined {
    return this.source?.entry ?? this.preview?.name ?? this.source?.fallbackName;
  }

  load(source: Source | undefined): void {
    this.source = source;
    this.addKey = Math.random();
    this.check();
  }

  place(placement: Placement): void {
    this.placement.set(placement);
    this.addKey = Math.random();
    this.check();
  }

  /** Asks the wall for a new verdict. */
  check(): void {
    const version = ++this.version;
    const { source } = this;
    clearTimeout(this.timer);
    if (!source) {
      this.settle({ kind: "empty" });
      return;
    }
    this.isStale.set(true);
    this.timer = window.setTimeout(() => {
      void this.judge(source).then((verdict) => version === this.version && this.settle(verdict));
    }, SETTLE_MS);
  }

  send(how: "played" | "added"): Promise<Played> {
    const { api, player } = this.app;
    const { preview, source: { entry, bytes, fallbackName } = {} } = this;
    const query = this.query(preview?.format === "words");
    query.set("hue", String(player.hue.value));
    query.set("resume", "1");
    if (how === "added") query.set("add", "1");
    if (how === "added") query.set("once", String(this.addKey));
    // The wall reads a pattern's own name for itself.
    if (fallbackName && !preview?.name) query.set("name", fallbackName);
    const path = entry ? `${patternPath(entry)}/play` : "pattern";
    return player.send(how, () => api.call<Played>("POST", `${path}?${query}`, bytes));
  }

  private query(isWords: boolean): URLSearchParams {
    const query = queryOf(this.placement.value, isWords);
    if (this.source?.edges) query.set("edges", this.source.edges);
    return query;
  }

  private settle(verdict: Verdict): void {
    this.verdict.set(verdict);
    this.isStale.set(false);
  }

  private async judge(source: Source): Promise<Verdict> {
    const { entry, bytes, asWords = [] } = source;
    try {
      if (bytes && bytes.size > MAX_UPLOAD_BYTES) return await tooManyBytes(bytes);
      const path = entry ? `${patternPath(entry)}/preview` : "preview";
      const query = this.query(asWords === true);
      return { kind: "ready", preview: await this.app.api.call("POST", `${path}?${query}`, bytes) };
    } catch (error) {
      const message = messageOf(error);
      if (!(error instanceof Refused) || error.isPassing) return { kind: "failed", message };
      if (asWords !== true && asWords.includes(error.reason.code))
        return this.judge({ ...source, asWords: true });
      return { kind: "refused", ...error.reason, message: error.reason.cause ?? message };
    }
  }
}

/** Most files that large are photos, and it helps more to say so. */
async function tooManyBytes(bytes: Blob): Promise<Verdict> {
  const start = new Uint8Array(await bytes.slice(0, SIGNATURE_BYTES).arrayBuffer());
  return { kind: "refused", code: "too-many-bytes", message: foreignFileMessage(start) ?? TOO_MANY_BYTES };
}
