// Putting something on the wall: an upload, or a recent start.
import { type Request, Router } from "express";
import { Refusal } from "../../base/errors.ts";
import type { Upload } from "../../jobs/tasks.ts";
import { populationOf, toRows } from "../../life/grid.ts";
import { parsePlacing } from "../../patterns/placing.ts";
import { thumbnailOf } from "../../patterns/thumbnail.ts";
import type { PastStart } from "../../show/start.ts";
import { recipeOf } from "../../wall/show-settings.ts";
import type { Wall } from "../../wall/wall.ts";
import type { Played, Preview, RecentStart } from "../api.ts";
import { labelFrom, queryValue, readBody } from "../input.ts";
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
  const uploadIn = async (request: Request): Promise<Upload> => {
    const placing = parsePlacing(request.query);
    return { placing, bytes: await readBody(request), wall: recipeOf(wall.config) };
  };

  routes.post("/pattern", async (request, response) => {
    const label = labelFrom(queryValue(request, "name"));
    const { grid, rule, name, format, notices } = await jobs.run("place", await uploadIn(request));
    wall.play({ kind: "pattern", name: label ?? name ?? null, grid, rule });
    response.json({ ...stateOf(wall), format, notices } satisfies Played);
  });

  routes.post("/preview", async (request, response) => {
    const upload = await uploadIn(request);
    const {
      grid,
      rule = upload.wall.rule,
      name = null,
      format,
      box,
      notices,
      fate,
    } = await jobs.run("preview", upload);
    const cells = {
      width: grid.width,
      height: grid.height,
      population: populationOf(grid),
      rows: toRows(grid),
    };
    response.json({ format, name, rule: rule.name, ...cells, box, notices, fate } satisfies Preview);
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
