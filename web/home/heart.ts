import type { App } from "../app.ts";
import { toggle } from "../ui/dom.ts";
import { icon } from "../ui/icons.ts";

type Favourite = { name: string | null };

/** Saves the start that is playing to the library, or takes it out again. */
export function heartButton({ api, status, news, toast, follow }: App): HTMLElement {
  /** What the wall last said, and of which start. */
  let known: { id: number; isSaved: boolean } | undefined;
  let askedId: number | undefined;
  const isSaved = (): boolean => known?.id === status.value.playing.id && known.isSaved;
  const show = (): void => heart.setAttribute("aria-pressed", String(isSaved()));

  async function change(): Promise<void> {
    const [{ id }, saves] = [status.value.playing, !isSaved()];
    const { name } = await api.call<Favourite>(saves ? "POST" : "DELETE", `favourite?start=${id}`);
    known = { id, isSaved: saves };
    show();
    toast.say(saves ? `Saved to the library as “${name}”.` : "Taken out of the library.");
  }

  async function ask(): Promise<void> {
    const { id } = status.value.playing;
    askedId = id;
    show();
    if (!api.isOwner.value) return;
    // The banner tells of a lost link, and `open` asks again.
    const answer = await api.call<Favourite>("GET", `favourite?start=${id}`).catch(() => undefined);
    if (answer && id === askedId) known = { id, isSaved: answer.name !== null };
    show();
  }

  const heart = toggle("heart", () => toast.attempt(change), icon("heart"));
  heart.setAttribute("aria-label", "Favourite");
  follow([api.isOwner, news.open, news.library], () => void ask());
  follow([status], () => status.value.playing.id !== askedId && void ask());
  return heart;
}
