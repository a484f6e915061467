"""spaCy without NER on one core: the peer that `cargo xtask bench` times errand's parser against.

Usage: spacy_parse.py MODEL TEXTS, where TEXTS has one document a line. Prints the seconds spent in `nlp.pipe`.
"""

import os
import sys
import time

os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", BLIS_NUM_THREADS="1")

import spacy

nlp = spacy.load(sys.argv[1], exclude=["ner"])
with open(sys.argv[2], encoding="utf-8") as lines:
    texts = [line.strip() for line in lines if line.strip()]
start = time.perf_counter()
for _ in nlp.pipe(texts):
    pass
print(time.perf_counter() - start)
