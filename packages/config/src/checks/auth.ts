import { createPrivateKey, X509Certificate } from 'node:crypto';
import { type AuthSettings, httpAddress, type IntegrationSettings, isDelegation } from '@sluice/contracts';
import { type AuthKey, type AuthProblem, DELEGATION_KEYS, findDelegationProblem } from './delegation.ts';
import { isHeaderName } from './headers.ts';
import { findReservedParameter } from './oauth-parameters.ts';

const OAUTH_KEYS: AuthKey[] = [
  'issuer',
  'tokenUrl',
  'clientId',
  'clientSecret',
  'privateKey',
  'keyId',
  'certificate',
  'scopes',
  'resource',
  'parameters',
];
const KEYS_BY_TYPE: Record<AuthSettings['type'], AuthKey[]> = {
  oauth: [...OAUTH_KEYS, 'authorizationUrl', 'registrationUrl', 'shared'],
  'client-credentials': OAUTH_KEYS,
  ...DELEGATION_KEYS,
  token: ['header', 'prefix', 'query', 'cookie', 'env', 'instructions', 'shared'],
};
const URL_KEYS = ['issuer', 'authorizationUrl', 'tokenUrl', 'registrationUrl'] as const;

function canSign(pem: string): boolean {
  try {
    const { asymmetricKeyType, asymmetricKeyDetails } = createPrivateKey(pem);
    return asymmetricKeyType === 'rsa' || asymmetricKeyDetails?.namedCurve === 'prime256v1';
  } catch {
    return false;
  }
}

function certifies(certificate: string, privateKey: string): boolean {
  try {
    return new X509Certificate(certificate).checkPrivateKey(createPrivateKey(privateKey));
  } catch {
    return false;
  }
}

function findOAuthProblem(auth: AuthSettings): AuthProblem | undefined {
  const { type, clientId, clientSecret, privateKey, authorizationUrl, tokenUrl } = auth;
  const badUrlKey = URL_KEYS.find((key) => auth[key] !== undefined && !URL.canParse(auth[key]));
  if (badUrlKey) return [badUrlKey, `has an auth.${badUrlKey} that is not valid`, 'Write it as https://HOST/PATH.'];
  if (type === 'oauth' && !authorizationUrl !== !tokenUrl)
    return ['type', 'has only one of auth.authorizationUrl and auth.tokenUrl', 'Give both, or neither.'];
  if (!clientId && (clientSecret || privateKey || type === 'client-credentials'))
    return ['type', 'lacks auth.clientId', 'Add the id of the client that you registered.'];
  if (clientSecret && privateKey)
    return ['privateKey', 'has both auth.clientSecret and auth.privateKey', 'Keep one of them.'];
  if (type === 'client-credentials' && !clientSecret && !privateKey)
    return ['type', 'has neither auth.clientSecret nor auth.privateKey', 'Add one of them.'];
  if (privateKey && !canSign(privateKey))
    return ['privateKey', 'has an auth.privateKey that cannot sign', 'Give an unencrypted RSA or P-256 key as PEM.'];
  if (!privateKey && (auth.keyId || auth.certificate))
    return ['type', 'has auth.keyId or auth.certificate, but no auth.privateKey', 'Add the key, or remove them.'];
  if (privateKey && auth.certificate && !certifies(auth.certificate, privateKey))
    return ['certificate', 'has an auth.certificate that is not for its key', "Give that key's certificate as PEM."];
  const reserved = findReservedParameter(auth.parameters);
  if (reserved)
    return [
      'parameters',
      `has ${reserved} in auth.parameters, which Sluice sets itself`,
      'Remove it. There are auth.scopes and auth.resource.',
    ];
  return undefined;
}

function findTokenProblem({ header, prefix = '', env }: AuthSettings, isCommand: boolean): AuthProblem | undefined {
  if (isCommand && (!env || header))
    return ['type', 'runs a command, which takes its token from a variable', 'Set auth.env, and no auth.header.'];
  if (!isCommand && env) return ['env', 'has a URL, so its token goes in a header', 'Remove auth.env.'];
  if (env && /[=\0]/.test(env)) return ['env', 'has an auth.env that is not valid', 'Give just the name.'];
  if (header && !isHeaderName(header)) return ['header', 'has an auth.header that is not valid', 'Give just the name.'];
  if (/[^ -~]/.test(prefix)) return ['prefix', 'has an invalid character in auth.prefix', 'Remove it.'];
  return undefined;
}

export function findAuthProblem(settings: IntegrationSettings): AuthProblem | undefined {
  const { auth, headers = {} } = settings;
  const url = httpAddress(settings);
  if (!auth) return undefined;
  const { type, header = 'Authorization' } = auth;
  const unexpected = Object.values(KEYS_BY_TYPE)
    .flat()
    .find((key) => auth[key] !== undefined && !KEYS_BY_TYPE[type].includes(key));
  if (unexpected) return [unexpected, `has auth.${unexpected}, which the type ${type} does not take`, 'Remove it.'];
  if (!url && type !== 'token')
    return ['type', 'runs a command, which takes no OAuth', 'Use the type token, with auth.env.'];
  const headerNames = Object.keys(url && new URL(url).username ? { ...headers, authorization: '' } : headers);
  if (url && headerNames.some((name) => name.toLowerCase() === header.toLowerCase()))
    return ['type', 'has "auth", but also a credential in its URL or headers', 'Keep one of them.'];
  if (isDelegation(auth)) return findDelegationProblem(auth) ?? findTokenProblem(auth, false) ?? findOAuthProblem(auth);
  return type === 'token' ? findTokenProblem(auth, !url) : findOAuthProblem(auth);
}
