export const DAY_MS = 86_400_000;

const INTEGER = new Intl.NumberFormat('en');
const COMPACT = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });
const PERCENT = new Intl.NumberFormat('en', { style: 'percent', maximumFractionDigits: 1, roundingMode: 'trunc' });

export const formatInteger = (value: number) => INTEGER.format(Math.round(value));
export const formatCompact = (value: number) => COMPACT.format(value);
export const formatPercent = (part: number, total: number) => (total > 0 ? PERCENT.format(part / total) : '–');
export const formatCount = (value: number, noun: string) => `${formatInteger(value)} ${noun}${value === 1 ? '' : 's'}`;

export function formatDuration(ms: number | undefined): string {
  if (ms === undefined) return '–';
  return ms < 1000 ? `${formatCompact(ms)} ms` : `${formatCompact(ms / 1000)} s`;
}

export const undefinedIfEmpty = <Item>(items: Item[]) => (items.length > 0 ? items : undefined);
