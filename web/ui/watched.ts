export interface Changing {
  /** Returns the way to stop listening. */
  onChange(listener: () => void): () => void;
}

/** A value that tells its listeners when it is set. */
export class Watched<T> implements Changing {
  private readonly listeners = new Set<() => void>();

  constructor(private current: T) {}

  get value(): T {
    return this.current;
  }

  set(value: T): void {
    this.current = value;
    for (const listener of [...this.listeners]) listener();
  }

  onChange(listener: () => void): () => void {
    this.listeners.add(listener);
    return (): void => void this.listeners.delete(listener);
  }

  /** Calls `watcher` now too, and for as long as this value lives. A screen follows shared values with `follow`. */
  watch(watcher: (value: T) => void): void {
    this.onChange(() => watcher(this.current));
    watcher(this.current);
  }
}

/** A value that outlives a reload. */
export class Stored<T> extends Watched<T> {
  constructor(
    private readonly key: string,
    initial: T,
  ) {
    super(readStored(key, JSON.parse) ?? initial);
  }

  override set(value: T): void {
    writeStored(this.key, JSON.stringify(value));
    super.set(value);
  }
}

/** Walls under different paths of one proxy share the browser's storage. */
function storageKey(key: string): string {
  return `lifewall${new URL(".", location.href).pathname.slice(0, -1)}-${key}`;
}

// Storage throws where cookies are blocked or it is full. A value then lasts only as long as the page.

export function readStored<T>(key: string, parse: (text: string) => T): T | undefined {
  try {
    const text = localStorage.getItem(storageKey(key));
    return text === null ? undefined : parse(text);
  } catch {
    return undefined;
  }
}

export function writeStored(key: string, text: string | undefined): void {
  try {
    if (text === undefined) localStorage.removeItem(storageKey(key));
    else localStorage.setItem(storageKey(key), text);
  } catch {}
}
