// Every use of Node's private HTTP internals is here. Check these when Node is upgraded.
import type { Server, ServerResponse } from "node:http";
import type { Socket } from "node:net";

/** Requests are queued, and by default Node would hang up on a client that has finished sending, as `nc` does. */
export function answerHalfClosed(server: Server): void {
  Object.assign(server, { httpAllowHalfOpen: true });
}

/**
 * Node goes on parsing what it has read from a closed socket, which may be thousands of requests, and keeps them all
 * until the event loop's turn ends. It has no public way to stop that, so its parser is made to fail at the next one.
 */
export function hangUp(socket: Socket & { parser?: { onIncoming(): number } | null }): void {
  if (socket.parser) socket.parser.onIncoming = (): number => -1;
  socket.destroy();
}

/** Calls back once a route has given its whole answer, whether or not the client is still there to take it. */
export function onceAnswered(response: ServerResponse, action: () => void): void {
  const { end } = response;
  response.end = (...args: unknown[]): ServerResponse => {
    response.end = end;
    Reflect.apply(end, response, args);
    action();
    return response;
  };
}
