// What the printable card shows.
import { Router } from "express";
import type { Services } from "../services.ts";

export function addressRoutes({ address }: Services): Router {
  const routes = Router();
  routes.get("/address", (_request, response) => response.json({ url: address() }));
  routes.get("/qr.svg", async (_request, response) => {
    const { renderSVG } = await import("uqr");
    response.type("image/svg+xml").send(renderSVG(address(), { ecc: "M", border: 4 }));
  });
  return routes;
}
