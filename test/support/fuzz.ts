/** Fixed and quick under `npm test`. `npm run fuzz` sets both variables for a long run with a new seed. */
export const fuzzOptions = (numRuns = 200) => ({
  seed: Number(process.env.FUZZ_SEED ?? 20261225),
  numRuns: Math.ceil(numRuns * Number(process.env.FUZZ_FACTOR ?? 1)),
});
