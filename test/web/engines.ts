// Using the page in a browser other than Chromium, with a mouse where a phone has a finger.
import { expect } from "vitest";

/** Three commands of WebDriver. */
export interface Engine {
  open(url: string): Promise<unknown>;
  run(script: string, args: unknown[]): Promise<unknown>;
  act(sources: object[]): Promise<unknown>;
}

/** In the page: the spots at these fractions of an element's size, or null until it takes clicks. */
function findSpots(selector: string, words: string, fractions: number[][]) {
  const element = [...document.querySelectorAll(selector)].find(
    (each) =>
      each.offsetParent &&
      !each.matches(":disabled, [aria-busy]") &&
      (each.getAttribute("aria-label") ?? each.textContent).startsWith(words),
  );
  if (!element || document.querySelector(".tap-cover:not([hidden]), .loading")) return null;
  if (document.querySelector(".body:not([hidden] *)").getAnimations().length > 0) return null;
  element.scrollIntoView({ block: "center" });
  const { left, top, width, height } = element.getBoundingClientRect();
  return fractions.map(([x, y]) => ({ x: Math.round(left + x * width), y: Math.round(top + y * height) }));
}

/** In the page. The desktop's file dialog cannot be driven, so the next picker gets this file in place of opening. */
function answerPicker(name: string, text: string) {
  addEventListener("click", function answer(event) {
    if (event.target.type !== "file") return;
    event.preventDefault();
    removeEventListener("click", answer);
    const chosen = new DataTransfer();
    chosen.items.add(new File([text], name));
    Object.assign(event.target, { files: chosen.files }).dispatchEvent(new Event("change"));
  });
}

export async function openIn(engine: Engine, url: string) {
  /** Runs `script` in the page. Its arguments and its result must survive JSON. */
  const run = (script: (...args) => unknown, ...args: unknown[]) =>
    engine.run(`return (${script})(...arguments)`, args);
  async function drag(selector: string, words: string, ...fractions: number[][]) {
    let spots: { x: number; y: number }[];
    const look = async () => {
      spots = await run(findSpots, selector, words, fractions);
      return spots;
    };
    await expect.poll(look, { message: `${selector} ${words}` }).not.toBeNull();
    const [first, ...rest] = spots.map((spot) => ({ type: "pointerMove", ...spot }));
    const actions = [first, { type: "pointerDown", button: 0 }, ...rest, { type: "pointerUp", button: 0 }];
    await engine.act([{ type: "pointer", id: "mouse", actions }]);
  }
  async function click(...buttons: string[]) {
    for (const words of buttons) await drag("button, label, summary", words, [0.5, 0.5]);
  }
  // biome-ignore lint/performance/useDomNodeTextContent: hidden screens must not count.
  const text = () => run(() => document.body.innerText);

  await engine.open(url);
  return {
    drag,
    click,
    run,
    reload: () => engine.open(url),
    sees: (wanted: string | RegExp) => expect.poll(text).toMatch(wanted),
    async chooseFile(name: string, content: string) {
      await run(answerPicker, name, content);
      await click("File");
    },
    async type(selector: string, typed: string) {
      await drag(selector, "", [0.5, 0.5]);
      const actions = [...typed].flatMap((value) => ["keyDown", "keyUp"].map((type) => ({ type, value })));
      await engine.act([{ type: "key", id: "keyboard", actions }]);
    },
  };
}
