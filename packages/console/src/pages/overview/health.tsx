import type { Integration, Status } from '@sluice/contracts';
import { Link } from 'wouter';
import { count } from '../../ui/format.ts';
import { Notice } from '../../ui/states.tsx';
import { isUnconnected } from '../integrations/state.ts';

/** What needs an admin, the gravest first. */
export function Attention({ status, integrations }: { status: Status; integrations: Integration[] }) {
  const down = integrations.filter(isUnconnected);
  const chores = [
    { number: down.length, noun: 'integration', text: 'not connected', href: '/integrations?show=attention' },
    { number: status.pendingApprovals, noun: 'call', text: 'waiting for approval', href: '/approvals' },
    { number: status.pendingReviews, noun: 'definition', text: 'to review', href: '/integrations?show=attention' },
  ].filter(({ number }) => number > 0);
  return (
    <>
      {!status.databaseUp && (
        <Notice tone="bad" title="The database does not answer">
          Writes are refused now, and reads will be shortly.
        </Notice>
      )}
      {!status.searchUp && (
        <Notice tone="bad" title="Search does not answer">
          Agents can still run the tools whose names they know.
        </Notice>
      )}
      {status.configurationError && (
        <Notice tone="bad" title="The configuration file was refused, so the previous one still runs">
          <div className="prose mono">{status.configurationError}</div>
        </Notice>
      )}
      {chores.length > 0 && (
        <Notice tone="warn">
          {chores.map(({ number, noun, text, href }, index) => (
            <span key={noun}>
              {index > 0 && <span className="quiet">{'\u2002·\u2002'}</span>}
              <Link href={href}>
                {count(number, noun)} {text}
              </Link>
            </span>
          ))}
        </Notice>
      )}
    </>
  );
}

export function Health({ status, integrations }: { status: Status; integrations: Integration[] }) {
  const isUp = status.databaseUp && status.searchUp;
  const facts = [
    isUp ? 'Healthy' : 'Degraded',
    count(integrations.length, 'integration'),
    count(
      integrations.reduce((total, { toolCount }) => total + toolCount, 0),
      'tool',
    ),
    status.embedded ? 'embedded database' : `${count(status.replicas, 'replica')} on Postgres`,
    `version ${status.version}`,
  ];
  return (
    <>
      <span className="state" data-tone={isUp ? 'good' : 'bad'} />
      {facts.join(' · ')}
    </>
  );
}
