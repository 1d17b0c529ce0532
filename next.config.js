process.env.NEXT_TELEMETRY_DISABLED = "1";
// instrumentation.ts is bundled, so it cannot find dist/ from its own address.
process.env.POOLGLASS_BOOT_URL = new URL("dist/boot.js", import.meta.url).href;

/** @type {import("next").NextConfig} */
export default {
  poweredByHeader: false,
  images: { unoptimized: true },
  turbopack: { root: import.meta.dirname },
  headers: async () => [
    {
      source: "/:path*",
      headers: [
        // Set-up and share links carry their secret in the address.
        { key: "Referrer-Policy", value: "same-origin" },
        { key: "X-Robots-Tag", value: "noindex, nofollow" },
        { key: "X-Content-Type-Options", value: "nosniff" },
        { key: "X-Frame-Options", value: "DENY" },
      ],
    },
    { source: "/share/:path*", headers: [{ key: "Referrer-Policy", value: "no-referrer" }] },
    // Pages get theirs from proxy.ts.
    { source: "/api/:path*", headers: [{ key: "Content-Security-Policy", value: "default-src 'none'" }] },
  ],
};
