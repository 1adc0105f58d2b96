// Fixture trees: what each board's files look like on a fresh Raspberry Pi OS, as far as Lifewall reads them.
import { chmodSync, mkdirSync, readdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { planInstall } from "../../src/system/install.ts";
import { Machine } from "../../src/system/machine.ts";
import { scratchFolder } from "../support/folders.ts";

export const BOARDS = {
  "Zero 2 W": { model: "Raspberry Pi Zero 2 W Rev 1.0", chip: "pinctrl-bcm2835", base: 512 },
  CM0: { model: "Raspberry Pi Compute Module 0 Rev 1.0", chip: "pinctrl-bcm2835", base: 512 },
  "Pi 3": { model: "Raspberry Pi 3 Model B Plus Rev 1.3", chip: "pinctrl-bcm2835", base: 512 },
  "Pi 4": { model: "Raspberry Pi 4 Model B Rev 1.5", chip: "pinctrl-bcm2711", base: 512 },
  "Pi 5": { model: "Raspberry Pi 5 Model B Rev 1.0", chip: "pinctrl-rp1", base: 569 },
};

export const CONFIG = "/etc/lifewall/config.toml";
export const CONFIG_TXT = "/boot/firmware/config.txt";
export const CMDLINE_TXT = "/boot/firmware/cmdline.txt";
export const STOCK_CONFIG = "#dtparam=spi=on\ndtparam=audio=on\ndtoverlay=vc4-kms-v3d\n\n[cm4]\notg_mode=1\n";
export const STOCK_CMDLINE = "console=tty1 root=PARTUUID=0a1b2c3d-02 rootwait\n";
export const CLONE = { folder: "/home/pi/lifewall", node: "/home/pi/.nvm/bin/node" };
export const spiController = (bus) => `/sys/class/spi_master/spi${bus}/device`;
/** The mounts of a Pi whose overlay file system is on. */
export const OVERLAID = `/dev/mmcblk0p2 /media/root-ro ext4 ro,relatime 0 0
tmpfs-root /media/root-rw tmpfs rw,relatime 0 0
overlayroot / overlay rw,lowerdir=/media/root-ro,upperdir=/media/root-rw/overlay,workdir=/media/root-rw/overlay-workdir/_ 0 0
`;

const shipped = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");

/**
 * A machine in a scratch folder, with a built clone in /home. Commands are recorded, not run: each is answered
 * by the last entry of `answers` whose key it holds. A `name` that is not a board gives an ordinary computer.
 */
export function fixture(name) {
  const root = realpathSync(scratchFolder());
  const commands = [];
  const answers = {
    "id -Gn": { ok: true, output: "pi gpio spi" },
    vcgencmd: { ok: true, output: "throttled=0x0" },
  };
  const machine = new Machine(root, (command, args) => {
    const line = [command, ...args].join(" ");
    commands.push(line);
    return Object.entries(answers).findLast(([key]) => line.includes(key))?.[1] ?? { ok: true, output: "" };
  });
  const put = (path, text = "", mode = 0o664) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
    chmodSync(join(root, path), mode);
  };
  const putPackage = (folder, manifest = {}) => put(`${folder}/package.json`, JSON.stringify(manifest));

  put("/etc/passwd", "root:x:0:0::/root:/bin/sh\n");
  put("/etc/group", "root:x:0:\n");
  const board = BOARDS[name];
  if (board) {
    // Files here belong to the group of whoever runs the tests.
    put("/etc/group", `gpio:x:${process.getgid()}:pi\nspi:x:${process.getgid()}:pi\n`);
    put("/sys/firmware/devicetree/base/model", `${board.model}\0`);
    put(CONFIG_TXT, STOCK_CONFIG);
    put(CMDLINE_TXT, STOCK_CMDLINE);
    put("/sys/class/gpio/export");
    put(`/sys/class/gpio/gpiochip${board.base}/label`, `${board.chip}\n`);
    put(`/sys/class/gpio/gpiochip${board.base}/base`, `${board.base}\n`);
    put("/dev/gpiochip0");
    put(
      "/proc/asound/cards",
      name === "Pi 3" || name === "Pi 4" ? " 0 [Headphones]: bcm2835 Headphones\n" : "",
    );
    answers.gpiodetect = { ok: true, output: `gpiochip0 [${board.chip}] (54 lines)` };
  }

  put(CLONE.node, "node", 0o700);
  put(`${CLONE.folder}/dist/cli.js`, "first build", 0o600);
  put(`${CLONE.folder}/docs/config.md`);
  for (const path of [
    "package.json",
    "config/installed.toml",
    "systemd/lifewall.service",
    "systemd/ws281x.conf",
    "systemd/99-lifewall.rules",
  ]) {
    put(`${CLONE.folder}/${path}`, shipped(path));
  }
  for (const addon of ["spi-device", "rpi-ws281x", "epoll", "express"])
    putPackage(`${CLONE.folder}/node_modules/${addon}`);
  putPackage(`${CLONE.folder}/node_modules/onoff`, { dependencies: { epoll: "4" } });

  return {
    machine,
    commands,
    answers,
    put,
    putPackage,
    list: (path) => readdirSync(join(root, path), { recursive: path === "/" }).sort(),
    /** Does what the firmware and kernel would with the boot files. */
    reboot() {
      put("/proc/stat", `btime ${Math.ceil(Date.now() / 1000) + 1}\n`);
      const cmdline = machine.read(CMDLINE_TXT);
      if (cmdline.includes("blacklist=snd_bcm2835")) put("/proc/asound/cards");
      if (!/^dtparam=spi=on/m.test(machine.read(CONFIG_TXT))) return;
      put("/dev/spidev0.0");
      put(`${spiController(0)}/of_node/dmas`);
      put(`${spiController(0)}/dma:tx`);
      put("/sys/module/spidev/parameters/bufsiz", `${/bufsiz=(\d+)\s*$/.exec(cmdline)?.[1] ?? 4096}\n`);
    },
  };
}

export function install({ machine }, request = {}) {
  const plan = planInstall(machine, { build: CLONE, ...request });
  for (const step of plan.steps) step.apply();
  return plan;
}
