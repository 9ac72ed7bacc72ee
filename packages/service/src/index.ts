export { every, type PeriodicTask } from './background.ts';
export { coalesced } from './coalesce.ts';
export { createLogger, type Logger } from './logger.ts';
export { toFieldError } from './schema-errors.ts';
export {
  type App,
  asSluiceError,
  createApp,
  type ListenAddress,
  listen,
  type RunningService,
} from './server.ts';
export { DAY_MS, endOfTurn, MAX_TIMER_MS } from './timers.ts';
export { parseBearerToken, secretsEqual } from './tokens.ts';
