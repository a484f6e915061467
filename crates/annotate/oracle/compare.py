"""Measures how far errand's parser agrees with Python spaCy, and how fast each is on one core.

    cargo build --release -p errand-annotate --example table
    python compare.py agree MODEL target/release/examples/table CORPUS...
    python compare.py table MODEL TEXTS.jsonl > expected.tsv

A CORPUS is a CoNLL-U file, a folder of InScript's XML files, or a file with a JSON string on each line.
`table` prints spaCy's output in the example's format, for the tests.
"""

import argparse
import json
import os
import resource
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", BLIS_NUM_THREADS="1")

import spacy

FIELDS = ("boundaries", "lemma", "upos", "tag", "head", "label")


def read_texts(path, by_sentence):
    """The documents of a corpus, with blank lines between a treebank's paragraphs; or a treebank's sentences."""
    if path.is_dir():
        return [ElementTree.parse(file).findtext("text/content") for file in sorted(path.rglob("*.xml"))]
    lines = path.read_text(encoding="utf-8").rstrip("\n").split("\n")
    if path.suffix != ".conllu":
        return [json.loads(line) for line in lines]
    texts, gap = [], " "
    for line in lines:
        if line.startswith("# newdoc") and not by_sentence:
            texts.append("")
        elif line.startswith("# newpar"):
            gap = "\n\n"
        elif line.startswith("# text = "):
            if by_sentence or not texts:
                texts.append("")
            texts[-1] += (gap if texts[-1] else "") + line.removeprefix("# text = ")
            gap = " "
    return texts


def spacy_table(docs):
    """spaCy's words. White space is left out, and what hangs from it hangs from its nearest other ancestor."""
    lines = []
    for doc in docs:
        for sentence in doc.sents:
            words = [token for token in sentence if not token.is_space]
            number = {token.i: index for index, token in enumerate(words, 1)}
            for word in words:
                head = next((number[token.i] for token in word.ancestors if not token.is_space), 0)
                row = (number[word.i], word.text, word.lemma_, word.pos_, word.tag_, head, word.dep_)
                lines.append("\t".join(map(str, row)) + "\n")
        lines.append("\n")
    return "".join(lines)


def words_by_place(table):
    """Each word's fields, under its start and end among the characters that are not white space."""
    rows = [line.split("\t") for line in table.split("\n") if line]
    places, end = [], 0
    for row in rows:
        places.append((end, end + len(row[1])))
        end += len(row[1])
    words = {}
    for index, (number, form, lemma, upos, tag, head, label) in enumerate(rows):
        head = places[index - int(number) + int(head)] if head != "0" else None
        words[places[index]] = (form, lemma, upos, tag, head, label)
    return words


def children_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def agree(nlp, arguments):
    print("corpus", "words", *FIELDS, "all", "differing", "spaCy words/s", "errand words/s", "ratio", sep="\t")
    for corpus in arguments.corpora:
        texts = read_texts(corpus, arguments.by_sentence)
        start = time.process_time()
        docs = list(nlp.pipe(texts))
        theirs = time.process_time() - start
        # errand's time includes starting, loading the model and printing; spaCy's does not.
        start = children_seconds()
        lines = "".join(json.dumps(text) + "\n" for text in texts).encode()
        table = subprocess.run([arguments.example, arguments.model], input=lines, stdout=subprocess.PIPE, check=True)
        ours = children_seconds() - start

        expected, found = words_by_place(spacy_table(docs)), words_by_place(table.stdout.decode())
        same = Counter()
        for place, word in expected.items():
            other = found.get(place, ())
            same.update(field for field, a, b in zip(FIELDS, word, other, strict=False) if a == b)
            same["all"] += word == other
            if arguments.show and word != other:
                print(word, other, file=sys.stderr)
        count = len(expected)
        shares = [f"{100 * same[field] / count:.3f}" for field in (*FIELDS, "all")]
        speeds = [round(count / theirs), round(count / ours), f"{theirs / ours:.1f}"]
        print(corpus.name, count, *shares, count - same["all"], *speeds, sep="\t", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    commands = parser.add_subparsers(dest="command", required=True)
    compare, table = commands.add_parser("agree"), commands.add_parser("table")
    for command in (compare, table):
        command.add_argument("model", help="the model's data folder")
    compare.add_argument("example", help="the built `table` example")
    compare.add_argument("corpora", nargs="+", type=Path)
    compare.add_argument("--by-sentence", action="store_true", help="make each sentence of a treebank a text")
    compare.add_argument("--show", action="store_true", help="print each word that differs")
    table.add_argument("texts", type=Path)
    arguments = parser.parse_args()
    nlp = spacy.load(arguments.model, exclude=["ner"])
    if arguments.command == "agree":
        agree(nlp, arguments)
    else:
        sys.stdout.buffer.write(spacy_table(nlp.pipe(read_texts(arguments.texts, False))).encode())


if __name__ == "__main__":
    main()
