import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { route, send } from '../api/client.ts';
import { Confirm } from './dialog.tsx';

interface Props {
  /** The path of its list, in the API and in the console alike. */
  list: '/integrations' | '/roles';
  name: string;
  children: ReactNode;
}

/** Removes what a page is about, and goes back to its list. */
export function Remove({ list, name, children }: Props) {
  const [, navigate] = useLocation();
  const remove = () => send('DELETE', list + route`/${name}`).then(() => navigate(list));
  return (
    <Confirm
      label="Remove"
      title={`Remove ${name}?`}
      button={{ variant: 'subtle', color: 'red' }}
      action={remove}
      done={`Removed ${name}.`}
    >
      {children}
    </Confirm>
  );
}
