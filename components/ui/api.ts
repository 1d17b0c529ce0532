import { useState, useTransition } from "react";
import useSWR from "swr";

/** `body` is sent as JSON unless it is a Blob. Throws an Error whose message can be shown. */
export async function callApi<T = unknown>(path: string, method = "GET", body?: unknown): Promise<T> {
  const response = await fetch(path, {
    method,
    ...(body !== undefined && {
      body: body instanceof Blob ? body : new Blob([JSON.stringify(body)], { type: "application/json" }),
    }),
  }).catch(() => {
    throw new Error("Poolglass is not answering. Check that it is still running.");
  });
  const reply = await response.json().catch(() => null);
  // A dashboard left open outlives its session.
  if (response.status === 401 && method === "GET")
    location.assign(`/sign-in?${new URLSearchParams({ next: location.pathname + location.search })}`);
  if (!response.ok) throw new Error(reply?.error?.message ?? `Poolglass answered with status ${response.status}.`);
  return reply;
}

/** Reads an endpoint, again every `everyMs` unless that is 0. The last answer stays on screen meanwhile. */
export function useApi<T>(path: string | null, { everyMs = 0, initial }: { everyMs?: number; initial?: T } = {}) {
  return useSWR<T, Error>(path, (key: string) => callApi<T>(key), {
    refreshInterval: everyMs,
    dedupingInterval: everyMs / 2,
    keepPreviousData: true,
    revalidateOnFocus: everyMs > 0,
    onErrorRetry: (_error, _key, _config, revalidate) => {
      if (everyMs > 0) setTimeout(revalidate, 2 * everyMs);
    },
    ...(initial !== undefined && { fallbackData: initial }),
  });
}

/** Runs what a button or form does, and keeps its progress and failure. */
export function useAction() {
  const [error, setError] = useState<string>();
  const [pending, startTransition] = useTransition();
  function run(action: () => Promise<unknown>) {
    setError(undefined);
    startTransition(async () => {
      await action().catch((failure: Error) => setError(failure.message));
    });
  }
  return { run, pending, error };
}
