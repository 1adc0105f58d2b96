// Runs a display for host.ts. LD_PRELOAD works only from a process's start, so the tests cannot do it themselves.
import { messageOf } from "../../src/base/errors.ts";
import type { Display } from "../../src/displays/display.ts";
import { openDisplay } from "../../src/displays/open.ts";

let display: Display;
const calls = {
  open: async (...args: Parameters<typeof openDisplay>) => {
    display = await openDisplay(...args);
  },
  write: (...args: Parameters<Display["write"]>) => display.write(...args),
  close: () => display.close(),
};

process.on("message", ([name, ...args]: [keyof typeof calls, never, never]) => {
  calls[name](...args).then(
    (value) => process.send?.({ value }),
    (error) => process.send?.({ error: messageOf(error) }),
  );
});
process.on("disconnect", () => process.exit());
// Like the daemon, it outlives these long enough to send more.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => {});
