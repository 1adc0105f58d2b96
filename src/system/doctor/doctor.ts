import { oneLine } from "../../base/log.ts";
import { INSTALLED, type WallFiles } from "../../config/paths.ts";
import { findBoard } from "../board.ts";
import { BootFiles } from "../boot-files.ts";
import { configInForce } from "../config-in-force.ts";
import type { Machine } from "../machine.ts";
import { type Build, INSTALLED_BUILD, UNIT } from "../places.ts";
import { checkButtons, checkPins } from "./buttons.ts";
import { checkAddons, checkBoard, checkOverlay, checkService, checkVoltage } from "./computer.ts";
import { type ExaminedWall, type Finding, ok, warning } from "./finding.ts";
import { checkAudio, checkDisplay, checkPowerBudget } from "./leds.ts";
import { checkPort } from "./port.ts";
import { checkRelay } from "./relay.ts";
import { checkTime, checkWifi } from "./surroundings.ts";

/** Causes come before their effects, so the first problem listed is the one to fix. */
const CHECKS = [
  checkBoard,
  checkOverlay,
  checkVoltage,
  checkAddons,
  checkDisplay,
  checkAudio,
  checkPins,
  checkButtons,
  checkRelay,
  checkPowerBudget,
  checkWifi,
  checkTime,
  checkService,
];
const VERDICT_WIDTH = 9;
const TOPIC_WIDTH = 18;

/** Checks what the config needs of the machine, and changes nothing. A bad config is refused. */
export async function examine(machine: Machine, ownBuild: Build, files: WallFiles): Promise<Finding[]> {
  const { configPath, stateDir } = files;
  const { config, savedCount, whyUnread } = configInForce(machine, files);
  const board = findBoard(machine);
  const isService = configPath === INSTALLED.config && machine.exists(UNIT);
  const wall: ExaminedWall = {
    machine,
    config,
    stateDir,
    build: isService ? INSTALLED_BUILD : ownBuild,
    isService,
    boot: board && new BootFiles(machine, board),
  };
  const drivers = `display ${config.display.driver}, buttons ${config.buttons.driver}`;
  return [
    ok("Config", `${configPath ?? "no file, so the defaults"}: ${drivers}`),
    whyUnread
      ? warning(
          "Saved settings",
          "they are left out, so the wall's size may not be the one checked",
          whyUnread,
        )
      : ok("Saved settings", `${savedCount || "none"} in ${stateDir}`),
    ...CHECKS.flatMap((check) => [...check(wall)]),
    ...(await checkPort(wall)),
  ];
}

export function formatFindings(findings: Finding[]): string {
  const indent = " ".repeat(VERDICT_WIDTH + TOPIC_WIDTH);
  const lines = findings.flatMap(({ verdict, topic, text, fix }) => [
    verdict.padEnd(VERDICT_WIDTH) + topic.padEnd(TOPIC_WIDTH) + oneLine(text),
    ...(fix?.split("\n") ?? []).map((line) => indent + oneLine(line)),
  ]);
  const count = findings.filter(({ verdict }) => verdict === "problem").length;
  const summary =
    count === 0 ? "No problems found." : `${count} ${count === 1 ? "problem" : "problems"} found.`;
  return [...lines, "", summary].join("\n");
}
