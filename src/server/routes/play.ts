// Putting something on the wall: an upload, or a recent start.
import { type Request, Router } from "express";
import { Refusal } from "../../base/errors.ts";
import { recipeOf } from "../../config/recipe.ts";
import type { PlacedUpload, Upload } from "../../jobs/tasks.ts";
import { populationOf, toRows } from "../../life/grid.ts";
import { parsePlacing } from "../../patterns/placing.ts";
import { thumbnailOf } from "../../patterns/thumbnail.ts";
import type { PastStart } from "../../show/start.ts";
import type { Wall } from "../../wall/wall.ts";
import type { Played, Preview, RecentStart } from "../api.ts";
import { curlWarning, readPatternBody } from "../bodies.ts";
import { labelFrom, queryValue } from "../params.ts";
import type { Services } from "../services.ts";
import { stateOf } from "./wall.ts";

export function recentStart(wall: Wall, id: string): PastStart {
  const start = wall.show.recent.list.find((past) => String(past.id) === id);
  if (!start)
    throw new Refusal("not-found", "That start is no longer among the recent ones. Choose another.");
  return start;
}

export function playRoutes({ wall, jobs }: Services): Router {
  const routes = Router();
  async function read<Result extends PlacedUpload>(
    request: Request,
    job: (upload: Upload) => Promise<Result>,
  ): Promise<Result> {
    const placing = parsePlacing(request.query);
    const bytes = await readPatternBody(request);
    const warning = curlWarning(request, bytes);
    try {
      const result = await job({ placing, bytes, wall: recipeOf(wall.config) });
      if (warning && result.format === "stars") result.notices.push(warning);
      return result;
    } catch (error) {
      if (warning && error instanceof Refusal) error.message += ` ${warning}`;
      throw error;
    }
  }

  routes.post("/pattern", async (request, response) => {
    const label = labelFrom(queryValue(request, "name"));
    const { grid, rule, name, format, notices } = await read(request, (upload) => jobs.run("place", upload));
    wall.play({ kind: "pattern", name: label ?? name ?? null, grid, rule });
    response.json({ ...stateOf(wall), format, notices } satisfies Played);
  });

  routes.post("/preview", async (request, response) => {
    const {
      grid,
      rule,
      name = null,
      ...reading
    } = await read(request, (upload) => jobs.run("preview", upload));
    response.json({
      ...reading,
      name,
      rule: rule?.name ?? wall.config.world.rule,
      width: grid.width,
      height: grid.height,
      population: populationOf(grid),
      rows: toRows(grid),
    } satisfies Preview);
  });

  routes.get("/starts", (_request, response) => {
    const starts = wall.show.recent.list.map(({ id, kind, name, grid, startedAtMs }): RecentStart => {
      const secondsAgo = Math.max(0, Math.round((performance.now() - startedAtMs) / 1000));
      return { id, kind, name, secondsAgo, thumbnail: thumbnailOf(grid) };
    });
    response.json({ starts });
  });

  routes.post("/starts/:id/play", (request, response) => {
    const { kind, name, grid, rule } = recentStart(wall, request.params.id);
    wall.play({ kind, name, grid, rule });
    response.json(stateOf(wall));
  });
  return routes;
}
