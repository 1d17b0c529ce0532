import NextLink from "next/link";
import type { ComponentProps } from "react";

/** Never prefetched: each page is rendered on request from live data, and a table can hold hundreds of links. */
export const Link = (props: ComponentProps<typeof NextLink>) => (
  <NextLink prefetch={false} className="link" {...props} />
);
