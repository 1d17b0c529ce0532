import type { Metadata } from "next";
import { load } from "#app/page-data.ts";
import { Dumps } from "#components/keys/dumps.tsx";

export const metadata: Metadata = { title: "RDB files" };

export default async function DumpsPage() {
  return <Dumps initial={{ reports: await load(({ keys }) => keys.reports(null)) }} />;
}
