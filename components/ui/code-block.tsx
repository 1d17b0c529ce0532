import { CopyButton } from "./copy-button.tsx";

/** Text to paste into a terminal or a file. */
export function CodeBlock({ caption, children }: { caption?: string; children: string }) {
  return (
    <div className="flex items-start gap-3 rounded-lg border bg-page py-2 pr-2 pl-3 text-xs">
      <div className="min-w-0 grow self-center">
        {caption && <p className="text-muted">{caption}</p>}
        <pre className="wrap-anywhere whitespace-pre-wrap leading-relaxed">{children}</pre>
      </div>
      <CopyButton text={children} className="h-7! px-2! print:hidden" />
    </div>
  );
}
