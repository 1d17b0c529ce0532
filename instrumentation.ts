/** Next.js calls this once, before the first request. The runtime has threads, so it is loaded unbundled. */
export async function register(): Promise<void> {
  if (process.env.NEXT_RUNTIME !== "nodejs") return;
  const { pathToFileURL } = process.getBuiltinModule("node:url");
  const { href } = pathToFileURL(`${process.env.POOLGLASS_PACKAGE_DIR}/dist/boot.js`);
  const runtime: typeof import("#lib/runtime/boot.ts") = await import(/* turbopackIgnore: true */ href);
  await runtime.bootUnderNext();
}
