// Saves ever later generations until it is killed, printing each one that is acknowledged.
import { writeSync } from "node:fs";
import { lockStateFolder } from "../../src/storage/folder.ts";
import { toStored, worldFile } from "../../src/storage/world.ts";
import { numberedWorld } from "./numbered-world.ts";

const folder = process.argv[2];
await lockStateFolder(folder);
const file = worldFile(folder, { raise: (_source, message) => writeSync(2, message), clear() {} });
for (let generation = (file.read()?.generation ?? 0) + 1; ; generation++) {
  await file.write(toStored(numberedWorld(generation)));
  writeSync(1, `${generation}\n`);
}
