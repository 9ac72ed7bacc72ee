import { NativeSelect, Tabs } from '@mantine/core';
import { useNames } from '../../api/queries.ts';
import { useAddress } from '../../ui/address.ts';
import { Page } from '../../ui/layout.tsx';
import { Run } from './run.tsx';
import { Search } from './search.tsx';

export function PlaygroundPage() {
  const address = useAddress();
  const role = address.get('role') || 'standard';
  const tool = address.get('tool');
  const roles = (
    <NativeSelect
      label="As the role"
      w="12rem"
      data={useNames('/roles')}
      value={role}
      onChange={(event) => address.set({ role: event.currentTarget.value })}
    />
  );
  return (
    <Page title="Playground" lead="Search and run as an agent does, and read exactly what it would." actions={roles}>
      <Tabs
        keepMounted
        value={address.get('tab') || (tool ? 'run' : 'search')}
        onChange={(tab) => address.set({ tab })}
      >
        <Tabs.List mb="lg">
          <Tabs.Tab value="search">Search</Tabs.Tab>
          <Tabs.Tab value="run">Run</Tabs.Tab>
        </Tabs.List>
        <Tabs.Panel value="search">
          <Search role={role} onRun={(tool) => address.set({ tool, tab: 'run' })} />
        </Tabs.Panel>
        <Tabs.Panel value="run">
          <Run key={tool} role={role} initialTool={tool} />
        </Tabs.Panel>
      </Tabs>
    </Page>
  );
}
