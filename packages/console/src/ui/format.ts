const WHOLE = new Intl.NumberFormat('en');
const SHORT = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });
const SHARE = new Intl.NumberFormat('en', { style: 'percent', maximumFractionDigits: 1, roundingMode: 'trunc' });

export const whole = (value: number) => WHOLE.format(Math.round(value));
export const short = (value: number) => SHORT.format(value);
export const share = (part: number, total: number) => SHARE.format(total > 0 ? part / total : 0);
export const count = (value: number, noun: string) => `${whole(value)} ${noun}${value === 1 ? '' : 's'}`;

export function duration(ms: number | undefined): string {
  if (ms === undefined) return '–';
  return ms < 1000 ? `${short(ms)} ms` : `${short(ms / 1000)} s`;
}

export const listOrNothing = <Item>(items: Item[]) => (items.length > 0 ? items : undefined);
