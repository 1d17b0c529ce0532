import type { ComponentProps } from "react";

export function Disclosure({ title, children, ...props }: ComponentProps<"details"> & { title: string }) {
  return (
    <details {...props}>
      <summary className="w-fit cursor-pointer py-0.5 font-medium text-accent">{title}</summary>
      <div className="mt-2 flex flex-col gap-3">{children}</div>
    </details>
  );
}
