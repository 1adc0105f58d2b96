// Builds dist/, first installing the dependencies if this is a fresh clone.
import { execSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL(".", import.meta.url)));
const manifest = JSON.parse(readFileSync("package.json", "utf8"));
const out = process.argv[2] ?? "dist";

if (!existsSync("node_modules/esbuild")) {
  // A global install from git runs `prepare` in a throw-away clone, with no tools and with --global in force.
  const addons = process.env.npm_lifecycle_event === "prepare" ? "--ignore-scripts" : "";
  execSync(`npm ci --global=false --prefix . --include=dev ${addons}`, { stdio: ["ignore", 2, 2] });
}
const { build } = await import("esbuild");

rmSync(out, { recursive: true, force: true });

const { metafile } = await build({
  metafile: true,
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
writeFileSync(`${out}/licenses.txt`, licensesOf(Object.keys(metafile.inputs)));
cpSync("web/static", `${out}/web`, { recursive: true });

/** The bundle holds other people's libraries, whose licences ask that their notices travel with them. */
function licensesOf(inputs) {
  const folders = new Set(inputs.flatMap((path) => /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
  const notices = [...folders].sort().flatMap((folder) =>
    readdirSync(folder)
      .filter((name) => /^licen[cs]e/i.test(name))
      .map(
        (name) =>
          `== ${folder.split("node_modules/").at(-1)}\n\n${readFileSync(`${folder}/${name}`, "utf8")}`,
      ),
  );
  return notices.join("\n");
}
