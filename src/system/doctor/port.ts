import { once } from "node:events";
import { createServer } from "node:net";
import { urlOf } from "../../base/address.ts";
import { codeOf, type Fault, messageOf } from "../../base/errors.ts";
import { OVERLAY } from "../../storage/overlay.ts";
import { peekToken } from "../../storage/pin.ts";
import { type ExaminedWall, type Finding, ok, problem } from "./finding.ts";

const ANSWER_TIMEOUT_MS = 10_000;
const TOPIC = "Port";

/** If Lifewall itself has the port, its own faults are reported too. */
export async function checkPort({ machine, config, stateDir, isService }: ExaminedWall): Promise<Finding[]> {
  const { host, port } = config.web;
  const error = await tryListening(host, port);
  if (error === undefined) return [ok(TOPIC, `${port} is free`)];
  if (codeOf(error) !== "EADDRINUSE" && codeOf(error) !== "EACCES") {
    return [
      problem(TOPIC, `cannot listen on ${host} (${messageOf(error)})`, 'Set host = "0.0.0.0" under [web].'),
    ];
  }

  const answer = await askForFaults(host, port);
  if (Array.isArray(answer)) {
    // Only the owner is told of a broker's fault. The token goes only to what has answered as Lifewall does.
    const token = peekToken(machine.path(stateDir));
    const asOwner = token && (await askForFaults(host, port, { Authorization: `Bearer ${token}` }));
    const faults = (Array.isArray(asOwner) ? asOwner : answer)
      // The doctor has its own check for this one.
      .filter(({ source }) => source !== OVERLAY.source)
      .map(({ source, message }) => problem("Running wall", `${source} fault`, message));
    return [ok(TOPIC, `Lifewall answers on ${port}`), ...faults];
  }
  if (codeOf(error) === "EADDRINUSE" || answer === "stranger") {
    const fix = `Find it with \`sudo ss -ltnp sport = :${port}\` and stop it, or set another port under [web].`;
    return [problem(TOPIC, `another program has ${port}`, fix)];
  }
  if (isService) return [ok(TOPIC, `nothing answers on ${port}, so the service can have it`)];
  return [
    problem(
      TOPIC,
      `only root and the installed service may use ${port}`,
      "Set port = 8080 under [web], or install the service.",
    ),
  ];
}

async function tryListening(host: string, port: number): Promise<unknown> {
  const server = createServer((socket) => socket.destroy());
  try {
    await once(server.listen(port, host), "listening");
    await once(server.close(), "close");
    return undefined;
  } catch (error) {
    return error;
  }
}

async function askForFaults(
  host: string,
  port: number,
  headers: Record<string, string> = {},
): Promise<Fault[] | "stranger" | "nobody"> {
  const url = urlOf(host === "0.0.0.0" || host === "::" ? "127.0.0.1" : host, port);
  try {
    const response = await fetch(`${url}/api/health`, {
      headers,
      redirect: "manual",
      signal: AbortSignal.timeout(ANSWER_TIMEOUT_MS),
    });
    const { faults } = (await response.json()) as { faults?: Fault[] };
    return Array.isArray(faults) ? faults : "stranger";
  } catch (error) {
    return error instanceof Error && codeOf(error.cause) === "ECONNREFUSED" ? "nobody" : "stranger";
  }
}
