"use client";

import { createContext, type ReactNode, use, useState } from "react";
import type { Tone } from "#components/ui/status.tsx";
import type { TimeRange } from "#lib/model/time.ts";

/** A moment to flag on every chart. */
export type Mark = { at: number; tone: Tone; text: string };

type Shared = TimeRange & { marks: Mark[]; onZoom?: ((range: TimeRange) => void) | undefined };
type Cursor = { cursor: number | null; setCursor(at: number | null): void };

const TimelineContext = createContext<(Shared & Cursor) | null>(null);

/** Gives the TimeCharts inside it one range, one crosshair and one set of marks. */
export function Timeline({
  children,
  marks = [],
  ...shared
}: Omit<Shared, "marks"> & { marks?: Mark[]; children: ReactNode }) {
  const [cursor, setCursor] = useState<number | null>(null);
  return <TimelineContext value={{ ...shared, marks, cursor, setCursor }}>{children}</TimelineContext>;
}

export function useTimeline() {
  const timeline = use(TimelineContext);
  if (!timeline) throw new Error("A TimeChart must be inside a Timeline.");
  return timeline;
}
