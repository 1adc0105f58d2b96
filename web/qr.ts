// QR codes that are made in the browser, for the card and the full-screen wall.
import { renderSVG } from "uqr";

/** Under a sub-path the page came through a proxy, whose address the wall does not know. */
export function proxiedAddress(): string | undefined {
  const home = new URL(".", location.href);
  return home.pathname === "/" ? undefined : home.href;
}

/** The `src` of a code that opens the wall's page. */
export function addressCode(): string {
  const proxied = proxiedAddress();
  return proxied ? codeOf(proxied) : "api/qr.svg";
}

/** The `src` of a code that holds this text. */
export function codeOf(text: string): string {
  return `data:image/svg+xml,${encodeURIComponent(renderSVG(text, { ecc: "M", border: 4 }))}`;
}
