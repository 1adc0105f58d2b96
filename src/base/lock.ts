import { once } from "node:events";
import { rmSync } from "node:fs";
import { connect, createServer, type Server } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { codeOf } from "./errors.ts";

const HOLDER_ANSWER_MS = 1000;

export interface Lock {
  release(): Promise<void>;
}

export class LockHeld extends Error {
  /** @param holder such as "lifewall (process 812)" */
  constructor(
    resource: string,
    readonly holder: string,
  ) {
    super(
      `${resource} is in use by ${holder}. Stop that first (for the service: sudo systemctl stop lifewall).`,
    );
  }
}

/**
 * Claims `resource` for this process, or throws LockHeld. The lock is a listening socket, so it dies with
 * its process however that ends, and it tells anyone who connects who holds it.
 */
export async function acquireLock(resource: string): Promise<Lock> {
  const address = addressOf(resource);
  const server = createServer((socket) => {
    socket.on("error", () => socket.destroy());
    socket.end(`lifewall (process ${process.pid})`, () => socket.destroy());
  }).unref();
  if (!(await tryListen(server, address))) {
    const holder = await askHolder(address);
    if (holder !== undefined) throw new LockHeld(resource, holder);
    // The holder has just died. Where the socket is a file, it has left that behind.
    if (address.startsWith("/")) rmSync(address, { force: true });
    if (!(await tryListen(server, address))) throw new LockHeld(resource, "another process");
  }
  return { release: (): Promise<void> => new Promise((resolve) => server.close(() => resolve())) };
}

function addressOf(resource: string): string {
  const name = `lifewall-${shortHash(resource)}`;
  // Node versions differ in whether they pad an abstract name with zeros, so fill all 108 bytes.
  if (process.platform === "linux") return `\0${name}`.padEnd(108, "-");
  return process.platform === "win32" ? `\\\\.\\pipe\\${name}` : join(tmpdir(), name);
}

/** 64-bit FNV-1a. Locks are taken before the first frame, which loading node:crypto would delay. */
function shortHash(text: string): string {
  let hash = 0xcbf29ce484222325n;
  for (const byte of Buffer.from(text)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash.toString(16);
}

async function tryListen(server: Server, address: string): Promise<boolean> {
  try {
    await once(server.listen(address), "listening");
    return true;
  } catch (error) {
    if (codeOf(error) === "EADDRINUSE") return false;
    throw error;
  }
}

function askHolder(address: string): Promise<string | undefined> {
  return new Promise((resolve) => {
    const socket = connect(address);
    const answer = (holder?: string): void => {
      socket.destroy();
      resolve(holder);
    };
    socket.setTimeout(HOLDER_ANSWER_MS, () => answer("a process that does not answer"));
    socket.on("data", (name) => answer(name.toString("utf8", 0, 80)));
    socket.on("error", () => answer());
    socket.on("close", () => answer());
  });
}
