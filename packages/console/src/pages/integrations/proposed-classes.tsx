import { Checkbox } from '@mantine/core';
import type { ClassProposal } from '@sluice/contracts';
import { useState } from 'react';
import { encodedPath, send } from '../../api/client.ts';
import { notify, useList, useSubmit } from '../../api/queries.ts';
import { DialogButton } from '../../ui/dialog.tsx';
import { Form } from '../../ui/form.tsx';
import { formatCount } from '../../ui/format.ts';
import { Notice } from '../../ui/states.tsx';
import { AccessTag } from '../../ui/tags.tsx';
import { EscapedText } from '../../ui/text.tsx';

const MAX_DESCRIPTION_LENGTH = 160;

function ClassesForm({ path, proposals, close }: { path: string; proposals: ClassProposal[]; close(): void }) {
  // The list stays as it was when the dialog opened, so that only definitions that were shown can be accepted.
  const [shown] = useState(proposals);
  const digests = (items: ClassProposal[]) => items.map(({ digest }) => digest);
  // After a first review, a proposal that is not accepted may have been left out on purpose.
  const accepted = shown.filter((proposal) => proposal.accepted);
  const [ticked, setTicked] = useState(digests(accepted.length > 0 ? accepted : shown));
  const save = useSubmit(
    () =>
      send('PATCH', path, { accept: ticked, withdraw: digests(shown).filter((digest) => !ticked.includes(digest)) }),
    () => {
      notify('Saved the classes.');
      close();
    },
  );
  return (
    <Form mutation={save} submitLabel={`Accept ${formatCount(ticked.length, 'proposal')}`}>
      <p>
        These are guesses from names and descriptions. Tick only the tools that do no more than they say. A class ends
        when its tool's definition changes.
      </p>
      <Checkbox.Group aria-label="Proposed classes" value={ticked} onChange={setTicked}>
        {shown.map(({ digest, tool, access, description }) => (
          <Checkbox
            key={digest}
            value={digest}
            mb="xs"
            label={
              <>
                <EscapedText text={tool} /> <AccessTag access={access} />
              </>
            }
            description={description.slice(0, MAX_DESCRIPTION_LENGTH)}
          />
        ))}
      </Checkbox.Group>
    </Form>
  );
}

/** Offers an admin the classes that are proposed for an integration's tools without hints. */
export function ProposedClasses({ name }: { name: string }) {
  const path = encodedPath`/integrations/${name}/classes`;
  const { data: proposals = [] } = useList<ClassProposal>(path, { poll: true });
  if (proposals.length === 0) return null;
  const open = proposals.filter(({ accepted }) => !accepted).length;
  const review = (
    <DialogButton label="Review classes" title="Proposed classes" button={{ size: 'xs', variant: 'default' }}>
      {(close) => <ClassesForm path={path} proposals={proposals} close={close} />}
    </DialogButton>
  );
  return open > 0 ? (
    <Notice title={`A less strict class is proposed for ${formatCount(open, 'tool')}`} action={review}>
      The server gives no hints for them, so Sluice assumes the worst, and they may ask for approval needlessly.
    </Notice>
  ) : (
    <Notice title={`Proposed classes are in force for ${formatCount(proposals.length, 'tool')}`} action={review}>
      The server gives no hints for them.
    </Notice>
  );
}
