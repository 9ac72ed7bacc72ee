const RESERVED = [
  'client_id',
  'client_secret',
  'code_challenge',
  'code_challenge_method',
  'grant_type',
  'nonce',
  'redirect_uri',
  'resource',
  'response_mode',
  'response_type',
  'scope',
  'state',
];

/** A parameter of an OAuth request that the gateway must set itself, if `parameters` has one. */
export const findReservedParameter = (parameters: Record<string, string> = {}) =>
  RESERVED.find((name) => Object.hasOwn(parameters, name));
