import { expect, test } from "vitest";
import { scratchFolder } from "../support/folders.ts";
import { report, runProgram } from "./support.ts";

test("no reader's time grows faster than its input", () => {
  const slowestAt = (kiB) => runProgram("readers", [scratchFolder(), String(kiB * 1024)]);
  const [small, large] = [slowestAt(16), slowestAt(64)];
  large.forEach(({ reader, input, ms }, i) => {
    report(`${reader}, slowest 64 KiB, ${input}`, ms, "ms");
    // Four times the input takes sixteen times as long where the time is quadratic.
    expect.soft(ms, reader).toBeLessThan(8 * small[i].ms + 50);
  });
});
