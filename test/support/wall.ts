import { onTestFinished } from "vitest";
import { readConfigFile } from "../../src/config/load.ts";
import { startDaemon } from "../../src/daemon/daemon.ts";
import { Teardown } from "../../src/daemon/teardown.ts";
import { PinFile } from "../../src/storage/pin.ts";
import { SimChain } from "../displays/sim-chain.ts";
import { apiClient } from "./daemon.ts";
import { scratchFile, scratchFolder } from "./folders.ts";
import { recordingLog } from "./log.ts";

/** The whole daemon inside the test's own process, on a simulated chain that the test can read. */
export async function startWall({
  config = "",
  stateDir = scratchFolder(),
  opening = {},
  host = "127.0.0.1",
} = {}) {
  const log = recordingLog();
  const teardown = new Teardown(log);
  onTestFinished(() => teardown.run());
  let chain: SimChain;
  const { controller: wall, port } = await startDaemon(
    {
      configFile: readConfigFile(scratchFile("config.toml", config)),
      flags: { "web.host": host, "web.port": 0 },
      stateDir,
      distDir: new URL("../../dist/", import.meta.url),
      log,
      openDisplay: async (_options, shape) => {
        chain = new SimChain(shape);
        return chain;
      },
      opening: async () => opening,
    },
    teardown,
  );
  const pin = await new PinFile(stateDir, { raise() {}, clear() {} }).secrets().then(
    (secrets) => secrets.pin,
    () => undefined,
  );
  const client = apiClient(`http://127.0.0.1:${port}`);
  return { ...client, wall, port, pin, stateDir, log, chain: () => chain, stop: () => teardown.run() };
}
