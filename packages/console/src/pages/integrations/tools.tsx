import { Drawer, Group } from '@mantine/core';
import type { IntegrationDetail, Tool } from '@sluice/contracts';
import { splitName } from '@sluice/contracts/names';
import { Wrench } from 'lucide-react';
import { route } from '../../api/client.ts';
import { usePages } from '../../api/queries.ts';
import { useAddress } from '../../ui/address.ts';
import { Filter, useFilter } from '../../ui/form.tsx';
import { whole } from '../../ui/format.ts';
import { Card } from '../../ui/layout.tsx';
import { Empty, NoMatch } from '../../ui/states.tsx';
import { byName, type Column, LoadedTable, RowButton, Titled } from '../../ui/table.tsx';
import { AccessTag, Tag, Tags } from '../../ui/tags.tsx';
import { ToolPanel } from './tool.tsx';

export function Tools({ integration }: { integration: IntegrationDetail }) {
  const address = useAddress();
  const { search, filter } = useFilter();
  const tools = usePages<Tool>(route`/integrations/${integration.name}/tools`, { search });
  const chosen = address.get('tool');

  function nameOf({ name, description, suggestedDefaults }: Tool) {
    const tool = splitName(name)?.tool ?? name;
    return (
      <Titled about={description}>
        <RowButton onClick={() => address.set({ tool })}>{tool}</RowButton>{' '}
        {integration.settings.context?.includes(tool) && <Tag tone="accent">context helper</Tag>}
        {suggestedDefaults && <Tag tone="warn">limit suggested</Tag>}
      </Titled>
    );
  }
  const columns: Column<Tool>[] = [
    { title: 'Tool', kind: 'main', cell: nameOf },
    { title: 'Aliases', cell: (tool) => <Tags of={[...tool.aliases, ...tool.addedAliases]} most={2} /> },
    { title: 'Class', cell: ({ access }) => <AccessTag access={access} /> },
    { title: 'Tokens', kind: 'number', cell: ({ tokens }) => whole(tokens) },
  ];
  const none = (
    <Empty icon={Wrench} title="No tools">
      They appear once the server has listed them, and any that are held have been accepted.
    </Empty>
  );

  return (
    <>
      <Group>
        <Filter label="Filter tools" {...filter} />
      </Group>
      <Card flush>
        <LoadedTable query={tools} columns={columns} keyOf={byName} empty={search ? <NoMatch /> : none} />
      </Card>
      <Drawer
        opened={chosen !== ''}
        onClose={() => address.set({ tool: null })}
        position="right"
        size="lg"
        title={chosen}
      >
        {chosen && <ToolPanel integration={integration} ownName={chosen} />}
      </Drawer>
    </>
  );
}
