/** Next.js calls this once, before the first request. The runtime has threads, so it is loaded unbundled. */
export async function register(): Promise<void> {
  if (process.env.NEXT_RUNTIME !== "nodejs") return;
  const boot: typeof import("#lib/runtime/boot.ts") = await import(
    /* turbopackIgnore: true */ `${process.env.POOLGLASS_BOOT_URL}`
  );
  await boot.bootUnderNext();
}
