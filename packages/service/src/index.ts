export { type Background, every } from './background.ts';
export { createLogger, type Logger } from './logger.ts';
export {
  type App,
  asSluiceError,
  createApp,
  type Listen,
  listen,
  type RunningService,
} from './server.ts';
export { bearerOf, sameSecret } from './tokens.ts';
export { endOfTurn } from './turn.ts';
