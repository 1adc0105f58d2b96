import { once } from "node:events";
import { get, request } from "node:http";
import { connect } from "node:net";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/** A request with any headers, from any loopback address, which fetch does not allow. */
export async function rawRequest(url: string, options = {}, body?: string | Uint8Array) {
  const [response] = await once(request(url, { method: "POST", ...options }).end(body), "response");
  return { status: response.statusCode, headers: response.headers, body: await json(response) };
}

/** A connection that has sent `text` and reads nothing until it is resumed. */
export async function openSocket(url: string, text = "") {
  const socket = connect(Number(new URL(url).port), "127.0.0.1").on("error", () => {});
  onTestFinished(() => void socket.destroy());
  await once(socket, "connect");
  socket.write(text);
  return socket;
}

/** Follows the event stream as a page does, keeping its own copy of the picture. */
export async function watch(url: string) {
  const [response] = await once(get(`${url}/api/events`, { agent: false }), "response");
  onTestFinished(() => void response.destroy());
  const page = { response, events: [], status: undefined, width: 0, pixels: Buffer.alloc(0) };
  let text = "";
  response.on("error", () => {});
  response.on("data", (chunk) => {
    const blocks = (text + chunk).split("\n\n");
    text = blocks.pop();
    for (const block of blocks)
      apply(page, ...block.split("\n").map((line) => line.slice(line.indexOf(" ") + 1)));
  });
  const rows = () => {
    const cells = Array.from({ length: page.pixels.length / 3 }, (_, i) =>
      page.pixels.readUIntBE(i * 3, 3) ? "*" : ".",
    );
    return cells.join("").match(new RegExp(`.{${page.width || 1}}`, "g"));
  };
  return Object.assign(page, { rows });
}

function apply(page, name: string, text: string) {
  const data = JSON.parse(text);
  const bytes = Buffer.from(data.pixels ?? "", "base64");
  page.events.push({ name, bytes: bytes.length });
  if (name === "status") page.status = data;
  if (name === "frame") Object.assign(page, { width: data.width, pixels: bytes });
  if (name !== "changes") return;
  Object.assign(page.status, { generation: data.generation, population: data.population });
  for (let at = 0; at < bytes.length; at += 6)
    bytes.copy(page.pixels, bytes.readUIntBE(at, 3) * 3, at + 3, at + 6);
}
