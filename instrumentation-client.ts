// Zod would try `new Function`, which the Content-Security-Policy forbids and reports. This is read when it loads.
Object.assign(globalThis, { __zod_globalConfig: { jitless: true } });
