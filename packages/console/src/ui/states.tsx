import { Button, Skeleton, Stack } from '@mantine/core';
import { CircleAlert, CircleCheck, Info, type LucideIcon, Search } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Tone } from './tags.tsx';

interface NoticeProps {
  tone?: Tone;
  title?: string;
  action?: ReactNode;
  children?: ReactNode;
}

export function Notice({ tone = 'plain', title, action, children }: NoticeProps) {
  const Icon = { plain: Info, accent: Info, good: CircleCheck, warn: CircleAlert, bad: CircleAlert }[tone];
  return (
    <div className="notice" data-tone={tone} role={tone === 'bad' ? 'alert' : 'status'}>
      <Icon />
      <div>
        {title && <strong>{title}</strong>}
        {children}
      </div>
      {action}
    </div>
  );
}

export const ErrorNotice = ({ error, action }: { error: Error | null; action?: ReactNode }) =>
  error && (
    <Notice tone="bad" action={action}>
      <div className="prose">{error.message}</div>
    </Notice>
  );

export const FromFileNotice = () => (
  <Notice>This is defined in the configuration file. Edit the file to change it.</Notice>
);

interface EmptyProps {
  icon: LucideIcon;
  title: string;
  action?: ReactNode;
  children?: ReactNode;
}

export const EmptyState = ({ icon: Icon, title, action, children }: EmptyProps) => (
  <div className="empty">
    <Icon />
    <strong>{title}</strong>
    <p className="muted">{children}</p>
    {action}
  </div>
);

export const NoMatch = () => (
  <EmptyState icon={Search} title="Nothing matches">
    Try fewer or other filters.
  </EmptyState>
);

const Loading = () => (
  <Stack p="lg" gap="sm" role="progressbar" aria-label="Loading">
    {['40%', '90%', '70%'].map((width) => (
      <Skeleton key={width} height={14} width={width} />
    ))}
  </Stack>
);

export interface Query<Data> {
  data: Data | undefined;
  error: Error | null;
  refetch(): unknown;
}

/** Renders a query's data once it has loaded. If a refetch fails, the error is shown above the last data. */
export function QueryResult<Data>({ query, children }: { query: Query<Data>; children(data: Data): ReactNode }) {
  const retry = (
    <Button variant="default" size="compact-sm" onClick={() => query.refetch()}>
      Try again
    </Button>
  );
  return (
    <>
      <ErrorNotice error={query.error} action={retry} />
      {query.data === undefined ? !query.error && <Loading /> : children(query.data)}
    </>
  );
}
