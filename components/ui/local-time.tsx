"use client";

import { useSyncExternalStore } from "react";

const STYLES = {
  minute: { hour: "2-digit", minute: "2-digit" },
  second: { hour: "2-digit", minute: "2-digit", second: "2-digit" },
  day: { day: "numeric", month: "short" },
  dayAndMinute: { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" },
  dayAndSecond: { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit", second: "2-digit" },
  full: { dateStyle: "medium", timeStyle: "long" },
} satisfies Record<string, Intl.DateTimeFormatOptions>;

export type TimeStyle = keyof typeof STYLES;

const formats = new Map<string, Intl.DateTimeFormat>();
const neverChanges = () => () => {};
const browserZone = Intl.DateTimeFormat().resolvedOptions().timeZone;

/** The reader's zone. The server cannot know it, and renders UTC. */
export const useTimeZone = () =>
  useSyncExternalStore(
    neverChanges,
    () => browserZone,
    () => "UTC",
  );

export const formatTime = (at: number, style: TimeStyle, timeZone: string) =>
  formats
    .getOrInsertComputed(`${style} ${timeZone}`, () => new Intl.DateTimeFormat("en-GB", { ...STYLES[style], timeZone }))
    .format(at);

export function LocalTime({ at, style = "dayAndSecond" }: { at: number; style?: TimeStyle }) {
  const timeZone = useTimeZone();
  return (
    <time dateTime={new Date(at).toISOString()} className="tabular-nums" suppressHydrationWarning>
      {formatTime(at, style, timeZone)}
    </time>
  );
}
