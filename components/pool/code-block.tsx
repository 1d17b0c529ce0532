export function CodeBlock({ children }: { children: string }) {
  return (
    <pre className="wrap-anywhere whitespace-pre-wrap rounded-lg bg-sunken p-3 text-xs leading-relaxed">{children}</pre>
  );
}
