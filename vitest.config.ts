import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["tests/**/*.test.ts"],
    tags: [{ name: "slow", description: "It takes seconds, so `npm run test:slow` runs it, and `npm test` does not." }],
    // The timeout only ends a hung test, and measures nothing.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    globalSetup: "tests/support/scratch.ts",
    // No test changes a module, so a worker need not load them again for each file.
    isolate: false,
    // One more than the cores, since many tests wait for a process.
    maxWorkers: 3,
    // Loading extra certificates can double the start of each of those processes.
    env: { NODE_EXTRA_CA_CERTS: "" },
  },
});
