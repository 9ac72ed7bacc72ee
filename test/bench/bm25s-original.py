"""Times the Python bm25s with numba, on one thread. bm25s.mjs sends the term ids as JSON, and reads the answer."""

import json
import sys
import time

import bm25s

job = json.load(sys.stdin)
vocabulary = {str(term): term for term in range(job["termCount"])}
retriever = bm25s.BM25(method="lucene", k1=1.2, b=0.75, backend="numba")
retriever.index((job["documents"], vocabulary), show_progress=False)


def ask():
    """All the queries in one call, which is the library's fastest way."""
    return retriever.retrieve(job["queries"], k=job["top"], n_threads=1, show_progress=False)


# The first call compiles.
scores = ask().scores.tolist()
before = time.process_time()
for _ in range(job["rounds"]):
    ask()
print(json.dumps({"seconds": time.process_time() - before, "scores": scores}))
