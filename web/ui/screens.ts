import { type Child, h, iconButton } from "./dom.ts";

export interface Screen {
  readonly title: string;
  readonly body: Child[];
  /** Buttons that stay under the thumb, however far the body scrolls. */
  readonly footer?: Child[];
  /** Beside the title. */
  readonly action?: Child;
  /** On opening, and again on coming back to it. */
  readonly onShow?: () => void;
  readonly onClose?: () => void;
}

interface Opened {
  readonly screen: Screen;
  readonly element: HTMLElement;
  readonly heading: HTMLElement;
  scrollY: number;
  opener?: Element | null;
}

/** A stack of screens, kept in step with the browser's history so that the phone's own Back works. */
export class Screens {
  private readonly stack: Opened[] = [];

  constructor(private readonly root: HTMLElement) {
    history.scrollRestoration = "manual";
    history.replaceState(0, "");
    addEventListener("popstate", ({ state }) => this.returnTo(Number(state)));
  }

  open(screen: Screen): void {
    const covered = this.stack.at(-1);
    if (covered) {
      Object.assign(covered, { scrollY, opener: document.activeElement });
      covered.element.hidden = true;
      history.pushState(this.stack.length, "");
    }
    this.add(screen);
  }

  /** Swaps the top screen for another, which Back then skips. */
  replace(screen: Screen): void {
    this.removeTop();
    this.add(screen);
  }

  back(): void {
    if (this.stack.length > 1) history.back();
  }

  home(): void {
    if (this.stack.length > 1) history.go(1 - this.stack.length);
  }

  private add(screen: Screen): void {
    const isHome = this.stack.length === 0;
    const heading = h("h1", { tabindex: -1 }, screen.title);
    const lead = isHome
      ? h("img", { class: "logo", src: "/icon.svg", alt: "" })
      : iconButton("left", "Back", () => this.back());
    const element = h(
      "section",
      { class: "screen" },
      h("header", {}, lead, heading, screen.action),
      h("div", { class: "body" }, ...screen.body),
      screen.footer && h("footer", {}, ...screen.footer),
    );
    if (isHome) this.root.replaceChildren();
    this.root.append(element);
    this.stack.push({ screen, element, heading, scrollY: 0 });
    scrollTo(0, 0);
    if (!isHome) heading.focus();
    screen.onShow?.();
  }

  private removeTop(): void {
    const closed = this.stack.pop();
    closed?.element.remove();
    closed?.screen.onClose?.();
  }

  private returnTo(depth: number): void {
    const steps = this.stack.length - 1 - depth;
    // Forward leads to a screen that has been closed.
    if (steps < 0) history.go(steps);
    if (steps <= 0) return;
    for (let step = 0; step < steps; step++) this.removeTop();
    const shown = this.stack[depth];
    shown.element.hidden = false;
    (shown.opener instanceof HTMLElement ? shown.opener : shown.heading).focus({ preventScroll: true });
    scrollTo(0, shown.scrollY);
    shown.screen.onShow?.();
  }
}
