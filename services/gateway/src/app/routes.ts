import type { App } from '@sluice/service';
import { serveAdminApi } from '../api/admin/api.ts';
import type { Gateway } from '../api/gateway.ts';
import { serveMcp } from '../api/mcp/routes.ts';
import { serveAuthorization } from '../api/oauth-server/routes.ts';
import { serveCallerKeys } from '../api/web/caller-keys.ts';
import { connectPages } from '../api/web/connect.ts';
import { serveConsole } from '../api/web/console.ts';
import { servePages } from '../api/web/page.ts';
import { signInPages } from '../api/web/sign-in.ts';

export type McpEndpoint = Awaited<ReturnType<typeof serveMcp>>;

/** Registers each way into the gateway. */
export async function serveRoutes(app: App, gateway: Gateway): Promise<McpEndpoint> {
  const endpoint = await serveMcp(app, gateway);
  await serveAdminApi(app, gateway);
  await serveAuthorization(app, gateway);
  await serveConsole(app, gateway.options);
  await servePages(app, gateway.log, (pages) => {
    signInPages(pages, gateway);
    connectPages(pages, gateway);
  });
  serveCallerKeys(app, gateway.connections.delegation);
  return endpoint;
}
