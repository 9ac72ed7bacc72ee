import { type Cell, numberOf } from './cells.ts';

const ISO_TIME =
  /^(\d{4}-\d\d-\d\d|\d{4}\/\d\d\/\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|UTC|[+-]\d\d:?\d\d|[+-]\d\d)?)?$/;
/** The commonest forms, whose fields stand at fixed places. Reading them there is several times quicker than parsing. */
const UTC_TIME =
  /^[12]\d{3}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])(?:T(?:[01]\d|2[0-3])(?::[0-5]\d){2}(?:\.\d{3,9})?Z)?$/;
const ZERO = '0'.charCodeAt(0);
/** A number is a Unix time if, in one of these units, it falls between 1990 and 2100. */
const UNITS_PER_MILLISECOND = [1e-3, 1, 1e3, 1e6];
const [EARLIEST, LATEST] = [Date.UTC(1990, 0), Date.UTC(2100, 0)];

/** The digits from `start` to `end` as a number; 0 if the text stops short of them. */
function field(text: string, start: number, end: number): number {
  let number = 0;
  if (end <= text.length) for (let at = start; at < end; at++) number = number * 10 + text.charCodeAt(at) - ZERO;
  return number;
}

function utcTimeOf(text: string): number {
  const day = Date.UTC(field(text, 0, 4), field(text, 5, 7) - 1, field(text, 8, 10));
  const seconds = field(text, 11, 13) * 3600 + field(text, 14, 16) * 60 + field(text, 17, 19);
  return day + seconds * 1000 + field(text, 20, 23);
}

/** Milliseconds since 1970 for an ISO 8601 time, or one as 2026/01/31, in UTC unless it names a zone; or else NaN. */
export function isoTimeOf(cell: Cell): number {
  if (typeof cell === 'string' && UTC_TIME.test(cell)) return utcTimeOf(cell);
  const match = typeof cell === 'string' && ISO_TIME.exec(cell);
  if (!match) return Number.NaN;
  const [, date = '', time = '00:00', zone = 'UTC'] = match;
  return Date.parse(
    `${date.replaceAll('/', '-')}T${time}${zone === 'UTC' ? 'Z' : zone.length === 3 ? `${zone}:00` : zone}`,
  );
}

/** The same, also for a Unix time in seconds, milliseconds, microseconds or nanoseconds. */
export function timeOf(cell: Cell): number {
  const number = numberOf(cell);
  if (Number.isNaN(number)) return isoTimeOf(cell);
  const units = UNITS_PER_MILLISECOND.find((units) => number >= EARLIEST * units && number < LATEST * units);
  return units ? Math.round(number / units) : Number.NaN;
}

export const isTime = (cell: Cell): boolean => !Number.isNaN(timeOf(cell));

export const formatTime = (time: number): string => new Date(time).toISOString().replace('.000', '');

export function formatDuration(milliseconds: number): string {
  const seconds = milliseconds / 1000;
  const parts = { d: seconds / 86_400, h: (seconds / 3600) % 24, m: (seconds / 60) % 60 };
  const whole = Object.entries(parts).map(([unit, count]) => (count >= 1 ? Math.floor(count) + unit : ''));
  return whole.join('') + (milliseconds % 60_000 ? `${(milliseconds % 60_000) / 1000}s` : '');
}
