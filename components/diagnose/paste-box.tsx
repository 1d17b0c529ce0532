"use client";

import type { ClipboardEvent, DragEvent } from "react";
import { Button, buttonClass } from "#components/ui/button.tsx";
import { MAX_PASTE_BYTES } from "#lib/findings/diagnose.ts";
import { formatBytes } from "#lib/model/format.ts";

/** A text area takes seconds to lay out megabytes, so longer text is read without being shown. */
const SHOWN_CHARACTERS = 200_000;

type Props = { text: string; onText: (text: string) => void; onTooLarge: () => void };

export function PasteBox({ text, onText, onTooLarge }: Props) {
  const isShown = text.length <= SHOWN_CHARACTERS;
  const open = async (file?: File) => file && (file.size > MAX_PASTE_BYTES ? onTooLarge() : onText(await file.text()));

  function onPaste(event: ClipboardEvent) {
    const pasted = event.clipboardData.getData("text");
    if (pasted.length <= SHOWN_CHARACTERS) return;
    event.preventDefault();
    onText(pasted);
  }
  function onDrop(event: DragEvent) {
    if (event.dataTransfer.files.length === 0) return;
    event.preventDefault();
    open(event.dataTransfer.files[0]);
  }

  return (
    <div className="flex flex-col gap-2">
      <textarea
        aria-label="Text to diagnose"
        wrap="off"
        spellCheck={false}
        rows={text ? 5 : 12}
        value={isShown ? text : ""}
        placeholder={
          isShown
            ? "id=7 addr=10.0.0.5:50412 fd=9 name=checkout age=86400 idle=86400 flags=N …"
            : `${formatBytes(text.length)} of text was read.`
        }
        onChange={(event) => onText(event.target.value)}
        onPaste={onPaste}
        onDrop={onDrop}
        onDragOver={(event) => event.preventDefault()}
        className="w-full rounded-xl border border-control bg-surface p-3 font-mono text-xs placeholder:text-muted"
      />
      <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
        <label className={`${buttonClass()} has-focus-visible:outline-2 has-focus-visible:outline-accent`}>
          Open a file
          <input type="file" className="sr-only" onChange={(event) => open(event.target.files?.[0])} />
        </label>
        {text && (
          <Button variant="link" onClick={() => onText("")}>
            Clear
          </Button>
        )}
        <p className="text-muted">Or drop one on the box. The text stays in this browser unless you save it.</p>
      </div>
    </div>
  );
}
