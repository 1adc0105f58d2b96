import { cpSync, mkdirSync, readFileSync, renameSync, statSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { Refusal } from "../../src/base/errors.ts";
import { planInstall } from "../../src/system/install.ts";
import { planUninstall } from "../../src/system/uninstall.ts";
import { CLONE, CONFIG, fixture, install } from "./boards.ts";

const UNIT = "/etc/systemd/system/lifewall.service";
const DROP_IN = `${UNIT}.d/ws281x.conf`;
const CLI = "/opt/lifewall/dist/cli.js";

function uninstall({ machine }) {
  for (const step of planUninstall(machine)) step.apply();
}

describe("install", () => {
  test("leaves a wall that needs nothing under /home", () => {
    const pi = fixture("Pi 4");
    const { config } = install(pi);
    pi.machine.remove("/home");

    expect(pi.machine.read(CLI)).toBe("first build");
    expect(pi.machine.read("/opt/lifewall/node")).toBe("node");
    expect(pi.list("/opt/lifewall/node_modules")).toEqual(["onoff", "rpi-ws281x", "spi-device"]);
    expect(pi.list("/opt/lifewall/node_modules/onoff/node_modules")).toEqual(["epoll"]);
    expect(pi.machine.read("/usr/local/bin/lifewall")).toContain(`/opt/lifewall/node ${CLI}`);
    expect(pi.machine.read(UNIT)).toContain("Type=notify");
    expect(pi.machine.read(CONFIG)).toMatch(/^# /);
    expect([config.display.driver, config.buttons.driver, config.web.port]).toEqual(["spi", "onoff", 80]);
    expect(config.power.max_milliamps).toBeUndefined();
    expect(pi.commands.slice(-2)).toEqual(["systemctl enable lifewall", "systemctl restart lifewall"]);
  });

  test("makes a private clone's files readable by the service", () => {
    const pi = fixture("Pi 4");
    install(pi);
    const modes = ["/opt/lifewall", "/opt/lifewall/node", CLI].map(
      (path) => statSync(pi.machine.path(path)).mode & 0o777,
    );
    expect(modes).toEqual([0o755, 0o755, 0o644]);
  });

  test("links to the system's Node, and finds hoisted addons", () => {
    const pi = fixture("Pi 4");
    pi.put("/usr/bin/node");
    renameSync(pi.machine.path(`${CLONE.folder}/node_modules`), pi.machine.path("/home/pi/node_modules"));
    install(pi, { build: { ...CLONE, node: "/usr/bin/node" } });
    expect(pi.machine.linkTarget("/opt/lifewall/node")).toBe(pi.machine.path("/usr/bin/node"));
    expect(pi.machine.exists("/opt/lifewall/node_modules/onoff/node_modules/epoll")).toBe(true);
  });

  test("creates only the accounts that are missing", () => {
    const accountsMade = (computer) => {
      install(computer);
      return computer.commands
        .filter((line) => /^(user|group)add/.test(line))
        .map((line) => line.replace(/ .* /, " "));
    };
    expect(accountsMade(fixture("PC"))).toEqual([
      "groupadd lifewall",
      "groupadd gpio",
      "groupadd spi",
      "useradd lifewall",
    ]);
    const pi = fixture("Pi 4");
    pi.put("/etc/passwd", "lifewall:x:990:990::/var/lib/lifewall:/usr/sbin/nologin\n");
    expect(accountsMade(pi)).toEqual(["groupadd lifewall"]);
  });

  test("planning, which is all that a dry run does, changes nothing", () => {
    const pi = fixture("Pi 4");
    const before = pi.list("/");
    const { steps } = planInstall(pi.machine, { build: CLONE, editsBootFiles: true });
    expect(steps.map((step) => step.description).join("\n")).toContain("core_freq_min=500");
    expect(pi.list("/")).toEqual(before);
    expect(pi.commands).toEqual([]);
  });

  test("a second install upgrades the code, keeps the config and leaves one release", () => {
    const pi = fixture("Pi 4");
    install(pi);
    pi.put(CONFIG, "[matrix]\nwidth = 8\n");
    pi.put(`${CLONE.folder}/dist/cli.js`, "second build");
    pi.put("/home/pi/other.toml", "[matrix]\nwidth = 9\n");
    expect(install(pi, { configPath: "/home/pi/other.toml" }).config.matrix.width).toBe(8);
    expect(pi.machine.read(CLI)).toBe("second build");
    expect(pi.machine.read(CONFIG)).toBe("[matrix]\nwidth = 8\n");
    expect(pi.list("/opt")).toHaveLength(2);
  });

  test("can be run from the installed copy", () => {
    const pi = fixture("Pi 4");
    install(pi);
    pi.machine.remove("/home");
    const folder = `/opt/${pi.machine.linkTarget("/opt/lifewall")}`;
    install(pi, { build: { folder, node: `${folder}/node` } });
    expect(pi.machine.exists(folder)).toBe(false);
    expect([pi.machine.read(CLI), pi.machine.read("/opt/lifewall/node")]).toEqual(["first build", "node"]);
  });

  test.each([
    [
      "an addon does not load",
      /spi-device does not load \(wrong Node\).*npm run build/,
      (pi) => Object.assign(pi.answers, { "node_modules/spi-device": { ok: false, output: "wrong Node" } }),
    ],
    [
      "an addon is missing",
      /onoff is not installed.*build-essential/,
      (pi) => pi.machine.remove(`${CLONE.folder}/node_modules/onoff`),
    ],
    [
      "the copy does not run",
      /does not run.*SyntaxError/,
      (pi) => Object.assign(pi.answers, { "--help": { ok: false, output: "SyntaxError" } }),
    ],
  ])("an upgrade in which %s leaves the old release running", (_, message, spoil) => {
    const pi = fixture("Pi 4");
    install(pi);
    pi.put(`${CLONE.folder}/dist/cli.js`, "second build");
    spoil(pi);
    pi.commands.length = 0;
    expect(() => install(pi)).toThrow(message);
    expect(pi.machine.read(CLI)).toBe("first build");
    expect(pi.list("/opt")).toHaveLength(2);
    expect(pi.commands.join()).not.toContain("systemctl");
  });

  test("does without an addon that the config does not use", () => {
    const pi = fixture("Pi 4");
    pi.machine.remove(`${CLONE.folder}/node_modules/rpi-ws281x`);
    install(pi);
    expect(pi.list("/opt/lifewall/node_modules")).toEqual(["onoff", "spi-device"]);
  });

  test("a service that does not start is an error that quotes its log", () => {
    const pi = fixture("Pi 4");
    Object.assign(pi.answers, {
      restart: { ok: false, output: "" },
      journalctl: { ok: true, output: "Port 80 is in use" },
    });
    expect(() => install(pi)).toThrow(/did not start.*Port 80 is in use/s);
  });

  test("gives root to ws281x only while the config names it", () => {
    const pi = fixture("Pi 4");
    pi.put(CONFIG, '[display]\ndriver = "ws281x"\n');
    install(pi);
    expect(pi.machine.read(DROP_IN)).toContain("User=root");
    pi.put(CONFIG, '[display]\ndriver = "spi"\n');
    install(pi);
    expect(pi.machine.exists(DROP_IN)).toBe(false);
  });

  test("copies a given config, with its ledmap", () => {
    const pi = fixture("Pi 4");
    pi.put("/home/pi/wall.toml", '[matrix]\nmap = "odd.json"\n');
    pi.put("/home/pi/odd.json", '{"width": 2, "height": 1, "map": [1, 0]}');
    install(pi, { configPath: "/home/pi/wall.toml" });
    expect(pi.list("/etc/lifewall")).toEqual(["config.toml", "odd.json"]);
  });

  test("brings the broker's files along as they are, and keeps the password from other users", () => {
    const pi = fixture("PC");
    const password = Buffer.from("\ufeffsésame", "utf16le");
    pi.put(
      "/home/pi/wall.toml",
      '[mqtt]\nurl = "mqtts://localhost"\nusername = "wall"\npassword_file = "secret"\nca_file = "tls/ca.pem"',
    );
    pi.put("/home/pi/secret", password, 0o600);
    pi.put("/home/pi/tls/ca.pem", "certificate");
    expect(install(pi, { configPath: "/home/pi/wall.toml" }).advice).toEqual([]);
    expect(pi.machine.read("/etc/lifewall/tls/ca.pem")).toBe("certificate");
    const secret = pi.machine.path("/etc/lifewall/secret");
    expect([readFileSync(secret), statSync(secret).mode & 0o777]).toEqual([password, 0o640]);
    expect(pi.commands).toContain(`chgrp lifewall ${secret}`);
  });

  test.each(["hunter2", "/home/pi/hunter2"])(
    "tells of a password file out of reach, but not its name: %s",
    (name) => {
      const pi = fixture("PC");
      pi.put("/home/pi/hunter2");
      pi.put(
        "/srv/wall.toml",
        `[mqtt]\nurl = "mqtt://localhost"\nusername = "wall"\npassword_file = "${name}"`,
      );
      const { advice } = install(pi, { configPath: "/srv/wall.toml" });
      expect(advice).toEqual([expect.stringMatching(/mqtt\.password_file.*\/etc\/lifewall/)]);
      expect(advice.join()).not.toContain("hunter2");
    },
  );

  test("gives udev its rules, once the groups exist and before the service starts", () => {
    const pi = fixture("PC");
    const RULES = "/etc/udev/rules.d/99-lifewall.rules";
    pi.put("/run/udev/control");
    install(pi);
    expect(pi.machine.read(RULES)).toContain('SUBSYSTEM=="spidev", GROUP="spi"');
    expect(pi.commands.join("\n")).toMatch(/groupadd --system spi.*--reload.*udevadm trigger.*restart/s);
    uninstall(pi);
    expect(pi.machine.exists(RULES)).toBe(false);
  });

  test("keeps the command of a global npm package, but replaces a link to a clone", () => {
    const pi = fixture("Pi 4");
    const commandAfter = (target) => {
      pi.put(target, "npm's");
      pi.machine.link("/usr/local/bin/lifewall", pi.machine.path(target));
      install(pi);
      expect(pi.machine.read(target)).toBe("npm's");
      return pi.machine.read("/usr/local/bin/lifewall");
    };
    expect(commandAfter("/usr/local/lib/node_modules/lifewall/dist/cli.js")).toBe("npm's");
    expect(commandAfter(`${CLONE.folder}/dist/cli.js`)).toContain("/opt/lifewall/node");
  });

  test.each([
    ["a bad config", { [CONFIG]: "[matrix]\nwidht = 3" }, {}, /widht/],
    ["ws281x on a Pi 5", { [CONFIG]: '[display]\ndriver = "ws281x"' }, {}, /driver = "spi"/],
    ["someone's own /opt/lifewall", { "/opt/lifewall/notes": "" }, {}, /not made by lifewall install/],
    ["another state folder", {}, { stateDir: "/data" }, /mount it there/],
    [
      "a ledmap that the service cannot see",
      {
        "/home/pi/a/wall.toml": '[matrix]\nmap = "../m.json"',
        "/home/pi/m.json": '{"width":1,"height":1,"map":[0]}',
      },
      { configPath: "/home/pi/a/wall.toml" },
      /beside the config/,
    ],
  ])("refuses %s before any step", (_, files, request, message) => {
    const pi = fixture("Pi 5");
    for (const [path, text] of Object.entries(files)) pi.put(path, text);
    const plan = () => planInstall(pi.machine, { build: CLONE, ...request });
    expect(plan).toThrow(Refusal);
    expect(plan).toThrow(message);
  });
});

describe("the Debian package", () => {
  const PACKAGE = { folder: "/usr/lib/lifewall", node: "/usr/bin/node" };
  function unpack({ machine, put }) {
    cpSync(machine.path(CLONE.folder), machine.path(PACKAGE.folder), { recursive: true });
    put(`${PACKAGE.folder}/dist/cli.js`, "the package");
    put(`${PACKAGE.folder}/bin/lifewall`, "the package's command");
  }

  test("takes over an install from a clone, with its config, unit and command", () => {
    const pi = fixture("Pi 4");
    install(pi);
    pi.put(CONFIG, "[matrix]\nwidth = 8\n");
    const unit = pi.machine.read(UNIT);
    unpack(pi);
    expect(install(pi, { build: PACKAGE }).config.matrix.width).toBe(8);
    expect([CLI, UNIT, "/usr/local/bin/lifewall"].map((path) => pi.machine.read(path))).toEqual([
      "the package",
      unit,
      "the package's command",
    ]);
    expect(pi.list("/opt")).toEqual(["lifewall"]);
  });

  test("leaves the earlier install running if its addons do not load", () => {
    const pi = fixture("Pi 4");
    install(pi);
    unpack(pi);
    pi.answers["/usr/lib/lifewall/node_modules/onoff"] = { ok: false, output: "wrong Node" };
    expect(() => install(pi, { build: PACKAGE })).toThrow(/onoff does not load/);
    expect(pi.machine.read(CLI)).toBe("first build");
  });

  test("says when a global npm package hides its command", () => {
    const pi = fixture("Pi 4");
    const npmCommand = "/usr/local/lib/node_modules/lifewall/dist/cli.js";
    pi.put(npmCommand);
    pi.machine.link("/usr/local/bin/lifewall", pi.machine.path(npmCommand));
    unpack(pi);
    const { steps } = install(pi, { build: PACKAGE });
    expect(steps.map((step) => step.description).join()).toContain("npm uninstall -g lifewall");
  });

  test("is not overridden from a clone", () => {
    const pi = fixture("Pi 4");
    unpack(pi);
    expect(() => install(pi)).toThrow(/package is installed.*apt remove lifewall/);
  });

  test("keeps its own files when the service is uninstalled", () => {
    const pi = fixture("Pi 4");
    unpack(pi);
    install(pi, { build: PACKAGE });
    uninstall(pi);
    expect(pi.list("/opt")).toEqual([]);
    expect(pi.machine.read(`${PACKAGE.folder}/dist/cli.js`)).toBe("the package");
  });
});

describe("uninstall", () => {
  test("removes the program and keeps all that is the owner's", () => {
    const pi = fixture("Pi 4");
    pi.put(CONFIG, '[display]\ndriver = "ws281x"\n');
    install(pi);
    const owned = [CONFIG, "/var/lib/lifewall/pin", `${UNIT}.d/override.conf`];
    for (const path of owned.slice(1)) pi.put(path);
    uninstall(pi);
    expect(pi.commands).toContain("systemctl disable --now lifewall");
    expect([...pi.list("/opt"), ...pi.list("/usr/local/bin")]).toEqual([]);
    expect([UNIT, DROP_IN, ...owned].filter((path) => pi.machine.exists(path))).toEqual(owned);
    expect(planUninstall(pi.machine)).toEqual([]);
  });

  test("leaves alone what install did not make", () => {
    const pi = fixture("Pi 4");
    mkdirSync(pi.machine.path("/opt/lifewall"), { recursive: true });
    pi.put("/usr/local/bin/lifewall");
    expect(planUninstall(pi.machine)).toEqual([]);
  });
});
