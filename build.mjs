// Builds dist/, first installing the dependencies if this is a fresh clone.
import { execSync } from "node:child_process";
import { cpSync, existsSync, readFileSync, rmSync } from "node:fs";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL(".", import.meta.url)));
const manifest = JSON.parse(readFileSync("package.json", "utf8"));
const out = process.argv[2] ?? "dist";

if (!existsSync("node_modules/esbuild")) execSync("npm ci --include=dev", { stdio: "inherit" });
const { build } = await import("esbuild");

rmSync(out, { recursive: true, force: true });

await build({
  entryPoints: {
    cli: "src/cli/main.ts",
    worker: "src/jobs/worker.ts",
    "ws281x-child": "src/displays/ws281x-child.ts",
  },
  outdir: out,
  bundle: true,
  // Each command, and the server, loads only when it is needed.
  splitting: true,
  platform: "node",
  format: "esm",
  target: "node20",
  minifyWhitespace: true,
  external: Object.keys(manifest.optionalDependencies),
  define: { LIFEWALL_VERSION: JSON.stringify(manifest.version) },
  // Express is CommonJS, and calls require() for Node's own modules.
  banner: {
    js: 'import { createRequire as makeRequire } from "node:module"; const require = makeRequire(import.meta.url);',
  },
});

await build({
  entryPoints: ["web/main.ts", "web/wall.ts", "web/card.ts", "web/style.css"],
  outdir: `${out}/web`,
  bundle: true,
  splitting: true,
  format: "esm",
  target: ["safari15", "chrome100", "firefox100"],
  minify: true,
});
cpSync("web/static", `${out}/web`, { recursive: true });
