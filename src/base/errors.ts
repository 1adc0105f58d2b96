/** Input that a person can put right. The message gives the cause and the fix; `code` is for programs. */
export class Refusal extends Error {
  constructor(
    readonly code: string,
    message: string,
    readonly details: Record<string, unknown> = {},
  ) {
    super(message);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a system error, such as ENOENT. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && "code" in error ? String(error.code) : undefined;
}

/** Something that is wrong while the wall runs on. */
export interface Fault {
  /** The part that is failing: "display", "buttons", or what could not be stored or read. */
  readonly source: string;
  /** The cause and the fix. */
  readonly message: string;
}
