import type { ReactNode } from "react";
import { Card } from "#components/ui/card.tsx";
import { formatDuration } from "#lib/model/format.ts";
import type { Progress } from "#lib/model/keys.ts";

type Props = { title: string; progress: Progress; format: (amount: number) => string; actions: ReactNode };

export function ProgressCard({ title, progress: { done, total, secondsLeft, hindrance }, format, actions }: Props) {
  const parts = [
    total ? `${format(done)} of ${format(total)}` : format(done),
    secondsLeft && `${formatDuration(secondsLeft)} left`,
    hindrance,
  ];
  return (
    <Card title={title} hint={parts.filter(Boolean).join(" · ")} actions={actions}>
      <progress
        aria-label={title}
        max={total || 1}
        value={done}
        className="block h-2 w-full appearance-none overflow-hidden rounded-full bg-sunken [&::-moz-progress-bar]:bg-accent [&::-webkit-progress-bar]:bg-sunken [&::-webkit-progress-value]:bg-accent"
      />
    </Card>
  );
}
