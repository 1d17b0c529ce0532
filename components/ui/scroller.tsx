import clsx from "clsx";
import type { ComponentProps } from "react";

/** What overflows scrolls here, by keyboard too, and never widens the page. */
export function Scroller({ className, ...props }: ComponentProps<"div">) {
  // biome-ignore lint/a11y/noNoninteractiveTabindex: Safari lets the arrow keys scroll only what has the focus
  return <div tabIndex={0} className={clsx("hints-at-more relative overflow-auto", className)} {...props} />;
}
