import { subscribe } from "node:diagnostics_channel";
import type { IncomingMessage } from "node:http";
import { RateLimiterMemory } from "rate-limiter-flexible";
import { UserError } from "#lib/model/errors.ts";

const PEER_HEADER = "x-poolglass-peer";
const FAILURES_PER_MINUTE = 5;

/** Routes cannot see the socket, and X-Forwarded-For is whatever the caller says. This header is always overwritten. */
export function stampPeerAddresses(): void {
  subscribe("http.server.request.start", (message) => {
    const { request } = message as { request: IncomingMessage };
    request.headers[PEER_HEADER] = request.socket.remoteAddress;
  });
}

/** Limits guesses at a secret, per peer address. */
export function createAttemptLimit() {
  const limiter = new RateLimiterMemory({ points: FAILURES_PER_MINUTE, duration: 60 });
  return async <T>(headers: Headers, attempt: () => Promise<T>): Promise<T> => {
    const peer = headers.get(PEER_HEADER) ?? "unknown";
    // Paid first and refunded on success, so that guesses sent all at once count too.
    await limiter.consume(peer).catch(({ msBeforeNext }) => {
      throw new UserError(
        "rate_limited",
        `Too many failed attempts. Try again in ${Math.ceil(msBeforeNext / 1000)} s.`,
      );
    });
    const result = await attempt();
    await limiter.reward(peer);
    return result;
  };
}
