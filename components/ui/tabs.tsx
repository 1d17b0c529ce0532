"use client";

import clsx from "clsx";
import { usePathname } from "next/navigation";
import { Link } from "./link.tsx";

/** `also` is another path under which the tab is the current one. */
export type Tab = { href: string; label: string; also?: string };

export function Tabs({ label, tabs, className }: { label: string; tabs: Tab[]; className?: string }) {
  const pathname = usePathname();
  const matches = ({ href, also }: Tab) =>
    [href.split("?")[0], also].some((path) => pathname === path || pathname.startsWith(`${path}/`));
  const current = tabs.findLast(matches);
  return (
    <nav aria-label={label} className={clsx("flex flex-wrap gap-x-4 sm:gap-x-5", className)}>
      {tabs.map((tab) => (
        <Link
          key={tab.href}
          href={tab.href}
          aria-current={tab === current ? "page" : undefined}
          className="whitespace-nowrap border-transparent border-b-2 py-2 sm:py-3 font-medium text-muted -outline-offset-2 hover:text-ink aria-[current]:border-accent aria-[current]:text-ink"
        >
          {tab.label}
        </Link>
      ))}
    </nav>
  );
}
