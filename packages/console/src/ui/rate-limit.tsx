import { NumberInput } from '@mantine/core';
import type { RateLimit } from '@sluice/contracts';
import type { Draft } from './form.tsx';

/** An empty number input holds a string. */
type Typed = number | string;

export const rateValues = (limit?: RateLimit): { calls: Typed; seconds: Typed } => ({
  calls: limit?.calls ?? '',
  seconds: limit?.seconds ?? 60,
});
type Values = ReturnType<typeof rateValues>;

export const rateLimitOf = ({ calls, seconds }: Values) =>
  calls ? { calls: Number(calls), seconds: Number(seconds) } : undefined;

export const RateLimitFields = ({ draft }: { draft: Draft<Values> }) => (
  <>
    <NumberInput label="Rate limit" placeholder="None" suffix=" calls" min={1} {...draft.control('calls')} />
    <NumberInput label="In each" suffix=" seconds" min={1} {...draft.control('seconds')} />
  </>
);
