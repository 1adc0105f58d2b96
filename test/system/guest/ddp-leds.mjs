// Stands in for LEDs behind a DDP controller: they hold their last frame, and a file says if any is lit.
import { createSocket } from "node:dgram";
import { writeFileSync } from "node:fs";

const HEADER_BYTES = 10;
const leds = Buffer.alloc(16 * 16 * 3);

createSocket("udp4")
  .on("message", (packet) => {
    packet.copy(leds, packet.readUInt32BE(4), HEADER_BYTES);
    writeFileSync(process.argv[2], leds.some(Boolean) ? "lit" : "dark");
  })
  .bind(4048, "127.0.0.1");
