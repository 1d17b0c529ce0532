import type { MessagePort, Worker } from "node:worker_threads";
import { createBirpc } from "birpc";

/** Serves `local` over the port, and returns the other end's functions. */
export function connect<Remote extends object>(port: MessagePort | Worker, local: object = {}) {
  return createBirpc<Remote, object>(local, {
    post: (message) => port.postMessage(message, []),
    on: (listener) => port.on("message", listener),
    timeout: -1,
  });
}
