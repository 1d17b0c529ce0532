"use client";

import { createContext, use } from "react";
import type { ServerStatus } from "#lib/model/server.ts";

type ServerView = {
  /** On the pages of one node its `id` names that node too, so that every link and request keeps to it. */
  server: ServerStatus;
  /** The chosen node, or the first. */
  node: ServerStatus["nodes"][number];
  /** The server's own id, whatever node is chosen. */
  serverId: string;
  isWholeCluster: boolean;
};

export const ServerContext = createContext<ServerView | null>(null);

/** The server whose page this is, as it is now. */
export function useServer(): ServerView {
  const view = use(ServerContext);
  if (!view) throw new Error("This belongs inside a ServerFrame.");
  return view;
}
