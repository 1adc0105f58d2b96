import { INSTALLED } from "../config/paths.ts";

/** The name of the service, and of its user and group. */
export const SERVICE = "lifewall";
export const UNIT = `/etc/systemd/system/${SERVICE}.service`;
export const WS281X_DROP_IN = `${UNIT}.d/ws281x.conf`;
export const UDEV_RULES = "/etc/udev/rules.d/99-lifewall.rules";
export const COMMAND = "/usr/local/bin/lifewall";
export const LAUNCHER = `${INSTALLED.code}/bin/lifewall`;
/** Where the Debian package keeps its build. `install` makes /opt/lifewall a link to it, so one unit serves both. */
export const PACKAGE_FOLDER = "/usr/lib/lifewall";

/** A built Lifewall, and the Node that its addons were compiled for. */
export interface Build {
  folder: string;
  node: string;
}

export const INSTALLED_BUILD: Build = { folder: INSTALLED.code, node: `${INSTALLED.code}/node` };
