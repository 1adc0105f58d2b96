import { createLog } from "../../src/base/log.ts";

export function recordingLog() {
  const lines: string[] = [];
  const record = (line: string) => void lines.push(line);
  return { ...createLog(record, record, true), lines };
}
