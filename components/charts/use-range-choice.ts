import { useQueryStates } from "nuqs";
import { clamp } from "#lib/model/math.ts";
import { MINUTE, type TimeRange } from "#lib/model/time.ts";
import { RANGE_PARSERS } from "./range.ts";

/** Each change is a history entry, so that Back undoes a zoom. */
export function useRangeChoice() {
  const [choice, setChoice] = useQueryStates(RANGE_PARSERS, { history: "push" });
  return {
    choice,
    isLive: choice.to === null,
    /** How often to read again: a thousandth of a live range, which is about when its charts gain a point. */
    refreshMs: (leastMs: number) => (choice.to === null ? clamp(choice.last, leastMs, MINUTE) : 0),
    zoom: (range: TimeRange) => void setChoice(range),
    follow: (last = choice.last) => void setChoice({ last, from: null, to: null }),
  };
}
