import { resolve } from "node:path";
import { examine, formatFindings } from "../system/doctor/doctor.ts";
import { thisBuild, thisMachine } from "../system/this-machine.ts";
import { locate } from "./locate.ts";

export async function doctor(options: { config?: string; stateDir?: string }): Promise<void> {
  const { configPath } = locate(options);
  const findings = await examine(thisMachine(), thisBuild(), configPath && resolve(configPath));
  console.log(formatFindings(findings));
  if (findings.some(({ verdict }) => verdict === "problem")) process.exitCode = 1;
}
