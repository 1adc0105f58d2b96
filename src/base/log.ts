export interface Log {
  info(message: string): void;
  warn(message: string): void;
  error(message: string): void;
}

/** One line, with no control characters: a guest's text must not forge a line or drive a terminal. */
export function oneLine(text: string): string {
  return text.replace(/[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]+/gu, " ");
}

/** @param isJournal starts each line with the syslog priority that systemd's journal reads */
export function createLog(out: (line: string) => void, err: (line: string) => void, isJournal: boolean): Log {
  const line = (priority: number, message: string): string =>
    `${isJournal ? `<${priority}>` : ""}${oneLine(message)}\n`;
  return {
    info: (message: string): void => out(line(6, message)),
    warn: (message: string): void => err(line(4, message)),
    error: (message: string): void => err(line(3, message)),
  };
}
