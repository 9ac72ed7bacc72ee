import { NumberInput } from '@mantine/core';
import type { ContextCosts } from '@sluice/contracts';
import { Scale } from 'lucide-react';
import { useState } from 'react';
import { useComputed } from '../../api/queries.ts';
import { useDraft } from '../../ui/form.tsx';
import { Card, Page } from '../../ui/layout.tsx';
import { Empty, Loaded } from '../../ui/states.tsx';
import { byName } from '../../ui/table.tsx';
import { Choice } from './choice.tsx';
import { Comparison, Headline } from './comparison.tsx';
import { type Assumptions, allListed, onDemand } from './estimate.ts';

const FIELDS: [keyof Assumptions, string][] = [
  ['turns', 'Model turns in a task'],
  ['searches', 'Searches in a task'],
  ['replyTokens', 'Tokens in a reply'],
  ['windowTokens', 'Context window'],
  ['dollarsPerMillion', '$ per million tokens'],
];

function Explorer({ costs, chosen, choose }: { costs: ContextCosts; chosen: string[]; choose(names: string[]): void }) {
  const { values: assumptions, set } = useDraft<Assumptions>({
    turns: 10,
    searches: 3,
    replyTokens: costs.searchTokens,
    windowTokens: 200_000,
    dollarsPerMillion: 3,
  });
  const catalogTokens = costs.integrations.reduce(
    (total, { name, tokens }) => total + (chosen.includes(name) ? tokens : 0),
    0,
  );
  const estimates = {
    listed: allListed(catalogTokens, assumptions),
    found: onDemand(costs.helperTokens, assumptions),
    assumptions,
  };
  return (
    <>
      <Headline {...estimates} />
      <Card
        title="Assumptions"
        lead="Each search is a further turn, and its reply, taken at its ceiling, stays in the context. Prompt caching is left out."
      >
        <div className="fields">
          {FIELDS.map(([name, label]) => (
            <NumberInput
              key={name}
              label={label}
              thousandSeparator=","
              allowDecimal={name === 'dollarsPerMillion'}
              defaultValue={assumptions[name]}
              onChange={(value) => set({ [name]: Number(value) })}
            />
          ))}
        </div>
      </Card>
      <div className="columns">
        <Comparison {...estimates} />
        <Choice costs={costs.integrations} chosen={chosen} onChange={choose} />
      </div>
    </>
  );
}

export function ContextPage() {
  const [chosen, choose] = useState<string[]>();
  const query = useComputed<ContextCosts>('/context', { integrations: chosen }, { steady: true });
  const none = (
    <Card flush>
      <Empty icon={Scale} title="Nothing to compare yet">
        Add an integration, and see here what its tools would cost an agent.
      </Empty>
    </Card>
  );
  return (
    <Page
      title="Context explorer"
      lead="Listing every tool against finding them on demand, from the real definitions, in o200k_base tokens."
    >
      <Loaded query={query}>
        {(costs) =>
          costs.integrations.length > 0 ? (
            <Explorer costs={costs} chosen={chosen ?? costs.integrations.map(byName)} choose={choose} />
          ) : (
            none
          )
        }
      </Loaded>
    </Page>
  );
}
