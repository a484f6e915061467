"""Look-ups in the built-in knowledge, or in the results of a run."""

from __future__ import annotations

import json
import os
import warnings
from typing import TYPE_CHECKING, Any

from . import _native
from ._progress import ErrandWarning, Listener

if TYPE_CHECKING:
    import pandas as pd


def _frame(rows: list[dict[str, Any]], columns: str) -> pd.DataFrame:
    import pandas as pd

    return pd.DataFrame(rows, columns=columns.split())


class Script:
    """One scenario's steps and roles, with their order. It draws itself in a notebook, and prints as a list."""

    def __init__(self, content: str, svg: str) -> None:
        self._content: dict[str, Any] = json.loads(content)
        #: The scenario, such as "going to the dentist".
        self.name: str = self._content["name"]
        #: The number of stories that it was learned from.
        self.stories: int = self._content["stories"]
        #: The drawing, as a self-contained SVG.
        self.svg = svg

    @property
    def steps(self) -> pd.DataFrame:
        """The steps in order, numbered from 1, each with the stories that tell of it."""
        rows = [{**step, "step": number} for number, step in enumerate(self._content["steps"], 1)]
        return _frame(rows, "step sentence stories optional position wordings")

    @property
    def roles(self) -> pd.DataFrame:
        """The kinds of participant, each with what the stories call it."""
        return _frame(self._content["roles"], "name stories wordings")

    @property
    def links(self) -> pd.DataFrame:
        """Which step comes before which, with the stories that `agree` and `disagree`."""
        rows = [{**link, "before": link["from"] + 1, "after": link["to"] + 1} for link in self._content["links"]]
        return _frame(rows, "before after agree disagree")

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the drawing to `path`, which must end in `.svg`."""
        if not os.fspath(path).lower().endswith(".svg"):
            raise ValueError(f"a script is drawn as SVG, so end the name {os.fspath(path)!r} in .svg")
        with open(path, "w", encoding="utf-8") as file:
            file.write(self.svg)

    def _repr_svg_(self) -> str:
        return self.svg

    def __repr__(self) -> str:
        steps = (f"{number:>4}. {step['sentence']}" for number, step in enumerate(self._content["steps"], 1))
        return "\n".join([f"{self.name} ({self.stories} stories)", *steps])


def goals_in(results: _native.Results | None, place: str, top: int) -> pd.DataFrame:
    reply = json.loads(_native.goals(results, place, top))
    if not reply["known"]:
        nearest = ", ".join(similar["place"] for similar in reply["similar"])
        warnings.warn(f"{place!r} is not known; these are guesses from: {nearest}", ErrandWarning, stacklevel=3)
    rows = [{**answer, "place": reply["place"]} for answer in reply["activities"]]
    return _frame(rows, "place wording activity basis purposes mentions score also")


def where_in(results: _native.Results | None, activity: str, top: int) -> pd.DataFrame:
    places = json.loads(_native.where_to(results, activity, top))["places"]
    return _frame(places, "place score wording basis purposes mentions")


def script_in(results: _native.Results | None, about: str | None) -> Script:
    with Listener(progress=False) as listener:
        return Script(*_native.script(listener, results, about))


def goals(place: str, top: int = 10) -> pd.DataFrame:
    """Why people go to `place`, from the built-in knowledge: a row for each activity, best first.

    `wording` is the activity in English, and `basis` says whether it rests on sentences or is a model's guess.
    An unknown place gets guesses and a warning if there are apt ones, and raises `ErrandError` otherwise.
    """
    return goals_in(None, place, top)


def where(activity: str, top: int = 5) -> pd.DataFrame:
    """Where people go to do `activity`, from the built-in knowledge: a row for each place, best first."""
    return where_in(None, activity, top)


def script(about: str) -> Script:
    """The built-in script that is nearest to the words `about`. Raises `ErrandError` if none is near."""
    return script_in(None, about)
