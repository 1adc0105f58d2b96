// Going through text that may be megabytes long, without filling a small heap.

/** Each call iterates over the lines afresh, so they are never all in memory. */
export type Lines = () => Iterable<string>;

/** One at a time. A final newline starts no line. */
export function* linesOf(text: string): Generator<string> {
  for (let start = 0; start < text.length; ) {
    const end = endOfLine(text, start);
    yield text.slice(start, end);
    start = end + 1;
  }
}

export function* filter<T>(items: Iterable<T>, test: (item: T, index: number) => boolean): Generator<T> {
  let index = 0;
  for (const item of items) if (test(item, index++)) yield item;
}

export function findLine(lines: Iterable<string>, test: (line: string) => boolean): string | undefined {
  return filter(lines, test).next().value;
}

export function endOfLine(text: string, from: number): number {
  const end = text.indexOf("\n", from);
  return end < 0 ? text.length : end;
}

export const isBlank = (line: string): boolean => line.trim() === "";
export const isFilled = (line: string): boolean => !isBlank(line);

/** Holds two or more different letters, which a row filled with one letter does not. */
export function hasWords(line: string): boolean {
  const first = line.length > 1 ? /\p{L}/u.exec(line)?.[0] : undefined;
  if (first === undefined) return false;
  const [lower, upper] = [first.toLowerCase(), first.toUpperCase()];
  for (const character of line) {
    if (character !== lower && character !== upper && /\p{L}/u.test(character)) return true;
  }
  return false;
}
