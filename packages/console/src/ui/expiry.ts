import { DAY_MS } from './format.ts';

export const EXPIRY_OPTIONS = [
  { value: '', label: 'Never' },
  ...['7', '30', '90', '365'].map((value) => ({ value, label: `In ${value} days` })),
];

/** The time that one of `EXPIRY_OPTIONS` stands for. */
export const toExpiry = (days: string) => (days ? new Date(Date.now() + Number(days) * DAY_MS) : undefined);
