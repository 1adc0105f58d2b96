import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, test, vi } from "vitest";
import { locateWall } from "../../src/config/paths.ts";
import { scratchFile, scratchFolder } from "../support/folders.ts";

const userState = "/home/pi/state/lifewall";
const installedWall = () => ({ config: scratchFile("config.toml", ""), state: scratchFolder() });

beforeEach(() => {
  vi.stubEnv("XDG_STATE_HOME", "/home/pi/state");
  return () => vi.unstubAllEnvs();
});

test("with no flags, only the commands that look after a wall take the installed one", () => {
  const installed = installedWall();
  const locate = (wall) => locateWall({}, wall, installed);
  expect(locate("installed")).toEqual({ configPath: installed.config, stateDir: installed.state });
  expect(locate("user")).toEqual({ configPath: undefined, stateDir: userState });
});

test("with nothing installed, they take this user's", () => {
  const installed = { config: join(scratchFolder(), "none"), state: join(scratchFolder(), "none") };
  expect(locateWall({}, "installed", installed)).toEqual({
    configPath: undefined,
    stateDir: userState,
  });
});

test("the installed config, by any name, brings the installed state unless a flag names another", () => {
  const installed = installedWall();
  const link = join(scratchFolder(), "wall.toml");
  symlinkSync(installed.config, link);
  const stateFor = (flags) => locateWall(flags, "user", installed).stateDir;
  expect(stateFor({ config: installed.config })).toBe(installed.state);
  expect(stateFor({ config: link })).toBe(installed.state);
  expect(stateFor({ config: link, stateDir: "/mine" })).toBe("/mine");
  expect(stateFor({ config: scratchFile("other.toml", "") })).toBe(userState);
});
