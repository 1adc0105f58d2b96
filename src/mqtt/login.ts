// The credentials for a broker, and what to tell the owner when connecting fails.
import { connect as connectPlainly, isIP, type Socket } from "node:net";
import { resolve } from "node:path";
import { connect as connectSecurely } from "node:tls";
import { codeOf, messageOf, Refusal } from "../base/errors.ts";
import type { BrokerUrl } from "../config/broker.ts";
import type { Config } from "../config/schema.ts";
import { readText } from "../config/text.ts";

const MAX_FILE_BYTES = 1 << 20;
/** The most that MQTT can carry. */
const MAX_PASSWORD_BYTES = 65_535;
/** The reason codes of MQTT 3.1.1, and then of MQTT 5. */
const BAD_LOGIN = ["4", "5", "134", "135"];
const BAD_VERSION = ["1", "132"];

export interface Login {
  readonly username: string | undefined;
  readonly password: string | undefined;
  openSocket(): Socket;
}

/** Reads the files each time, so that mending one needs no restart. Throws a Refusal if one is unfit. */
export function readLogin(url: BrokerUrl, options: Config["mqtt"], configDir: string): Login {
  const { host, port, isSecure } = url;
  const read = (key: "password_file" | "ca_file"): string | undefined =>
    options[key] === undefined ? undefined : readNamedFile(key, resolve(configDir, options[key]));

  const password = read("password_file")?.replace(/(?<!\n)\n+$/, "") ?? url.password;
  if (
    password !== undefined &&
    (!/^[^\n]+$/.test(password) || Buffer.byteLength(password) > MAX_PASSWORD_BYTES)
  )
    throw new Refusal("bad-config", "mqtt.password_file must hold the password alone, on one line.");
  const ca = read("ca_file");
  if (ca !== undefined && !ca.includes("-----BEGIN "))
    throw new Refusal("bad-config", "mqtt.ca_file holds no certificate. Give one in PEM form.");

  return {
    username: options.username ?? url.username,
    password,
    openSocket: (): Socket =>
      isSecure
        ? connectSecurely({ host, port, ca, servername: isIP(host) ? undefined : host })
        : connectPlainly({ host, port }),
  };
}

function readNamedFile(key: string, path: string): string {
  try {
    return readText(path, MAX_FILE_BYTES);
  } catch {
    // The path is left out, in case the password itself was written in its place.
    throw new Refusal(
      "unreadable",
      `Cannot read the file that mqtt.${key} names. Put it beside the config file, and let the wall's user ` +
        "read it. For the service: sudo chown root:lifewall FILE; sudo chmod 640 FILE",
    );
  }
}

export function isVersionRefused(error: unknown): boolean {
  return BAD_VERSION.includes(codeOf(error) ?? "");
}

/** One message for each fix, so that an outage is logged once however its symptoms vary. */
export function whyNotConnected(error: unknown, { label, isSecure }: BrokerUrl): string {
  if (error instanceof Refusal) return error.message;
  const code = codeOf(error) ?? "";
  const broker = `The broker at ${label}`;
  if (BAD_LOGIN.includes(code))
    return `${broker} refuses the user name or password. Check username and password_file under [mqtt].`;
  if (/^\d+$/.test(code)) return `${broker} turns the wall away (${messageOf(error)}). See the broker's log.`;
  if (code === "ERR_TLS_CERT_ALTNAME_INVALID")
    return `${broker} has a certificate for another name. Use that name in url under [mqtt].`;
  if (code === "CERT_HAS_EXPIRED" || code === "CERT_NOT_YET_VALID")
    return `${broker} has a certificate that is not valid today. Check this machine's date, or renew it.`;
  if (/CERT|SIGNATURE/.test(code))
    return `${broker} has a certificate that is not trusted. Name its authority's in ca_file under [mqtt].`;
  const scheme = isSecure ? "takes TLS (if not, write mqtt://)" : "needs no TLS (if it does, write mqtts://)";
  return `${broker} does not answer. Check url under [mqtt], that the broker is running, and that this port ${scheme}.`;
}
