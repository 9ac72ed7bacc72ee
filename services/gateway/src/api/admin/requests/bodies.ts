import { messageOf, SluiceError } from '@sluice/contracts';
import { parseExact } from '@sluice/exact-json';
import type { App } from '@sluice/service';
import type { Gateway } from '../../gateway.ts';
import { coerceSchemaNumbers } from './schema-numbers.ts';

function parseBody(text: string, maxDepth: number): unknown {
  try {
    return text === '' ? {} : parseExact(text, maxDepth);
  } catch (error) {
    // The parser's message quotes the text around the error, which may contain a secret.
    const problem = error instanceof SyntaxError ? 'The body is not valid JSON.' : `${messageOf(error)}.`;
    throw new SluiceError('request_invalid', problem);
  }
}

/** Parses JSON bodies without rounding numbers, since a tool's default arguments may contain a 64-bit id. */
export function useExactJsonBodies(api: App, { configStore }: Gateway) {
  api.removeAllContentTypeParsers();
  api.addContentTypeParser(
    'application/json',
    { parseAs: 'string' },
    async (_request: unknown, text: string | Buffer) =>
      parseBody(String(text), configStore.snapshot.settings.limits.jsonDepth),
  );

  const compile = api.validatorCompiler;
  if (!compile) return;
  api.setValidatorCompiler((route) => {
    const validate = compile(route);
    return route.httpPart === 'body' ? (body) => validate(coerceSchemaNumbers(route.schema, body)) : validate;
  });
}
