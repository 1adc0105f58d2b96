// The config and the state folder. Install makes them if they are missing, and never replaces either.
import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { Refusal } from "../base/errors.ts";
import { loadConfig } from "../config/load.ts";
import { INSTALLED } from "../config/paths.ts";
import type { Config } from "../config/schema.ts";
import type { Machine } from "./machine.ts";
import { type Step, step } from "./steps.ts";

const CONFIG_FOLDER = dirname(INSTALLED.config);
/** The unit's ProtectHome and PrivateTmp. */
const HIDDEN_FROM_SERVICE = /^\/(home|root|run\/user|tmp|var\/tmp)(\/|$)/;

/** The config that the service will run, and the steps that put it in place. A bad one is refused. */
export function planConfig(machine: Machine, source: string): { config: Config; steps: Step[] } {
  const isKept = machine.exists(INSTALLED.config);
  const config = loadConfig(machine.path(isKept ? INSTALLED.config : source));
  const copy = (from: string, to: string): Step =>
    step(`Copy ${from} to ${to}`, () => machine.write(to, readFileSync(machine.path(from), "utf8")));
  const steps = isKept
    ? [step(`Keep ${INSTALLED.config} as it is, and so not use ${source}`)]
    : [copy(source, INSTALLED.config)];

  if (config.matrix.map !== undefined) {
    const map = resolve(CONFIG_FOLDER, config.matrix.map);
    if (!isKept && map.startsWith(`${CONFIG_FOLDER}/`) && !machine.exists(map)) {
      steps.unshift(copy(resolve(dirname(source), config.matrix.map), map));
    } else if (HIDDEN_FROM_SERVICE.test(map) || !machine.exists(map)) {
      throw new Refusal(
        "unreachable-map",
        `The service could not read matrix.map at ${map}. Put that file beside the config, and give only its name.`,
      );
    }
  }
  return { config, steps };
}

/** State kept elsewhere is linked from the usual place, where the unit and every command look for it. */
export function planStateFolder(machine: Machine, folder: string): Step[] {
  if (folder === INSTALLED.state || machine.linkTarget(INSTALLED.state) === machine.path(folder)) return [];
  const refuse = (message: string): Refusal => new Refusal("bad-state-dir", message);
  if (HIDDEN_FROM_SERVICE.test(folder)) {
    throw refuse(
      `The service cannot see ${folder}. Leave out --state-dir, or choose a folder outside /home, /root and /tmp.`,
    );
  }
  if (machine.exists(INSTALLED.state)) {
    throw refuse(
      `The wall's state is already in ${INSTALLED.state}. Leave out --state-dir, or move that folder away first.`,
    );
  }
  if (machine.exists(folder) && readdirSync(machine.path(folder)).length > 0) {
    throw refuse(
      `${folder} is not empty, and the service would take over all that is in it. Choose a new folder.`,
    );
  }
  return [
    step(`Link ${INSTALLED.state} to ${folder}`, () => {
      mkdirSync(machine.path(folder), { recursive: true });
      machine.link(INSTALLED.state, machine.path(folder));
    }),
  ];
}
