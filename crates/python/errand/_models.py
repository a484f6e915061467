"""Wraps a user's function or object in the plain function that the native half calls."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

#: A function with the name of its row in tables.
Named = tuple[str, Callable[..., Any]]


class Gap(NamedTuple):
    """A chain with one event taken out. Events are named as verb and role, such as `pay->nsubj`."""

    before: list[str]
    after: list[str]


def _name(model: Any) -> str:
    return str(getattr(model, "name", None) or getattr(model, "__name__", type(model).__name__))


def _function(model: Any, method: str) -> Callable[..., Any]:
    function = getattr(model, method, model)
    if isinstance(model, str | bytes) or not callable(function):
        raise TypeError(f"give a function, or an object with the method {method}(), and not {model!r}")
    return function  # type: ignore[no-any-return]


def _scores(answers: Iterable[Mapping[str, float]]) -> list[dict[str, float]]:
    return [dict(scores) for scores in answers]


def cloze_model(model: Any) -> Named:
    """Wraps `model(stories, gaps)`, or an object with `fit(stories)` and `predict(gaps)`."""
    predict = _function(model, "predict")

    def train(stories: list[list[list[str]]]) -> Callable[..., Any]:
        if hasattr(model, "fit"):
            model.fit(stories)
        given = () if hasattr(model, "predict") else (stories,)
        return lambda gaps: _scores(predict(*given, [Gap(*gap) for gap in gaps]))

    return _name(model), train


def goal_ranker(model: Any) -> Named:
    """Wraps `model(pairs, seeds, places)`, or an object with such a method `rank`."""
    rank = _function(model, "rank")

    def call(pairs: list[tuple[str, str, int, int]], seeds: dict[str, dict[str, int]], places: list[str]) -> Any:
        return _scores(rank(pd.DataFrame(pairs, columns=["place", "activity", "count", "documents"]), seeds, places))

    return _name(model), call


def embedder(model: Any) -> Named:
    """Wraps `model(phrases)`, or an object with such a method `encode`, as sentence-transformers has."""
    encode = _function(model, "encode")

    def call(phrases: list[str]) -> tuple[int, bytes]:
        vectors = np.asarray(encode(phrases), np.float32)
        if vectors.ndim != 2 or len(vectors) != len(phrases) or not vectors.size:
            raise ValueError(
                f"{_name(model)} gave the shape {vectors.shape} for {len(phrases)} phrases; give a row each"
            )
        return vectors.shape[1], vectors.tobytes()

    return _name(model), call
