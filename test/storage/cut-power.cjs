// Loaded into a daemon with --require. Kills it just before a restore's Nth step on the disk.
const promises = require("node:fs/promises");

let stepsLeft = Number(process.env.CUT_AT_STEP);
for (const name of ["rename", "rmdir"]) {
  const real = promises[name];
  promises[name] = (...paths) => {
    // Of the files that are only being drafted, one stands for all.
    const isStep = !/restore\.tmp\/(?!starts)/.test(paths[0]) && /\/(before-)?restore/.test(paths.join());
    if (isStep && stepsLeft-- === 0) process.kill(process.pid, "SIGKILL");
    return real(...paths);
  };
}
