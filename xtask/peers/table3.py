"""Table 3 of Jiang and Riloff (2018) in dense NumPy: the peer that `cargo xtask bench` times errand against.

Usage: table3.py JOB.json VECTORS.txt WORDNET_DIR

It takes the steps that docs/goals.md describes, with no sparsity and with Algorithm 2 in float32, and prints each
method's scores and how many of its top tens are errand's, as JSON.
"""

import json
import sys
from collections import defaultdict

import numpy as np

SIGMA2, STEPS, DEPTH, TIE = 0.03, 12, 10, 1e-5


def unit(rows):
    return rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-30)


def embed(phrases, path):
    wanted = {part for phrase in phrases for word in phrase.split() for part in [word, *word.split("-")]}
    with open(path, encoding="utf-8") as lines:
        entries = (line.split(" ", 1) for line in lines)
        vectors = {word: np.array(rest.split(), dtype=np.float32) for word, rest in entries if word in wanted}
    zero = np.zeros_like(next(iter(vectors.values())))

    def of_word(word):
        return vectors[word] if word in vectors else sum((vectors.get(part, zero) for part in word.split("-")), zero)

    return unit(np.array([sum(map(of_word, phrase.split()), zero) for phrase in phrases]))


def word_matches(words, path):
    """Whether the synonym sets of each two words overlap."""
    distinct, ids = np.unique(words, return_inverse=True)
    synonyms = {word: {word} for word in distinct}
    with open(path, encoding="utf-8") as lines:
        for fields in (line.split() for line in lines if not line.startswith(" ")):
            lemmas = [word.lower().replace("_", " ") for word in fields[4 : 4 + 2 * int(fields[3], 16) : 2]]
            for lemma in synonyms.keys() & lemmas:
                synonyms[lemma].update(lemmas)
    holders = defaultdict(list)
    for at, word in enumerate(distinct):
        for synonym in synonyms[word]:
            holders[synonym].append(at)
    matches = np.zeros((len(distinct), len(distinct)), dtype=np.float32)
    for group in holders.values():
        matches[np.ix_(group, group)] = 1
    return matches[np.ix_(ids, ids)]


def overlap(activities, wordnet):
    verbs = word_matches([verb for verb, _ in activities], f"{wordnet}/data.verb")
    nouns = word_matches([noun or "" for _, noun in activities], f"{wordnet}/data.noun")
    bare = np.array([noun is None for _, noun in activities])
    nouns[bare] *= verbs[bare]
    return (verbs + nouns) / 2


def weights(similarity, own):
    """Equations 1 and 6, with rows that sum to 1 and `own` on the diagonal before scaling."""
    result = np.exp((similarity - 1) / similarity.dtype.type(SIGMA2))
    np.fill_diagonal(result, own)
    return result / result.sum(axis=1, keepdims=True)


def top(scores, counts):
    """The best columns among those with a count. Ties go by count, then by name."""
    seen = np.flatnonzero(counts)
    order = seen[np.argsort(-scores[seen], kind="stable")]
    falling, best = -scores[order].astype(np.float64), []
    while len(best) < min(DEPTH, len(order)):
        leader = falling[len(best)]
        tied = order[len(best) : np.searchsorted(falling, leader + TIE * abs(leader), side="right")]
        best.extend(tied[np.lexsort((tied, -counts[tied]))].tolist())
    return best[:DEPTH]


def figures(ranked, answers):
    verbs, nouns = {verb for verb, _ in answers}, {noun for _, noun in answers}
    credit = [((v in verbs) + (n in nouns if n else (v, n) in answers)) / 2 for v, n in ranked] + [0] * DEPTH
    exact = max((c == 1) / rank for rank, c in enumerate(credit, 1))
    return [exact, max(c / rank for rank, c in enumerate(credit, 1))] + [max(credit[:k]) for k in (1, 2, 3)]


def main(job_path, vectors_path, wordnet):
    with open(job_path, encoding="utf-8") as file:
        job = json.load(file)
    activities = [(activity["verb"], activity["noun"]) for activity in job["activities"]]
    rows = {name: at for at, name in enumerate(job["locations"])}
    columns = {activity: at for at, activity in enumerate(activities)}
    gold = {place: {(a["verb"], a["noun"]): votes for a, votes in answers} for place, answers in job["gold"].items()}
    counts, cells = np.zeros((len(rows), len(columns))), np.array(job["cells"])
    counts[cells[:, 0], cells[:, 1]] = cells[:, 2]

    shares = counts / counts.sum(axis=1, keepdims=True)
    clamped = shares.copy()
    for place in gold.keys() & rows:
        votes = np.array([gold[place].get(activity, 0) for activity in activities])
        if votes.any():
            clamped[rows[place]] = (shares[rows[place]] + votes / votes.sum()) / 2
    step = weights(unit(counts) @ unit(counts).T, own=0)

    def equation_5(seeds):
        others = np.setdiff1d(np.arange(len(rows)), seeds)
        mix = np.linalg.solve(np.eye(len(others)) - step[np.ix_(others, others)], step[np.ix_(others, seeds)])
        profiles = clamped.copy()
        profiles[others] = mix @ clamped[seeds]
        return profiles

    def algorithm_2(similarity):
        mixing, step32 = weights(similarity, own=1), step.astype(np.float32)

        def run(seeds):
            profiles = shares.astype(np.float32)
            for _ in range(STEPS):
                profiles[seeds] = clamped[seeds]
                profiles = step32 @ profiles @ mixing
            return profiles

        return run

    vectors = embed(job["locations"] + [f"{verb} {noun or ''}" for verb, noun in activities], vectors_path)
    places, phrases = vectors[: len(rows)], vectors[len(rows) :]
    cosines = np.where(np.outer(places.any(axis=1), phrases.any(axis=1)), places @ phrases.T, -1)
    pmi = np.log(np.maximum(shares, 1e-300) * counts.sum() / counts.sum(axis=0))
    by_location = unit(counts.T).astype(np.float32)
    similar_l, similar_e = by_location @ by_location.T, phrases @ phrases.T
    methods = {
        "embed": lambda _: cosines,
        "pmi": lambda _: pmi,
        "freq": lambda _: counts,
        "ap": equation_5,
        "ap-l": algorithm_2(similar_l),
        "ap-o": algorithm_2(overlap(activities, wordnet)),
        "ap-e": algorithm_2(similar_e),
        "ap-le": algorithm_2((similar_l + similar_e) / 2),
    }

    report = {}
    for name, method in methods.items():
        scored, same = [], []
        for fold, expected in zip(job["folds"], job["expected"][name], strict=False):
            profiles = method([rows[seed] for seed in fold["seeds"] if seed in rows])
            for place, errands in zip(fold["places"], expected, strict=False):
                best = top(profiles[rows[place]], counts[rows[place]]) if place in rows else []
                scored.append(figures([activities[column] for column in best], gold[place]))
                same.append((set(best) == set(errands), best == errands))
        report[name] = dict(zip(["mrr_e", "mrr_p", "top1", "top2", "top3"], np.mean(scored, axis=0), strict=False))
        report[name].update(
            zip(["same_ten", "same_order"], np.sum(same, axis=0).tolist(), strict=False), rankings=len(same)
        )
    print(json.dumps(report, indent=1))


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    main(*sys.argv[1:])
