import { Refusal } from "../base/errors.ts";
import { LiveConfig } from "../config/live.ts";
import { readConfigFile } from "../config/load.ts";
import { mayEnter, type WallFiles } from "../config/paths.ts";
import type { SavedSettings } from "../config/saved.ts";
import type { Config } from "../config/schema.ts";
import { SettingsFile } from "../storage/settings-file.ts";
import type { Machine } from "./machine.ts";

interface ConfigInForce {
  config: Config;
  savedCount: number;
  /** The cause and the fix, if the settings saved from a phone could not be read. */
  whyUnread: string | undefined;
}

/** The config as the wall would run it, with the settings saved from a phone. Nothing on the machine is changed. */
export function configInForce(machine: Machine, { configPath, stateDir }: WallFiles): ConfigInForce {
  const file = readConfigFile(configPath && machine.path(configPath));
  let whyUnread: string | undefined;
  let saved: SavedSettings = {};
  if (mayEnter(machine.path(stateDir))) {
    const note = (_source: string, message: string): void => {
      whyUnread = message;
    };
    saved = new SettingsFile(machine.path(stateDir), {
      raise: note,
      raiseForADay: note,
      clear: (): void => {},
    }).peek();
  } else {
    whyUnread = `${stateDir} belongs to another user. Run this with sudo.`;
  }

  const refuse = (): Promise<never> => Promise.reject(new Error("These settings are only being read."));
  try {
    const live = new LiveConfig(
      file,
      {},
      { read: (): SavedSettings => saved, write: refuse, setAside: refuse },
    );
    return { config: live.current, savedCount: Object.keys(saved).length, whyUnread };
  } catch (error) {
    if (error instanceof Refusal && whyUnread)
      error.message += `\nSettings from a phone were left out: ${whyUnread}`;
    throw error;
  }
}
