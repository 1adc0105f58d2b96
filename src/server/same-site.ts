import { isIP } from "node:net";
import { hostname } from "node:os";
import type { RequestHandler } from "express";
import { Refusal } from "../base/errors.ts";
import type { Config } from "../config/schema.ts";

/** Endings that home networks use, and that nobody on the internet can register. */
const HOME_ENDING = /\.(local|lan|home|home\.arpa|internal|localdomain|localhost)$/;

/**
 * Keeps other sites' pages from using the wall. One that sends a request here gives itself away by its Origin;
 * one whose own name has been pointed at the wall (DNS rebinding) gives itself away by its Host.
 */
export function sameSiteOnly({ host, names }: Config["web"]): RequestHandler {
  const machine = hostname().split(".")[0];
  const ownerNames = new Set(names.map(plain));
  const ownNames = new Set(["localhost", host, hostname(), machine].map(plain));

  return (request, response, next): void => {
    const { host = "", origin } = request.headers;
    const target = URL.parse(`http://${host}`);
    const name = plain(target?.hostname ?? "");
    if (!isIP(name) && !HOME_ENDING.test(name) && !ownNames.has(name) && !ownerNames.has(name)) {
      const quoted = `"${name.slice(0, 253)}"`;
      // A foreign page can read this answer, so it does not give away the names that are listed.
      const fix =
        names.length > 0 ? `add ${quoted} to the list of names` : `add the line names = [${quoted}]`;
      const message =
        `This wall does not answer to the name ${quoted}. Open it by its IP address, ` +
        `or ${fix} under [web] in its config file, and restart it.`;
      const opensPage = request.method === "GET" && request.accepts("json", "html") === "html";
      if (!opensPage) throw new Refusal("foreign-host", message);
      // A browser would show JSON with a backslash before each quote, and the line could not be copied.
      response.status(403).type("text").send(message);
      return;
    }
    // Behind a proxy, the page's own name is in Origin while Host may be the wall's address.
    const page = URL.parse(origin ?? "");
    const isOwnPage = page !== null && (page.host === target?.host || ownerNames.has(plain(page.hostname)));
    if (origin !== undefined && !isOwnPage) {
      throw new Refusal(
        "foreign-origin",
        "Another site's page cannot use this wall. Open the wall's own page.",
      );
    }
    next();
  };
}

function plain(name: string): string {
  return name.toLowerCase().replace(/^\[|\]$|\.$/g, "");
}
