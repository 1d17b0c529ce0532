import type { Metadata } from "next";
import { load } from "#app/page-data.ts";
import { StatusPage } from "#components/settings/status.tsx";

export const metadata: Metadata = { title: "Status" };

export default async function Status() {
  return <StatusPage initial={await load(({ health }) => health.read())} />;
}
