/**
 * Gives a function that tells how many milliseconds this thread can have computed since now. Node has no CPU clock for
 * one thread, so that is the lesser of the time passed and the process's CPU time: a busy machine then fails no script.
 */
export function startStopwatch(): () => number {
  const [startedAt, startUsage] = [performance.now(), process.cpuUsage()];
  return () => {
    const { user, system } = process.cpuUsage(startUsage);
    return Math.min(performance.now() - startedAt, (user + system) / 1000);
  };
}
