import type { Runtime } from "./runtime.ts";

export type { Runtime };

/** A global, because the runtime is loaded from dist/ and the pages from Next.js's own bundles. */
export const slot = globalThis as { poolglassRuntime?: Runtime };

/** The one way from pages and routes to everything else. */
export function runtime(): Runtime {
  if (!slot.poolglassRuntime) throw new Error("The runtime has not started.");
  return slot.poolglassRuntime;
}
