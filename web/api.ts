import type { ErrorBody } from "../src/server/api.ts";
import { Watched } from "./ui/watched.ts";

const TOKEN_KEY = "lifewall-token";
const PATIENCE_MS = 20_000;

type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";

/** The wall said no. Its message is fit to show. */
export class Refused extends Error {
  constructor(
    readonly reason: ErrorBody["error"],
    /** The same request may work in a moment. */
    readonly isPassing: boolean,
  ) {
    super(reason.message);
  }
}

/** Calls the wall, as its owner once signed in. */
export class Api {
  private token = storage()?.getItem(TOKEN_KEY) ?? null;
  readonly isOwner = new Watched(this.token !== null);

  /** A body that is not a Blob goes as JSON. */
  async call<Answer>(method: Method, path: string, body?: object): Promise<Answer> {
    const { token } = this;
    const response = await send(method, path, token, body);
    if (response.status === 401 && token !== null) {
      // The PIN has been reset. What a guest may do still goes through.
      this.signOut();
      return this.call(method, path, body);
    }
    const text = await (await accepted(response)).text();
    return text && JSON.parse(text);
  }

  async file(path: string): Promise<Blob> {
    return (await accepted(await send("GET", path, null))).blob();
  }

  async signIn(pin: string): Promise<void> {
    const response = await accepted(await send("POST", "session", pin));
    const { token } = (await response.json()) as { token: string };
    this.token = token;
    storage()?.setItem(TOKEN_KEY, token);
    this.isOwner.set(true);
  }

  signOut(): void {
    this.token = null;
    storage()?.removeItem(TOKEN_KEY);
    this.isOwner.set(false);
  }
}

export function patternPath(name: string): string {
  return `patterns/${encodeURIComponent(name)}`;
}

async function send(method: Method, path: string, secret: string | null, body?: object): Promise<Response> {
  const isJson = body !== undefined && !(body instanceof Blob);
  const headers = new Headers(isJson ? { "content-type": "application/json" } : {});
  if (secret !== null) headers.set("authorization", `Bearer ${secret}`);
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
  try {
    const payload = isJson ? JSON.stringify(body) : (body as Blob | undefined);
    return await fetch(`/api/${path}`, { method, headers, body: payload, signal: patience.signal });
  } catch (cause) {
    throw new Error("The wall did not answer. Check that you are on its Wi-Fi, then try again.", { cause });
  } finally {
    clearTimeout(timer);
  }
}

async function accepted(response: Response): Promise<Response> {
  if (response.ok) return response;
  if (response.headers.get("content-type")?.includes("json")) {
    const { error } = (await response.json()) as ErrorBody;
    throw new Refused(error, response.status === 429 || response.status >= 500);
  }
  throw new Error(`The wall answered with error ${response.status}. Try again in a moment.`);
}

/** A browser that blocks cookies throws here. A sign-in then lasts only as long as the page. */
function storage(): Storage | undefined {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}
