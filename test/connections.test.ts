// People's own connections: one suite in several files, so that the gateway is started once.
import './connections/signing-in.ts';
import './connections/failures.ts';
import './connections/entered-tokens.ts';
import './connections/ending.ts';
import './connections/replicas.ts';
