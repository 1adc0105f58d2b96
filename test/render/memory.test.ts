import { expect, test } from "vitest";
import { startDaemon } from "../support/daemon.ts";

test("a guest's hue all over the largest wall fits in the service's heap", async () => {
  const { post, state } = await startDaemon({
    args: ["--size", "1024x1024"],
    nodeArgs: ["--max-semi-space-size=1", "--max-old-space-size=64"],
  });
  await post("/api/pause");
  const fullRows = `x = 1024, y = 1024\n${"1024o4$".repeat(255)}1024o!`;
  expect((await post("/api/pattern?add=1&hue=5", fullRows)).status).toBe(200);
  const { generation } = await state();
  for (let i = 0; i < 16; i++) await post("/api/step");
  expect((await state()).generation).toBe(generation + 16);
});
