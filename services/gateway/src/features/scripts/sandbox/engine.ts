// A QuickJS virtual machine with the script's globals installed. It has no access to files, sockets or the host's objects.
import { messageOf } from '@sluice/contracts';
import { type JSValueHandle, QuickJS } from 'quickjs-wasi';
import { installLibrary } from './guest-library.ts';
import { type Host, installRuntime } from './guest-runtime.ts';
import { runLibraryFunction } from './host-library.ts';
import { saveMemory } from './memory-image.ts';
import type { SandboxSettings } from './protocol.ts';

const NANOSECONDS_PER_MS = 1_000_000n;

type Primitive = string | number | boolean | undefined;
type RuntimeFunction = keyof ReturnType<typeof installRuntime>;

/** What the engine needs from the run that is using it. */
export interface EngineUser extends Omit<Host, 'library'> {
  now(): number;
  isOutOfTime(): boolean;
  /** `description` is undefined once the rejected promise has got a handler. */
  onRejection(promise: number, description: string | undefined): void;
}

export type Engine = Awaited<ReturnType<typeof createEngine>>;

export interface EngineOptions {
  memoryLimit: number;
  /** Free memory that it starts with. Only an engine that has not had to grow can serve another run. */
  headroomBytes: number;
}

export async function createEngine({ modules }: SandboxSettings, options: EngineOptions) {
  const { memoryLimit, headroomBytes } = options;
  let user: EngineUser | undefined;
  let memory: WebAssembly.Memory | undefined;

  const vm = await QuickJS.create({
    wasm: modules.engine,
    extensions: [
      { name: 'encoding', wasm: modules.encoding },
      { name: 'structured_clone', wasm: modules.structuredClone },
    ],
    memoryLimit,
    timezoneOffset: 0,
    interruptHandler: () => user?.isOutOfTime() ?? false,
    onUnhandledRejection(promise, reason, isHandled) {
      user?.onRejection(promise.identity, isHandled ? undefined : invoke('describe', reason));
    },
    wasi(wasmMemory) {
      memory = wasmMemory;
      return {
        clock_time_get(_clock: number, _precision: bigint, resultAt: number) {
          new DataView(wasmMemory.buffer).setBigUint64(resultAt, BigInt(user?.now() ?? 0) * NANOSECONDS_PER_MS, true);
          return 0;
        },
      };
    },
  });

  const toHandle = (value: Primitive | JSValueHandle) => (typeof value === 'object' ? value : vm.hostToHandle(value));
  const text = (handle?: JSValueHandle) => (handle?.isString ? handle.toString() : '');
  const hostFunctions: Record<keyof Host, (...args: JSValueHandle[]) => unknown> = {
    call: (tool, argumentsJson, raw) => user?.call(text(tool), text(argumentsJson), raw?.toBoolean() ?? false),
    stored: (handle, raw) => user?.stored(text(handle), raw?.toBoolean() ?? false),
    timer: (delay) => user?.timer(delay?.toNumber() ?? 0),
    parse: (source) => user?.parse(text(source)),
    log: (line) => user?.log(text(line)),
    returned: (value) => user?.returned(value?.isString ? value.toString() : undefined),
    failed: (message, stack) => user?.failed(text(message), text(stack)),
    library: (name, argumentsJson) => runLibraryFunction(text(name), text(argumentsJson)),
  };

  const host = vm.newObject();
  for (const [name, run] of Object.entries(hostFunctions)) {
    const guestFunction = vm.newFunction(name, (...args) => {
      try {
        return vm.hostToHandle(run(...args));
      } catch (error) {
        // A thrown `Error` would take the host's stack, with its file paths, into the guest.
        throw messageOf(error);
      }
    });
    vm.setProp(host, name, guestFunction);
  }
  const install = (source: (host: Host) => unknown) =>
    vm.callFunction(vm.evalCode(`(${source})`, 'runtime'), vm.undefined, host);
  install(installLibrary);
  const runtime = install(installRuntime);
  vm.evalCode(`void new ArrayBuffer(${headroomBytes})`).dispose();

  /** Calls a function of the guest's runtime, and gives its result if that is a string. */
  function invoke(name: RuntimeFunction, ...args: (Primitive | JSValueHandle)[]): string {
    return vm.withScope(() => text(vm.callFunction(runtime.getProp(name), vm.undefined, ...args.map(toHandle))));
  }

  // The library allocates these handles on first use and keeps them, so they must be part of the initial memory.
  void [vm.undefined, vm.null, vm.true, vm.false];
  const restoreMemory = memory && saveMemory(memory);

  return {
    options,
    invoke,
    countBytes: () => memory?.buffer.byteLength ?? 0,
    evaluate: (code: string, fileName: string) => vm.evalCode(code, fileName),
    runPendingJobs: () => vm.executePendingJobs(),

    attach(newUser: EngineUser) {
      user = newUser;
    },

    /**
     * Overwrites the engine's whole memory with its initial bytes, which leaves nothing of the last script and is much
     * cheaper than a new engine. Returns false if the memory has grown.
     */
    reset(): boolean {
      user = undefined;
      return restoreMemory?.() ?? false;
    },
  };
}
