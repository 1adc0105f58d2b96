// Builds dist/, first installing the dependencies if this is a fresh clone.
import { execSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL(".", import.meta.url)));
const manifest = JSON.parse(readFileSync("package.json", "utf8"));

if (!existsSync("node_modules/esbuild")) {
  // A global install from git runs `prepare` in a throw-away clone, with no tools and with --global in force.
  const addons = process.env.npm_lifecycle_event === "prepare" ? "--ignore-scripts" : "";
  execSync(`npm ci --global=false --prefix . --include=dev ${addons}`, { stdio: ["ignore", 2, 2] });
}
const { build } = await import("esbuild");

rmSync("dist", { recursive: true, force: true });

// CommonJS in few files, because Node starts that markedly faster than ES modules.
const forNode = {
  bundle: true,
  platform: "node",
  target: "node20",
  minifyWhitespace: true,
  minifySyntax: true,
  metafile: true,
};
/** These are most of the code, so each has a file of its own, which loads after the first black frame. */
const LATE_LIBRARIES = ["express", "express-rate-limit", "helmet"];
const keepApart = {
  name: "keep-apart",
  setup: ({ onResolve }) =>
    onResolve({ filter: new RegExp(`^(${LATE_LIBRARIES.join("|")})$`) }, ({ path }) => ({
      path: `./${path}.js`,
      external: true,
    })),
};
const bundles = await Promise.all([
  ...LATE_LIBRARIES.map((name) =>
    build({
      ...forNode,
      stdin: { contents: `module.exports = require("${name}")`, resolveDir: "." },
      outfile: `dist/${name}.js`,
    }),
  ),
  build({
    ...forNode,
    outdir: "dist",
    entryPoints: {
      cli: "src/cli/main.ts",
      worker: "src/jobs/worker.ts",
      "ws281x-child": "src/displays/ws281x-child.ts",
    },
    external: Object.keys(manifest.optionalDependencies),
    plugins: [keepApart],
    define: { LIFEWALL_VERSION: JSON.stringify(manifest.version), "import.meta.url": "importMetaUrl" },
    banner: { js: '"use strict"; const importMetaUrl = require("node:url").pathToFileURL(__filename).href;' },
  }),
]);
writeFileSync("dist/package.json", '{ "type": "commonjs" }\n');

await build({
  entryPoints: ["web/main.ts", "web/wall.ts", "web/card.ts", "web/style.css"],
  outdir: "dist/web",
  bundle: true,
  splitting: true,
  format: "esm",
  target: ["safari15", "chrome100", "firefox100"],
  minify: true,
});
writeFileSync(
  "dist/licenses.txt",
  licensesOf(bundles.flatMap(({ metafile }) => Object.keys(metafile.inputs))),
);
cpSync("web/static", "dist/web", { recursive: true });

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
