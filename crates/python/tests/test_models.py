"""Models written in Python."""

from collections import Counter

import errand
import pytest


def counts(stories, gaps):
    frequencies = Counter(event for story in stories for chain in story for event in chain)
    return [frequencies] * len(gaps)


class Counts:
    name = "counts"

    def fit(self, stories):
        self.stories = stories

    def predict(self, gaps):
        assert len(gaps) > 1 and any(gap.before for gap in gaps)
        return counts(self.stories, gaps)


@pytest.mark.parametrize("model", [counts, Counts()])
def test_a_unigram_in_python_scores_as_ours_does(frame, model):
    scores = errand.learn(frame, cloze_model=model, vectors=False).cloze_scores
    columns = ["MRR", "MRR low", "MRR high"]
    assert list(scores.loc["counts", columns]) == list(scores.iloc[0][columns])


def test_a_goal_ranker_and_an_embedder_are_used_and_scored(root):
    phrases = []

    def letters(batch):
        phrases.extend(batch)
        return [[phrase.count(letter) for letter in "abcdefghilmnoprstu"] for phrase in batch]

    def shortest(pairs, seeds, places):
        return [{name: -len(name) for name in pairs[pairs.place == place].activity} for place in places]

    fixtures = root / "fixtures"
    found = errand.learn(fixtures / "blogs", gold=fixtures / "gold/places.tsv", goal_ranker=shortest, embedder=letters)
    assert "library" in phrases and "shortest" in found.goal_scores.index
    assert list(found.goals.score) == [-len(name) for name in found.goals.activity]


def test_a_models_exception_is_raised_as_it_is(frame):
    with pytest.raises(ZeroDivisionError):
        errand.learn(frame, cloze_model=lambda stories, gaps: 1 / 0, vectors=False)
    with pytest.raises(ValueError, match="gave 0 answers"):
        errand.learn(frame, cloze_model=lambda stories, gaps: [], vectors=False)
    with pytest.raises(ValueError, match="give a row each"):
        errand.learn(frame, embedder=lambda phrases: [1.0])
