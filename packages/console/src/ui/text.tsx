import { ActionIcon, CopyButton } from '@mantine/core';
import { Check, Copy } from 'lucide-react';
import type { ReactNode } from 'react';
import { DAY_MS } from './format.ts';

/** Characters that are invisible, look like a space, or change the direction of text. */
const INVISIBLE = /(?:(?![ \n])[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}\u2800])+/gu;

export const hasInvisible = (text: string) => text.search(INVISIBLE) >= 0;

const escapeCodePoints = (run: string) =>
  [...run].map((character) => `\\u{${character.codePointAt(0)?.toString(16)}}`).join('');

/** Shows text under review in its stored order, with invisible characters as highlighted escapes. */
export function EscapedText({ text }: { text: string }) {
  const pieces: ReactNode[] = [];
  let end = 0;
  for (const { 0: run, index } of text.matchAll(INVISIBLE)) {
    pieces.push(text.slice(end, index), <mark key={index}>{escapeCodePoints(run)}</mark>);
    end = index + run.length;
  }
  return (
    <bdo dir="ltr">
      {pieces}
      {text.slice(end)}
    </bdo>
  );
}

interface CodeProps {
  label: string;
  text: string;
  /** Escapes invisible characters and shows the full height, so that nothing is hidden from a reviewer. */
  exact?: boolean;
}

export const CodeBlock = ({ label, text, exact }: CodeProps) => (
  <section
    className="code"
    aria-label={label}
    data-whole={exact}
    data-dense={/^[[{]/.test(text) && !text.includes('\n')}
  >
    <pre>{exact ? <EscapedText text={text} /> : text}</pre>
    <CopyButton value={text}>
      {({ copied, copy }) => (
        <ActionIcon variant="default" aria-label={copied ? 'Copied' : `Copy: ${label}`} onClick={copy}>
          {copied ? <Check /> : <Copy />}
        </ActionIcon>
      )}
    </CopyButton>
  </section>
);

const RELATIVE = new Intl.RelativeTimeFormat('en');
const UNITS = [
  ['day', DAY_MS],
  ['hour', 3_600_000],
  ['minute', 60_000],
] as const;

function formatRelativeTime(at: string): string {
  const ms = Date.parse(at) - Date.now();
  const [unit, size] = UNITS.find(([, size]) => Math.abs(ms) >= size) ?? [];
  if (unit) return RELATIVE.format(Math.round(ms / size), unit);
  return ms > 5000 ? 'within a minute' : 'just now';
}

const DATE_TIME = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'medium' });
export const formatDateTime = (at: string) => DATE_TIME.format(new Date(at));

export const RelativeTime = ({ at, fallback }: { at: string | undefined; fallback?: string }) =>
  at ? (
    <time dateTime={at} title={formatDateTime(at)}>
      {formatRelativeTime(at)}
    </time>
  ) : (
    <span className="muted">{fallback}</span>
  );
