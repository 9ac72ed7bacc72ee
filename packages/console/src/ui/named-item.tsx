// Toolsets, scripts, hooks and webhooks are each edited in a dialog, and are read-only if the file declares them.
import type { Source } from '@sluice/contracts';
import type { ComponentProps, ReactNode } from 'react';
import { encodedPath, ifVersion, send } from '../api/client.ts';
import { ConfirmButton, DialogButton, ROW_BUTTON } from './dialog.tsx';
import type { Fields } from './fields.ts';
import { EditForm } from './form.tsx';
import { NameInput } from './inputs.tsx';
import { FromFileNotice } from './states.tsx';

interface NamedItem {
  name: string;
  source: Source;
  version: string;
}

interface FormProps {
  /** Absent for a new item, whose name is then asked for. */
  item?: NamedItem;
  form: ComponentProps<typeof EditForm>['form'] & Pick<Fields<{ name: string }>, 'text'>;
  children: ReactNode;
}

export const ItemForm = ({ item, form, children }: FormProps) => (
  <div className="page">
    {item?.source === 'file' && <FromFileNotice />}
    <EditForm form={form} readOnly={item?.source === 'file'}>
      {!item && <NameInput {...form.text('name')} data-autofocus />}
      {children}
    </EditForm>
  </div>
);

interface ActionProps {
  /** The collection's path in the API. */
  list: string;
  item: NamedItem;
  editor(close: () => void): ReactNode;
  editorSize?: string;
  /** What removing it means. */
  consequence: string;
}

export const ItemActions = ({
  list,
  item: { name, source, version },
  editor,
  editorSize,
  consequence,
}: ActionProps) => (
  <>
    <DialogButton label={source === 'file' ? 'View' : 'Edit'} title={name} button={ROW_BUTTON} size={editorSize}>
      {editor}
    </DialogButton>
    {source === 'api' && (
      <ConfirmButton
        label="Remove"
        title={`Remove ${name}?`}
        action={() => send('DELETE', list + encodedPath`/${name}`, undefined, ifVersion(version))}
        successMessage={`Removed ${name}.`}
      >
        {consequence}
      </ConfirmButton>
    )}
  </>
);
