import { fstatSync } from "node:fs";
import { createLog, type Log } from "../base/log.ts";
import { type FaultReporter, SAVING } from "../storage/stored-file.ts";

/** systemd names the journal's stream, since a shell started under it inherits the variable but not the stream. */
function isJournal(): boolean {
  if (!process.env.JOURNAL_STREAM) return false;
  const { dev, ino } = fstatSync(process.stderr.fd);
  return process.env.JOURNAL_STREAM === `${dev}:${ino}`;
}

export const say: Log = createLog(
  (line) => process.stdout.write(line),
  (line) => process.stderr.write(line),
  isJournal(),
);

/** For short commands. A failed save is left out, since it ends the command with the same words. */
export const sayFaults: FaultReporter = {
  raise: (source: string, message: string): void => (source === SAVING ? undefined : say.warn(message)),
  raiseForADay: (_source: string, message: string): void => say.warn(message),
  clear: (): void => {},
};

export function printLines(lines: readonly string[]): void {
  process.stdout.write(`${lines.join("\n")}\n`);
}
