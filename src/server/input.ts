// Reading what a request brings.
import type { Request, RequestHandler } from "express";
import { Refusal } from "../base/errors.ts";
import { oneLine } from "../base/log.ts";
import { MAX_UPLOAD_BYTES } from "../patterns/limits.ts";
import { MAX_BODIES, MAX_JSON_BYTES, MAX_NAME_LENGTH, STALLED_MS } from "./limits.ts";

const SEND_RAW = "Send the file's own bytes, as with: curl --data-binary @FILE";

/** Bounds the bodies under way. When there is no room, one that has stalled gives up its place. */
export function limitBodies(): RequestHandler {
  const beganAtMs = new Map<Request, number>();
  const makeRoom = (): void => {
    const stalled = [...beganAtMs].find(
      ([other, atMs]) => !other.complete && performance.now() > atMs + STALLED_MS,
    );
    if (!stalled) throw new Refusal("busy", "The wall is taking many uploads. Try again in a moment.");
    beganAtMs.delete(stalled[0].destroy());
  };
  return (request, response, next): void => {
    if (Number(request.headers["content-length"]) > 0 || request.headers["transfer-encoding"]) {
      if (beganAtMs.size >= MAX_BODIES) makeRoom();
      beganAtMs.set(request, performance.now());
      response.once("close", () => beganAtMs.delete(request));
    }
    next();
  };
}

/** The body's raw bytes, whatever its content type. One past the limit is refused without waiting for the rest. */
export function readBody(request: Request, maxBytes = MAX_UPLOAD_BYTES): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const tooLarge = (): Refusal =>
      new Refusal(
        "too-many-bytes",
        `That is over the limit of ${maxBytes / 1024} KiB. Send something smaller.`,
      );
    if (Number(request.headers["content-length"]) > maxBytes) throw tooLarge();
    const chunks: Buffer[] = [];
    let length = 0;
    request.on("data", function collect(chunk: Buffer) {
      chunks.push(chunk);
      length += chunk.length;
      if (length <= maxBytes) return;
      chunks.length = 0;
      request.off("data", collect);
      reject(tooLarge());
    });
    request.on("end", () => resolve(Buffer.concat(chunks)));
    request.on("error", () => reject(new Refusal("cut-off", "The upload was cut off. Send it again.")));
  });
}

/** A pattern file as the body. One that comes wrapped in a form would read as a wrong picture, so it is refused. */
export async function readPatternBody(request: Request): Promise<Buffer> {
  const body = await readBody(request);
  const boundary = /^multipart\/.*boundary="?([^";]+)/i.exec(request.headers["content-type"] ?? "")?.[1];
  if (boundary === undefined || !body.includes(`--${boundary}`)) return body;
  throw new Refusal("wrong-format", `The file came wrapped in a form. ${SEND_RAW}`);
}

/** `curl -d` takes a file's line ends away, and what is left may still read as a pattern. */
export function curlWarning(request: Request, body: Uint8Array): string | undefined {
  if (!request.is("urlencoded") || body.includes(0x0a) || body.includes(0x0d)) return undefined;
  return `The body is a single line. If the pattern has more, they were lost on the way. ${SEND_RAW}`;
}

export async function readJson(request: Request): Promise<unknown> {
  const body = await readBody(request, MAX_JSON_BYTES);
  try {
    return JSON.parse(new TextDecoder().decode(body));
  } catch {
    throw new Refusal("bad-json", 'The body is not JSON. Send something like {"brightness": 20}.');
  }
}

/** A query parameter that may be given at most once. */
export function queryValue(request: Request, key: string): string | undefined {
  const value = request.query[key];
  if (value === undefined || typeof value === "string") return value || undefined;
  throw new Refusal("bad-query", `${key}= is given more than once. Give it once.`);
}

/** A name to show beside the wall. It is only a label, so whatever it holds is made fit. */
export function labelFrom(text: string | undefined): string | undefined {
  return [...oneLine(text ?? "").trim()].slice(0, MAX_NAME_LENGTH).join("") || undefined;
}

/** A name to keep a pattern under. It must come back as it was given, so an unfit one is refused. */
export function libraryName(text: string): string {
  const name = text.normalize().trim();
  if (name === labelFrom(name) && !/[/\\]|^\.+$/.test(name)) return name;
  throw new Refusal(
    "bad-name",
    `A name is 1 to ${MAX_NAME_LENGTH} characters on one line, with no / or \\, and not only dots. Choose another.`,
  );
}
