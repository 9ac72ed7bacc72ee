import { Button } from '@mantine/core';
import type { Integration, Key } from '@sluice/contracts';
import { Link } from 'wouter';
import { Card } from '../../ui/layout.tsx';
import { Tag } from '../../ui/tags.tsx';

/** Shown until there is an integration, and either an agent's key has been used or a tool has run. */
export function FirstSteps({ integrations, keys, calls }: { integrations: Integration[]; keys: Key[]; calls: number }) {
  const steps = [
    {
      title: 'Add an integration',
      text: "Give an MCP server's URL or command, or paste the configuration that your client already has.",
      link: { href: '/integrations?add=1', children: 'Add integration' },
      isDone: integrations.length > 0,
    },
    {
      title: 'Connect an agent',
      text: 'Create a key, and copy its snippet into your client, such as Claude Code, Cursor or Codex.',
      link: { href: '/keys?add=1', children: 'Create key' },
      isDone: keys.some(({ lastUsedAt }) => lastUsedAt),
    },
    {
      title: 'Run a tool',
      text: 'Ask your agent for something, or search and run as it would, and see what it reads.',
      link: { href: '/playground', children: 'Open the playground' },
      isDone: calls > 0,
    },
  ];
  const next = steps.find(({ isDone }) => !isDone);
  if (integrations.length > 0 && steps.filter(({ isDone }) => isDone).length > 1) return null;
  return (
    <Card title="Get started" subtitle="One endpoint for all your tools, at a fraction of the context.">
      <ol className="steps">
        {steps.map((step, index) => (
          <li key={step.title}>
            <h3>
              <Tag tone={step.isDone ? 'good' : 'accent'}>{step.isDone ? 'Done' : index + 1}</Tag>
              {step.title}
            </h3>
            <p className="muted">{step.text}</p>
            <Button component={Link} variant={step === next ? 'filled' : 'default'} {...step.link} />
          </li>
        ))}
      </ol>
    </Card>
  );
}
