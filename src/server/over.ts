import type { ServerResponse } from "node:http";

/** Calls back once a response has ended or can never be sent. One queued behind another gets no `close` of its own. */
export function onceOver(response: ServerResponse, action: () => void): void {
  const { socket } = response.req;
  const end = (): void => {
    socket.off("close", end);
    response.off("close", end);
    action();
  };
  // Each request that a client sends ahead on one connection adds a listener, and the callers bound those.
  socket.setMaxListeners(0).once("close", end);
  response.once("close", end);
}
