import { h } from "./dom.ts";

const DOWNLOAD_START_MS = 60_000;

/** Puts a file among the phone's downloads. */
export function saveFile(file: File): void {
  const href = URL.createObjectURL(file);
  h("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_START_MS);
}
