"use client";

import copy from "copy-to-clipboard";
import { useState } from "react";
import { Button } from "./button.tsx";

type Props = { text: string; label?: string; className?: string };

export function CopyButton({ text, label = "Copy", className }: Props) {
  const [copied, setCopied] = useState<string>();
  // The library also works over plain HTTP, where browsers withhold navigator.clipboard.
  const onClick = async () => (await copy(text)) && setCopied(text);
  return (
    <Button className={className} onClick={onClick} onBlur={() => setCopied(undefined)}>
      <span aria-live="polite">{copied === text ? "Copied" : label}</span>
    </Button>
  );
}
