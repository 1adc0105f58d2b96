// Watching the wall, and its three buttons.
import { Router } from "express";
import { Refusal } from "../../base/errors.ts";
import { recipeOf } from "../../config/recipe.ts";
import { toRows } from "../../life/grid.ts";
import { writeRle, writeStars } from "../../patterns/write.ts";
import type { Wall } from "../../wall/wall.ts";
import { ownerOnly, sourceOf } from "../access.ts";
import type { Health, State } from "../api.ts";
import { queryValue } from "../params.ts";
import type { Services } from "../services.ts";
import type { Streams } from "../streams.ts";

export function stateOf(wall: Wall): State {
  return { ...wall.status(), rows: toRows(wall.show.turn.world.toGrid()) };
}

export function wallRoutes({ wall, health }: Services, streams: Streams): Router {
  const routes = Router();
  routes.get("/state", (_request, response) => response.json(stateOf(wall)));
  routes.get("/health", (_request, response) =>
    response.json({ ...health(), streams: streams.count } satisfies Health),
  );
  routes.head("/events", (_request, response) => response.type("text/event-stream").end());
  routes.get("/events", (_request, response) => streams.add(response));

  for (const command of ["pause", "resume", "toggle-pause", "step", "randomize"] as const) {
    routes.post(`/${command}`, (_request, response) => {
      wall.command(command, sourceOf(response));
      response.json(stateOf(wall));
    });
  }

  for (const method of ["post", "delete"] as const) {
    routes[method]("/keep", ownerOnly, (_request, response) => {
      wall.keep(method === "post");
      response.json(stateOf(wall));
    });
  }

  routes.get("/world", (request, response) => {
    const format = queryValue(request, "format") ?? "stars";
    if (format !== "stars" && format !== "rle")
      throw new Refusal("bad-query", "format= must be stars or rle.");
    const { world } = wall.show.turn;
    const text =
      format === "rle"
        ? writeRle(world.toGrid(), world)
        : writeStars(world.toGrid(), world.rule, recipeOf(wall.config).rule);
    const fileName = `lifewall-generation-${world.generation}.${format === "rle" ? "rle" : "txt"}`;
    // Phones add .txt to the name of anything that is sent as text.
    response.attachment(fileName).type(format === "rle" ? "application/octet-stream" : "text/plain");
    response.send(text);
  });
  return routes;
}
