"use client";

import { createContext, use } from "react";
import type { NodeRef, NodeStatus, ServerStatus } from "#lib/model/server.ts";

export const ServerContext = createContext<ServerStatus | null>(null);

/** The server whose page this is, as it is now. */
export function useServer(): { server: ServerStatus; node: NodeRef & NodeStatus } {
  const server = use(ServerContext);
  const node = server?.nodes[0];
  if (!server || !node) throw new Error("This belongs inside a ServerFrame.");
  return { server, node };
}
