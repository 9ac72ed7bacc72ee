import { ActionIcon, useComputedColorScheme, useMantineColorScheme } from '@mantine/core';
import type { Principal } from '@sluice/contracts';
import { LogOut, Moon, Sun } from 'lucide-react';
import { Link, useLocation } from 'wouter';
import { CONSOLE_PATH, send } from '../api/client.ts';
import { useAction, useStatus } from '../api/queries.ts';
import { Tag } from '../ui/tags.tsx';
import { GROUPS, routesFor } from './routes.ts';

function Footer({ name }: Principal) {
  // Suspending the transitions would inject a style element.
  const { setColorScheme } = useMantineColorScheme({ keepTransitions: true });
  const other = useComputedColorScheme() === 'dark' ? 'light' : 'dark';
  // Loading the page anew leaves nothing of this person in memory.
  const signOut = useAction(() => send('DELETE', '/session').then(() => location.assign(CONSOLE_PATH)));
  const labelled = (label: string) => ({ variant: 'subtle', color: 'gray', title: label, 'aria-label': label });
  return (
    <footer>
      <span className="line">{name}</span>
      <ActionIcon {...labelled(`Use the ${other} theme`)} onClick={() => setColorScheme(other)}>
        {other === 'dark' ? <Moon /> : <Sun />}
      </ActionIcon>
      <ActionIcon {...labelled('Sign out')} onClick={() => signOut.mutate()}>
        <LogOut />
      </ActionIcon>
    </footer>
  );
}

export function Navigation({ principal, onChoose }: { principal: Principal; onChoose?(): void }) {
  const [location] = useLocation();
  const { data: status } = useStatus(principal.admin);

  const linksIn = (group: string) =>
    routesFor(principal).flatMap(({ path, menu }) => {
      if (menu?.group !== group) return [];
      const waiting = (status && menu.waiting?.(status)) ?? 0;
      const isCurrent = location === path || location.startsWith(`${path}/`);

      return (
        <Link key={path} href={path} aria-current={isCurrent ? 'page' : undefined} onClick={onChoose}>
          <menu.icon />
          {menu.title}
          {waiting > 0 && <Tag tone="warn">{waiting}</Tag>}
        </Link>
      );
    });

  return (
    <nav className="navigation" aria-label="Pages">
      {GROUPS.map((group) => ({ group, links: linksIn(group) })).map(
        ({ group, links }) =>
          links.length > 0 && (
            <div key={group}>
              <h2>{group}</h2>
              {links}
            </div>
          ),
      )}
      <Footer {...principal} />
    </nav>
  );
}
