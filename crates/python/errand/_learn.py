"""The calls that read a corpus."""

from __future__ import annotations

import os
from collections.abc import Hashable
from typing import TYPE_CHECKING, Any, Literal

from . import _native
from ._found import Found
from ._progress import Listener

if TYPE_CHECKING:
    import pandas as pd

Path = str | os.PathLike[str]


def learn(
    data: Any,
    *,
    text: Hashable | None = None,
    by: str | None = None,
    about: str | None = None,
    one_scenario: bool = False,
    aliases: Path | None = None,
    keep_towns: bool = False,
    no_text: bool = False,
    seeds: Path | None = None,
    gold: Path | None = None,
    vectors: Path | bool = True,
    parser: Path | None = None,
    embedder: Any = None,
    goal_ranker: Any = None,
    cloze_model: Any = None,
    progress: bool = True,
) -> Found:
    """Finds the scenarios, scripts, events, trips and goals of English texts, as `errand run` does.

    Args:
        data: A data frame, a series, a dict or list of strings, paths of files and folders, or spaCy `Doc`s that are
            already parsed. Missing texts are skipped, and counted in a warning.
        text: The column, or the field of a file, that holds the texts, if it is not called `text`.
        by: Take each story's scenario from this column, or from its `folder`, and do not look for scenarios.
        about: Learn one script, from the stories and passages that are about these words.
        one_scenario: Learn one script from all the stories.
        aliases: A table of people's other names, which overrides the resolver.
        keep_towns: Keep cities and regions as places.
        no_text: Quote no sentence and name no document, so that the results can be shared without the texts.
        seeds: A table of places and their goals to learn from.
        gold: A table of places and their goals to score every ranker against, in `Found.goal_scores`.
        vectors: A GloVe or word2vec file, or `False` for none. The default is MiniLM, downloaded on first use.
        parser: A folder that holds spaCy's `en_core_web_sm`. The default is found, or downloaded on first use.
        embedder: Your own vectors: a function from a list of phrases to an array with a row for each, or an object
            with such a method `encode`.
        goal_ranker: Your own ranker: a function `(pairs, seeds, places)` that returns, for each place, a dict of
            activities and their scores; or an object with such a method `rank`.
        cloze_model: Your own cloze model, scored in `Found.cloze_scores`: a function `(stories, gaps)` that returns,
            for each gap, a dict of events and their scores; or an object with `fit(stories)` and `predict(gaps)`.
        progress: Show a bar in a notebook or on a terminal.

    Raises:
        ErrandError: If the input cannot be used. An exception of your own model is raised as it is.
    """
    from . import _input, _models

    if (by is not None) + (about is not None) + one_scenario > 1:
        raise ValueError("give only one of by, about and one_scenario")
    if embedder is not None and vectors is not True:
        raise ValueError("give either vectors or embedder")
    given = _input.read(data, text)
    choices = {
        "by": by,
        "about": about,
        "one_scenario": one_scenario,
        "no_text": no_text,
        "keep_towns": keep_towns,
        "aliases": aliases,
        "seeds": seeds,
        "gold": gold,
        "parser": parser,
        "vectors": None if isinstance(vectors, bool) else vectors,
        "no_vectors": vectors is False,
        "embedder": None if embedder is None else _models.embedder(embedder),
        "goal_ranker": None if goal_ranker is None else _models.goal_ranker(goal_ranker),
        "cloze_model": None if cloze_model is None else _models.cloze_model(cloze_model),
    }
    with Listener(progress) as listener:
        return Found(_native.learn(listener, given, choices), None if no_text else given.documents)


def parse(
    data: Any,
    *,
    text: Hashable | None = None,
    labels: Literal["ud", "spacy"] = "ud",
    parser: Path | None = None,
    progress: bool = True,
) -> pd.DataFrame:
    """Tags and parses English texts with spaCy's small model, run by errand: a row for each word.

    The columns are `document`, `sentence`, CoNLL-U's `id`, `form`, `lemma`, `upos`, `xpos`, `head` and `deprel`, and
    the offsets `start` and `end`; then the input's other columns. `sentence` and `id` count from 1, and the `head` of
    a root is 0.

    Args:
        data: As for `learn`.
        text: As for `learn`.
        labels: `"ud"` for Universal Dependencies v2, or `"spacy"` for the model's own trees and labels.
        parser: As for `learn`.
        progress: As for `learn`.
    """
    import numpy as np
    import pandas as pd

    from . import _input

    if labels not in ("ud", "spacy"):
        raise ValueError(f'labels is "ud" or "spacy", and not {labels!r}')
    given = _input.read(data, text)
    with Listener(progress) as listener:
        columns = _native.parse(listener, given, None if parser is None else os.fspath(parser), labels == "spacy")

    def series(column: bytes | tuple[list[str], bytes]) -> Any:
        if isinstance(column, bytes):
            return np.frombuffer(column, np.int64)
        strings, codes = column
        return pd.Index(strings).take(np.frombuffer(codes, np.uint32))

    names = "document sentence id form lemma upos xpos head deprel start end".split()
    table = pd.DataFrame({name: series(columns[name]) for name in names})
    return _input.with_columns(table, names, given.documents)
