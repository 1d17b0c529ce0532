"use client";

import type { ReactNode } from "react";
import { useServer } from "./use-server.ts";

/** A page's view of a whole cluster, or else its view of one node. */
export const ByScope = ({ whole, children }: { whole: ReactNode; children: ReactNode }) =>
  useServer().isWholeCluster ? whole : children;
