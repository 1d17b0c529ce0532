import { CopyButton } from "./copy-button.tsx";

/** Text to paste into a terminal or a file. */
export function CodeBlock({ caption, children }: { caption?: string; children: string }) {
  return (
    <div className="flow-root rounded-lg border bg-page py-2 pr-2 pl-3 text-xs">
      <CopyButton text={children} className="float-right ml-2 h-6! px-2! print:hidden" />
      {caption && <p className="text-muted leading-6">{caption}</p>}
      <pre className="wrap-anywhere whitespace-pre-wrap py-0.5 leading-5">{children}</pre>
    </div>
  );
}
