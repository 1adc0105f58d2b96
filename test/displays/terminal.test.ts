import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { TerminalView } from "../../src/displays/terminal.ts";
import { Picture } from "../../src/render/picture.ts";
import { CLI } from "../support/daemon.ts";
import { scratchFile, scratchFolder } from "../support/folders.ts";
import { needTool } from "../support/tools.ts";

test.each([
  [200, 50, "\x1b[2;7H", 2],
  [10, 50, "\x1b[1;4H", 1],
])("in a window %i by %i, it redraws only the changed cell", (columns, rows, place, characters) => {
  const picture = new Picture({ width: 8, height: 8 });
  const written = [];
  const view = new TerminalView({ columns, rows, write: (text) => written.push(text) }, picture);
  view.draw(["caption"]);
  written.length = 0;
  view.draw(["caption"]);
  expect(written).toEqual([]);

  picture.fadeTo(8 + 3, 0x0a141e, 0, 0);
  picture.advance(0);
  view.draw(["caption"]);
  expect(written.join("").startsWith(place)).toBe(true);
  expect(written.join("").match(/48;2;10;20;30m▀/g)).toHaveLength(characters);
  expect(written.join("").match(/▀/g)).toHaveLength(characters);
});

test("in a real terminal, the keys work and quitting restores it", async (context) => {
  const socket = join(scratchFolder(), "tmux");
  const binary = needTool(context, "tmux");
  const tmux = (...args) => execFileSync(binary, ["-u", "-S", socket, ...args], { encoding: "utf8" });
  const screen = () => tmux("capture-pane", "-p");
  const run = `"${process.execPath}" "${CLI}" run ${scratchFile("blinker", "***")} --display terminal --size 12x6`;
  const script = `before=$(stty -g); ${run} --paused --port 0 --state-dir ${scratchFolder()}; echo "exit $?"
    [ "$before" = "$(stty -g)" ] && echo restored; sleep 60`;
  tmux("new-session", "-d", "-x", "80", "-y", "24", "sh", scratchFile("script", script));
  onTestFinished(() => void tmux("kill-server"));

  await expect.poll(screen).toContain("generation 0 · population 3 · paused");
  tmux("send-keys", "n", "Enter", "F3");
  await expect.poll(screen).toContain("generation 2 · population 3 · paused");
  tmux("send-keys", "r");
  await expect.poll(screen).toMatch(/generation 0 · population \d\d · paused/);
  tmux("send-keys", "Space");
  await expect.poll(screen).not.toContain("paused");
  tmux("send-keys", "q");
  await expect.poll(screen).toContain("exit 0\nrestored");
  expect(screen()).not.toContain("▀");
  expect(tmux("display-message", "-p", "#{alternate_on} #{cursor_flag} #{wrap_flag}").trim()).toBe("0 1 1");
});
