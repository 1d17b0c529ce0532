"use client";

import { useSyncExternalStore } from "react";
import { DAY, type TimeRange } from "#lib/model/time.ts";

const day = { day: "numeric", month: "short" } as const;
const minute = { hour: "2-digit", minute: "2-digit" } as const;
const second = { ...minute, second: "2-digit" } as const;

const STYLES = {
  minute,
  second,
  day,
  dayAndMinute: { ...day, ...minute },
  dayAndSecond: { ...day, ...second },
  secondAndZone: { ...second, timeZoneName: "short" },
  dayAndZone: { ...day, ...second, timeZoneName: "short" },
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

/** "5 Jan, 14:02:10 to 14:07:10 CET" */
export function TimeSpan({ from, to }: TimeRange) {
  const timeZone = useTimeZone();
  if (from === to) return <LocalTime at={from} style="dayAndZone" />;
  const isOneDay = to - from < DAY && formatTime(from, "day", timeZone) === formatTime(to, "day", timeZone);
  return (
    <span>
      <LocalTime at={from} /> to <LocalTime at={to} style={isOneDay ? "secondAndZone" : "dayAndZone"} />
    </span>
  );
}
