import { ResponsiveContainer, Treemap, type TreemapNode } from "recharts";
import { colourOf } from "#components/charts/chart-data.ts";
import type { PatternGroup } from "#lib/keys/drill.ts";
import { formatBytes } from "#lib/model/format.ts";
import { KEY_TEXT } from "./links.tsx";

const MOST_TILES = 60;
const COLOURS = [1, 2, 3, 5, 4, 6];
const LABEL_NEEDS = { width: 56, height: 40 };

type Props = { groups: PatternGroup[]; onOpen: (prefix: string) => void };

/** A picture of the table beside it, which is the way in for a keyboard or a screen reader. */
export function PatternTreemap({ groups, onOpen }: Props) {
  const shown = groups.slice(0, MOST_TILES).filter(({ bytes }) => bytes > 0);

  function tile({ x, y, width, height, depth, index }: TreemapNode) {
    const group = shown[index];
    if (depth !== 1 || !group) return <g />;
    const { pattern, patterns, bytes } = group;
    const colour = colourOf(COLOURS[index % COLOURS.length] as number);
    return (
      <foreignObject {...{ x, y, width, height }}>
        <button
          type="button"
          tabIndex={-1}
          title={`${pattern} · ${formatBytes(bytes)}`}
          disabled={patterns === 1}
          onClick={() => onOpen(pattern)}
          style={{ background: `color-mix(in oklab, ${colour} 32%, var(--color-surface))` }}
          className="flex size-full flex-col overflow-hidden rounded-md border border-surface text-left enabled:cursor-zoom-in enabled:hover:brightness-95"
        >
          {width > LABEL_NEEDS.width && height > LABEL_NEEDS.height && (
            <>
              <span className={`${KEY_TEXT} w-full truncate px-1.5 pt-1 font-semibold`}>{labelOf(group)}</span>
              <span className="whitespace-nowrap px-1.5 text-xs">{formatBytes(bytes)}</span>
            </>
          )}
        </button>
      </foreignObject>
    );
  }

  return (
    <div aria-hidden className="h-64 min-w-0 lg:h-80">
      <ResponsiveContainer>
        <Treemap
          data={shown.map(({ pattern, bytes }) => ({ name: pattern, bytes }))}
          dataKey="bytes"
          isAnimationActive={false}
          content={tile}
        />
      </ResponsiveContainer>
    </div>
  );
}

export const labelOf = ({ pattern, patterns }: PatternGroup) => (patterns > 1 ? `${pattern}…` : pattern || '""');
