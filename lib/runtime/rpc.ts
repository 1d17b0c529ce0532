import type { MessagePort, Worker } from "node:worker_threads";
import { createBirpc } from "birpc";
import { type ErrorCode, isUserError, UserError } from "#lib/model/errors.ts";

/** `e` is where birpc puts what a call threw. */
type Message = { e?: unknown; userErrorCode?: ErrorCode };

/** Serves `local` over the port, and returns the other end's functions. */
export function connect<Remote extends object>(port: MessagePort | Worker, local: object = {}) {
  return createBirpc<Remote, object>(local, {
    post: (message) => port.postMessage(message, []),
    on: (listener) => port.on("message", listener),
    // Of an error, only the message crosses between threads.
    serialize: (message: Message) => (isUserError(message.e) ? { ...message, userErrorCode: message.e.code } : message),
    deserialize: (message: Message) =>
      message.userErrorCode
        ? { ...message, e: new UserError(message.userErrorCode, (message.e as Error).message) }
        : message,
    timeout: -1,
  });
}
