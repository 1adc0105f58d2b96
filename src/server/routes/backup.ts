import { Router } from "express";
import { needs, sourceOf } from "../access.ts";
import { readBytes } from "../bodies.ts";
import { isSetIn } from "../params.ts";
import type { Services } from "../services.ts";

export function backupRoutes(services: Services): Router {
  const { backups } = services;
  const routes = Router();
  routes.get("/backup", needs("manage", services), (_request, response) => {
    const file = backups.make();
    response.attachment(`backup-${new Date().toISOString().slice(0, 10)}.lifewall`).send(file);
  });
  routes.put("/backup", needs("manage", services), async (request, response) => {
    const isPreview = isSetIn(request, "preview");
    const file = await readBytes(request);
    response.json(isPreview ? backups.preview(file) : await backups.restore(file, sourceOf(response)));
  });
  return routes;
}
