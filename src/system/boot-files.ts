import type { Board } from "./board.ts";
import type { Machine } from "./machine.ts";

export type BootFileName = "config.txt" | "cmdline.txt";

export interface BootLine {
  file: BootFileName;
  text: string;
}

const MODEL_SECTION = /^(pi|cm)\d/;

/** The two files that a Pi reads as it boots. */
export class BootFiles {
  private readonly folder: string;

  constructor(
    private readonly machine: Machine,
    readonly board: Board,
  ) {
    // Where both exist, the one in /boot is only a note saying that it has moved.
    const isOldLayout = !machine.exists("/boot/firmware/config.txt") && machine.exists("/boot/config.txt");
    this.folder = isOldLayout ? "/boot" : "/boot/firmware";
  }

  pathOf(file: string): string {
    return `${this.folder}/${file}`;
  }

  /** Every value that config.txt gives `key` on this board, in order: later ones override earlier ones. */
  valuesOf(key: string): string[] {
    const lines = this.linesOf("config.txt").flatMap((line) => {
      const included = /^include\s+(\S+)/.exec(line);
      return included ? this.linesOf(included[1]) : [line];
    });
    const values: string[] = [];
    let isThisModel = true;
    let isUnconditional = true;
    for (const line of lines) {
      const section = /^\[(.*)\]$/.exec(line)?.[1];
      if (section === "all") isThisModel = isUnconditional = true;
      else if (section && MODEL_SECTION.test(section)) isThisModel = this.board.sections.includes(section);
      else if (section) isUnconditional = false;
      else if (isThisModel && isUnconditional && line.startsWith(`${key}=`))
        values.push(line.slice(key.length + 1));
    }
    return values;
  }

  kernelWords(): string[] {
    return this.linesOf("cmdline.txt")[0].split(/\s+/).filter(Boolean);
  }

  /** What to do by hand, a sentence for each file. */
  describe(lines: BootLine[]): string[] {
    const config = textsFor("config.txt", lines);
    const cmdline = textsFor("cmdline.txt", lines);
    const sentences: string[] = [];
    if (config.length > 0) {
      sentences.push(
        `Add to the end of ${this.pathOf("config.txt")}, under [all], one to a line: ${config.join(" ")}`,
      );
    }
    if (cmdline.length > 0) {
      sentences.push(`Add to the end of the one line in ${this.pathOf("cmdline.txt")}: ${cmdline.join(" ")}`);
    }
    return sentences;
  }

  /** A name that is not taken, so that no backup replaces an earlier one. */
  nextBackupOf(file: BootFileName): string {
    for (let number = 1; ; number++) {
      const path = this.pathOf(`${file}.lifewall-${number}.bak`);
      if (!this.machine.exists(path)) return path;
    }
  }

  add(file: BootFileName, texts: string[]): void {
    const old = this.machine.read(this.pathOf(file));
    // A Pi will not boot from a cmdline.txt that holds only our words.
    if (old === undefined)
      throw new Error(`${this.pathOf(file)} is missing. Mount the boot partition, then try again.`);
    this.machine.write(this.nextBackupOf(file), old);
    this.machine.write(
      this.pathOf(file),
      file === "config.txt" ? withLines(old, texts) : withWords(old, texts),
    );
  }

  private linesOf(file: string): string[] {
    return (this.machine.read(this.pathOf(file)) ?? "")
      .split("\n")
      .map((line) => line.replace(/#.*/s, "").trim());
  }
}

export function textsFor(file: BootFileName, lines: BootLine[]): string[] {
  return lines.filter((line) => line.file === file).map((line) => line.text);
}

function withLines(config: string, lines: string[]): string {
  return [config.trimEnd(), "", "# Added by lifewall install", "[all]", ...lines, ""].join("\n");
}

/** The firmware reads only the first line, and of a parameter given twice the kernel takes the last. */
function withWords(cmdline: string, words: string[]): string {
  return cmdline.replace(/^[^\r\n]*/, (line) => [line.trimEnd(), ...words].join(" "));
}
