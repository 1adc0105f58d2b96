import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";

export const INSTALLED = {
  code: "/opt/lifewall",
  config: "/etc/lifewall/config.toml",
  state: "/var/lib/lifewall",
} as const;

export function userStateDir(env: NodeJS.ProcessEnv): string {
  // The XDG specification says to ignore a relative path.
  const stateHome = env.XDG_STATE_HOME ?? "";
  return join(isAbsolute(stateHome) ? stateHome : join(homedir(), ".local", "state"), "lifewall");
}
