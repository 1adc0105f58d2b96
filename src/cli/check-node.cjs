// Runs before the build and before every command. It keeps to old syntax, so that an old Node can parse it.
const version = process.versions.node.split(".").map(Number);

if (version[0] < 20 || (version[0] === 20 && version[1] < 19)) {
  console.error(
    `Lifewall needs Node 20.19 or later, not ${process.versions.node}: install one with nvm, or use the nodejs package of Raspberry Pi OS Trixie or Debian 13.`,
  );
  process.exit(1);
}
