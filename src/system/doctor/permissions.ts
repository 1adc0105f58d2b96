import { statSync } from "node:fs";
import { join } from "node:path";
import { type ExaminedWall, type Finding, ok, problem } from "./finding.ts";

const GROUP_WRITE = 0o020;

/** Whether whoever runs the wall can write to `path`, which it does as a member of `group`. */
export function checkAccess(
  { machine, build, isService }: ExaminedWall,
  topic: string,
  path: string,
  group: string,
): Finding {
  const ownGroups = machine.run("id", ["-Gn"]).output.split(" ");
  if (!isService && ownGroups.includes("root")) return ok(topic, `root can use ${path}`);

  const { gid, mode } = statSync(machine.path(path));
  if (gid !== machine.idOf("group", group) || !(mode & GROUP_WRITE)) {
    const rules = join(build.folder, "systemd/99-lifewall.rules");
    return problem(
      topic,
      `the ${group} group cannot write to ${path}`,
      isService
        ? "Run: sudo lifewall install"
        : `Run: sudo groupadd -f -r ${group} && sudo cp ${rules} /etc/udev/rules.d/ && sudo reboot`,
    );
  }
  if (!isService && !ownGroups.includes(group)) {
    return problem(
      topic,
      `you are not in the ${group} group`,
      `Run \`sudo usermod -aG ${group} $USER\`, then log in again.`,
    );
  }
  return ok(topic, `the ${group} group can use ${path}`);
}
