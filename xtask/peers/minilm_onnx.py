"""Times errand's MiniLM beside ONNX Runtime's float32 one, and compares their vectors.

    minilm_onnx.py ENCODE_EXAMPLE TEXTS THREADS

TEXTS has a text on each line. Texts beyond the model's 256 tokens are left out, since errand would read all of them
and the peer would not. ONNX Runtime gets batches sorted by length, as sentence-transformers makes them, and the
best of three batch sizes. Neither side's loading is timed. Prints JSON. Needs onnxruntime, huggingface_hub
and tokenizers 0.x.
"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

REPOSITORY = "Xenova/all-MiniLM-L6-v2"


def embed(session: onnxruntime.InferenceSession, tokenizer: Tokenizer, texts: list[str], batch_size: int) -> np.ndarray:
    tokens = [encoding.ids for encoding in tokenizer.encode_batch(texts)]
    order = np.argsort([len(each) for each in tokens])
    vectors = np.zeros((len(texts), 384), np.float32)
    for start in range(0, len(texts), batch_size):
        batch = order[start : start + batch_size]
        ids = np.zeros((len(batch), len(tokens[batch[-1]])), np.int64)
        for row, text in enumerate(batch):
            ids[row, : len(tokens[text])] = tokens[text]
        mask = (ids > 0).astype(np.int64)
        states = session.run(None, {"input_ids": ids, "attention_mask": mask, "token_type_ids": 0 * ids})[0]
        vectors[batch] = np.einsum("btw,bt->bw", states, mask.astype(np.float32))
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def main(example: str, path: str, threads: str) -> None:
    os.environ["RAYON_NUM_THREADS"] = threads
    tokenizer = Tokenizer.from_file(hf_hub_download(REPOSITORY, "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    lines = Path(path).read_text("utf-8").splitlines()
    texts = [text for text in lines if 2 < len(tokenizer.encode(text).ids) <= 256]
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = int(threads)
    session = onnxruntime.InferenceSession(hf_hub_download(REPOSITORY, "onnx/model.onnx"), options)
    seconds = []
    for batch_size in [4, 32, 128]:
        start = time.perf_counter()
        theirs = embed(session, tokenizer, texts, batch_size)
        seconds.append(time.perf_counter() - start)

    run = subprocess.run([example], input="\n".join(texts).encode(), capture_output=True, check=True)
    cosines = (np.frombuffer(run.stdout, "<f4").reshape(theirs.shape) * theirs).sum(axis=1)
    result = {
        "texts": len(texts),
        "onnx_seconds": min(seconds),
        "errand_seconds": float(run.stderr.split()[-1]),
        "least_cosine": float(cosines.min()),
        "mean_cosine": float(cosines.mean()),
    }
    print(json.dumps(result))


if __name__ == "__main__":
    main(*sys.argv[1:])
