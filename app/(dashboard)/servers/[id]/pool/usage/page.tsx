export { ReportedUsage as default } from "#components/pool/reported-usage.tsx";
