import type { Metadata } from "next";
import { ReportedUsage } from "#components/pool/reported-usage.tsx";

export const metadata: Metadata = { title: "Reported usage" };

export default function UsagePage() {
  return <ReportedUsage />;
}
