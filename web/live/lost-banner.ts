import { h } from "../ui/dom.ts";

/** Adds the page's warning that what it shows is stale, and returns its switch. */
export function lostBanner(): (isReachable: boolean) => void {
  const banner = h("div", { class: "lost-banner", role: "alert" });
  document.body.prepend(banner);
  return (isReachable: boolean): void => {
    const text = isReachable ? "" : "Can’t reach the wall. Trying again…";
    if (banner.textContent !== text) banner.textContent = text;
    document.body.classList.toggle("lost", !isReachable);
  };
}
