import type { Metadata } from "next";
import { PoolCalculator } from "#components/pool/pool-calculator.tsx";
import { PageHeading } from "#components/ui/page-heading.tsx";

export const metadata: Metadata = { title: "Pool calculator" };

export default function PoolPage() {
  return (
    <>
      <PageHeading
        title="Pool calculator"
        hint="Size a client's connection pool. The link to this page holds every input, so you can send it on."
      />
      <PoolCalculator />
    </>
  );
}
