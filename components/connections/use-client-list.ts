import { parseAsInteger, useQueryState } from "nuqs";
import { useMemo } from "react";
import { useApi } from "#components/ui/api.ts";
import { type ClientColumns, fromColumns } from "#lib/model/client-columns.ts";

/** The stored moment that the address names, or null. */
export const useMoment = () => useQueryState("at", parseAsInteger);

export const clientListPath = (path: string, at: number | null) =>
  at === null ? path : `${path}${path.includes("?") ? "&" : "?"}at=${at}`;

export function useClientList(path: string, at: number | null) {
  const { data, error } = useApi<ClientColumns | null>(clientListPath(path, at));
  return { list: useMemo(() => data && fromColumns(data), [data]), error };
}
