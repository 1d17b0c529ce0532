"use client";

import copy from "copy-to-clipboard";
import { useState } from "react";
import { Button } from "./button.tsx";

export function CopyButton({ text, label = "Copy" }: { text: string; label?: string }) {
  const [copied, setCopied] = useState<string>();
  // The library also works over plain HTTP, where browsers withhold navigator.clipboard.
  const onClick = async () => (await copy(text)) && setCopied(text);
  return (
    <Button onClick={onClick} onBlur={() => setCopied(undefined)}>
      <span aria-live="polite">{copied === text ? "Copied" : label}</span>
    </Button>
  );
}
