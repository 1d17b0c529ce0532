import * as fc from "fast-check";

fc.configureGlobal({ seed: 6379, numRuns: 200 });
