import clsx from "clsx";
import type { ComponentProps } from "react";

const VARIANTS = {
  primary: "border-accent bg-accent text-on-accent hover:opacity-90",
  plain: "bg-surface hover:bg-sunken",
  danger: "bg-surface text-critical hover:bg-critical/10",
};

type Variant = keyof typeof VARIANTS;

/** For links that look like buttons. */
export const buttonClass = (variant: Variant = "plain") =>
  clsx(
    "inline-flex h-9 shrink-0 cursor-pointer items-center justify-center gap-1.5 whitespace-nowrap rounded-lg border px-3 font-medium disabled:cursor-not-allowed disabled:opacity-50",
    VARIANTS[variant],
  );

export function Button({ variant, className, ...props }: ComponentProps<"button"> & { variant?: Variant | "link" }) {
  return (
    <button
      type="button"
      className={clsx(variant === "link" ? "link disabled:opacity-50" : buttonClass(variant), className)}
      {...props}
    />
  );
}
