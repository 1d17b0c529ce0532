"use client";

import clsx from "clsx";
import { usePathname } from "next/navigation";
import { Link } from "./link.tsx";

/** `also` is another path under which the tab is the current one. A phone has no room for the label's `ending`. */
export type Tab = { href: string; label: string; ending?: string; also?: string };

const LOOKS = {
  underlined: {
    list: "gap-x-3 max-sm:w-full max-sm:justify-between sm:gap-x-5",
    tab: "border-transparent border-b-2 py-2 -outline-offset-2 aria-[current]:border-accent aria-[current]:text-ink sm:py-3",
  },
  pills: { list: "gap-1", tab: "rounded-lg px-3 py-1.5 aria-[current]:bg-accent/10 aria-[current]:text-accent" },
};

type Props = { label: string; tabs: Tab[]; look?: keyof typeof LOOKS; className?: string };

export function Tabs({ label, tabs, look = "underlined", className }: Props) {
  const pathname = usePathname();
  const matches = ({ href, also }: Tab) =>
    [href.split("?")[0], also].some((path) => pathname === path || pathname.startsWith(`${path}/`));
  const current = tabs.findLast(matches);
  return (
    <nav aria-label={label} className={clsx("flex flex-wrap", LOOKS[look].list, className)}>
      {tabs.map((tab) => (
        <Link
          key={tab.href}
          href={tab.href}
          aria-current={tab === current ? "page" : undefined}
          className={clsx("whitespace-nowrap font-medium text-muted hover:text-ink", LOOKS[look].tab)}
        >
          {tab.label}
          {tab.ending && <span className="max-sm:sr-only"> {tab.ending}</span>}
        </Link>
      ))}
    </nav>
  );
}
