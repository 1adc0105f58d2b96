import { IndexSet } from "../base/index-set.ts";
import { channelsOf } from "../render/color.ts";
import type { Pixels } from "../render/picture.ts";

const CSI = "\x1b[";
const ENTER = `${CSI}?1049h${CSI}?25l${CSI}?7l`;
const LEAVE = `${CSI}0m${CSI}?7h${CSI}?25h${CSI}?1049l`;
const CAPTION_ROWS = 3;
/** The foreground colour fills its upper half and the background its lower, which makes two square pixels. */
const UPPER_HALF = "▀";

export interface Screen {
  readonly columns?: number;
  readonly rows?: number;
  write(text: string): unknown;
  getColorDepth?(): number;
}

/** The wall in a terminal. It redraws only the characters whose cells have changed. */
export class TerminalView {
  /** Half-characters to a cell's side. */
  private scale = 1;
  private columns = 0;
  private rows = 0;
  private stale = new IndexSet(0);
  private captions: string[] = [];
  private readonly isTrueColor: boolean;

  constructor(
    private readonly screen: Screen,
    private readonly picture: Pixels,
  ) {
    this.isTrueColor = (screen.getColorDepth?.() ?? 24) >= 24;
    screen.write(ENTER);
    this.fit();
  }

  /** The window is too small for the whole wall. */
  get isCropped(): boolean {
    return this.columns < this.picture.width || 2 * this.rows < this.picture.height;
  }

  /** Call when the window's size changes. The next `draw` is whole. */
  fit(): void {
    const { width, height } = this.picture;
    const roomAcross = this.screen.columns || Infinity;
    const roomDown = Math.max(1, (this.screen.rows || Infinity) - CAPTION_ROWS);
    this.scale = 2 * width <= roomAcross && height <= roomDown ? 2 : 1;
    this.columns = Math.min(roomAcross, width * this.scale);
    this.rows = Math.min(roomDown, Math.ceil((height * this.scale) / 2));
    this.stale = new IndexSet(this.columns * this.rows);
    this.stale.fill();
    this.captions = [];
    this.screen.write(`${CSI}0m${CSI}2J`);
  }

  /** @param captions up to three lines of plain text, shown under the wall */
  draw(captions: string[]): void {
    const { changed, width } = this.picture;
    for (let i = 0; i < changed.size; i++)
      this.markStale(changed.items[i] % width, Math.floor(changed.items[i] / width));

    let text = "";
    let previous = -2;
    for (const place of this.stale.items.slice(0, this.stale.size).sort()) {
      const [column, row] = [place % this.columns, Math.floor(place / this.columns)];
      if (place !== previous + 1 || column === 0) text += `${CSI}${row + 1};${column + 1}H`;
      text += `${CSI}38;${this.ink(column, 2 * row)};48;${this.ink(column, 2 * row + 1)}m${UPPER_HALF}`;
      previous = place;
    }
    this.stale.clear();
    captions.forEach((caption, line) => {
      if (caption !== this.captions[line])
        text += `${CSI}${this.rows + 1 + line};1H${CSI}0m${CSI}2K${caption}`;
    });
    this.captions = captions;
    if (text) this.screen.write(text);
  }

  /** Gives the terminal back as it was. */
  close(): void {
    this.screen.write(LEAVE);
  }

  private markStale(x: number, y: number): void {
    const row = Math.floor((y * this.scale) / 2);
    if (row >= this.rows) return;
    for (let column = x * this.scale; column < Math.min((x + 1) * this.scale, this.columns); column++) {
      this.stale.add(row * this.columns + column);
    }
  }

  private ink(column: number, halfRow: number): string {
    const { colors, width } = this.picture;
    const color = colors[Math.floor(halfRow / this.scale) * width + Math.floor(column / this.scale)] ?? 0;
    const channels = channelsOf(color);
    if (this.isTrueColor) return `2;${channels.join(";")}`;
    // The 256-colour palette holds a cube of six levels a channel, from index 16: 0, then 95 to 255 by 40s.
    const levels = channels.map((channel) =>
      channel < 48 ? 0 : Math.max(1, Math.round((channel - 55) / 40)),
    );
    return `5;${16 + levels.reduce((index, level) => index * 6 + level, 0)}`;
  }
}
