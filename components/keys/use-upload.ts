import { useRef, useState } from "react";
import { callApi } from "#components/ui/api.ts";
import { progressOf } from "#lib/keys/progress.ts";
import type { Progress } from "#lib/model/keys.ts";

/** Small enough to pass a slow link within a request's five minutes, and to show progress. */
const PART_BYTES = 8 * 1024 ** 2;
const MOST_RETRIES = 5;
const RETRY_MS = 2000;

async function sendParts(path: string, file: File, signal: AbortSignal, onSent: (bytes: number) => void) {
  for (let [offset, failures] = [0, 0]; offset < file.size && !signal.aborted; ) {
    try {
      const part = file.slice(offset, offset + PART_BYTES);
      offset = (await callApi<{ received: number }>(`${path}?offset=${offset}`, "PUT", part)).received;
      failures = 0;
      onSent(offset);
    } catch (error) {
      // An upload that the server has forgotten was refused. One that it remembers was only cut off.
      const status = await fetch(path).catch(() => null);
      if (status?.status === 404 || ++failures > MOST_RETRIES) throw error;
      if (status?.ok) offset = (await status.json()).received;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

export function useUpload(serverId: string | undefined, onReport: (id: string) => Promise<unknown>) {
  const [state, setState] = useState<{ name?: string; progress?: Progress; error?: string }>({});
  const cancelling = useRef<AbortController>(null);

  async function upload(file: File): Promise<void> {
    cancelling.current = new AbortController();
    const { signal } = cancelling.current;
    const [name, startedAt] = [file.name.slice(-200), performance.now()];
    const show = (sent: number) => setState({ name, progress: progressOf(sent, file.size, startedAt) });
    show(0);
    let path: string | undefined;
    try {
      path = `/api/uploads/${(await callApi<{ id: string }>("/api/uploads", "POST", { name, serverId })).id}`;
      await sendParts(path, file, signal, show);
      if (!signal.aborted) await onReport((await callApi<{ reportId: string }>(path, "POST")).reportId);
      setState({});
    } catch (error) {
      setState({ name, error: (error as Error).message });
    }
    if (path) await callApi(path, "DELETE").catch(() => {});
  }

  return { ...state, upload, cancel: () => cancelling.current?.abort() };
}

export type Upload = ReturnType<typeof useUpload>;
