import { controlClass } from "#components/ui/field.tsx";
import type { Brush } from "./scatter.tsx";

const AXES = { idle: "Idle", age: "Age" } as const;

/** Stands in for an upper end that is left empty, since a filter has both ends. */
const ANY_SECONDS = 9999 * 86_400;

type Props = { brush: Brush; onBrush: (brush: Brush) => void };

/** The scatter's box in figures, for a keyboard, a phone, or an exact limit. */
export function BrushFields({ brush, onBrush }: Props) {
  function field(axis: keyof Brush, end: 0 | 1) {
    const whole = [0, ANY_SECONDS];
    const span = brush[axis] ?? whole;
    function set(text: string) {
      const next = span.with(end, text ? Math.max(0, Math.floor(Number(text))) : (whole[end] as number));
      onBrush({ ...brush, [axis]: String(next) === String(whole) ? null : next });
    }
    return (
      <input
        type="number"
        min={0}
        aria-label={`${AXES[axis]} ${end ? "at most" : "at least"}, in seconds`}
        placeholder={end ? "any" : "0"}
        className={`${controlClass} h-7! w-20 text-ink`}
        value={span[end] === whole[end] ? "" : span[end]}
        onChange={({ target }) => set(target.value)}
      />
    );
  }
  return (
    <div className="flex flex-wrap gap-x-6 gap-y-2 text-muted text-xs sm:pl-12">
      {(["idle", "age"] as const).map((axis) => (
        <div key={axis} className="flex items-center gap-1.5">
          <span className="w-7 font-medium text-ink">{AXES[axis]}</span>
          {field(axis, 0)} to {field(axis, 1)} seconds
        </div>
      ))}
    </div>
  );
}
