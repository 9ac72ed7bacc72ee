import { Detection, IntegrationSettings, IntegrationTestResult, SluiceError } from '@sluice/contracts';
import type { App } from '@sluice/service';
import { needsSignIn } from '../../../integrations/connections/sharing.ts';
import type { Gateway } from '../../gateway.ts';
import { validateSubmittedIntegration } from './checks.ts';
import { testIntegration } from './trial.ts';

/** What messages call a server that has no name yet. */
const NAME = 'server';
const DOCUMENT_PATH = /\.(json|ya?ml)$|openapi|swagger|api-docs/i;

/** Tries the URL as each kind, the likelier first. If neither works, the failure is that of the likelier. */
async function detect(gateway: Gateway, settings: IntegrationSettings, url: string): Promise<Detection> {
  const { url: _url, auth, ...rest } = settings;
  const tests: Record<Detection['kind'], () => Promise<IntegrationTestResult>> = {
    mcp: () => testIntegration(gateway, NAME, settings),
    // Nobody has signed in yet, but most documents are public.
    openapi: () => testIntegration(gateway, NAME, { ...rest, openapi: url, ...(!needsSignIn(settings) && { auth }) }),
  };
  const [likelier, other] = DOCUMENT_PATH.test(new URL(url).pathname)
    ? (['openapi', 'mcp'] as const)
    : (['mcp', 'openapi'] as const);
  const first = { kind: likelier, ...(await tests[likelier]()) };
  // An MCP server that needs a sign-in passes its test without having answered as one.
  if (needsSignIn(settings) && likelier === 'openapi') return { ...first, ok: true };
  if (first.ok && !needsSignIn(settings)) return first;
  const second = await tests[other]();
  return second.ok ? { kind: other, ...second } : first;
}

/** Routes that try a server before it is added. */
export function trialRoutes(api: App, gateway: Gateway) {
  const tags = ['integrations'];

  api.post(
    '/integrations/test',
    {
      schema: {
        tags,
        summary: "List a server's tools, and store nothing",
        body: IntegrationSettings,
        response: { 200: IntegrationTestResult },
      },
    },
    ({ body }) => {
      validateSubmittedIntegration(gateway.options, NAME, body);
      return testIntegration(gateway, NAME, body);
    },
  );

  api.post(
    '/integrations/detect',
    {
      schema: {
        tags,
        summary: 'Find out whether a URL is an MCP server or an OpenAPI document, and store nothing',
        body: IntegrationSettings,
        response: { 200: Detection },
      },
    },
    ({ body }) => {
      validateSubmittedIntegration(gateway.options, NAME, body);
      if (!body.url || body.openapi)
        throw new SluiceError('request_invalid', 'Give the address as "url", and no "openapi".', '');
      return detect(gateway, body, body.url);
    },
  );
}
