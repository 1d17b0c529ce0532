import { Button } from "#components/ui/button.tsx";
import { Card } from "#components/ui/card.tsx";
import { CodeBlock } from "#components/ui/code-block.tsx";
import { EXAMPLE } from "./example.ts";

export function WhatToPaste({ onText }: { onText: (text: string) => void }) {
  return (
    <Card
      title="What to paste"
      hint="Run this with your usual -h and -p, and open the file above. A part of it, or text from a chat or a log, works too."
      actions={<Button onClick={() => onText(EXAMPLE)}>Try an example</Button>}
    >
      <CodeBlock>{"(redis-cli INFO; sleep 5; redis-cli INFO; redis-cli CLIENT LIST) > redis.txt"}</CodeBlock>
    </Card>
  );
}
