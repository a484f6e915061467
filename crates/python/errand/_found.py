"""The results of a run as data frames. They are read from the very tables that the command line writes."""

from __future__ import annotations

import io
import json
import os
from functools import cached_property
from typing import TYPE_CHECKING

from . import _look_up, _native

if TYPE_CHECKING:
    import pandas as pd

#: The columns of each table, before those that come from the documents. An empty table has them too.
COLUMNS = {
    "scenarios": "scenario stories steps roles keywords places",
    "steps": "scenario step sentence role stories optional position wordings",
    "stories": "document start end scenario typicality unsaid copy",
    "mentions": "document start end scenario step role word",
    "events": "document chain participant position event relevant sentence token status start end particle "
    "arguments text",
    "cast": "document name mentions other_names",
    "trips": "document start end place activity wording pattern traveller status counted sentence match_start "
    "match_end file line",
    "goals": "location rank activity score wording basis purposes mentions count documents",
}

#: Columns of whole numbers that can be missing, which pandas would otherwise turn into floats.
_NULLABLE = ["start", "end", "step", "token", "relevant"]


class Found:
    """What `errand.learn` found. Each table is a data frame, made when it is first asked for.

    `start` and `end` index the document's text, so `text[start:end]` is the word or passage. A table with the column
    `document` holds the input's index there, and also has the input's other columns.
    """

    def __init__(self, results: _native.Results, documents: pd.DataFrame | None = None) -> None:
        self._results = results
        self._documents = documents

    def _table(self, name: str) -> pd.DataFrame:
        import pandas as pd

        from ._input import with_columns

        lines = (self._results.file(f"tables/{name}.jsonl") or b"").splitlines()
        own = COLUMNS[name].split()
        table = pd.DataFrame(json.loads(b"[" + b",".join(lines) + b"]"))
        table = table.reindex(columns=own + [column for column in table if column not in own])
        table = table.astype({column: "Int64" for column in own if column in _NULLABLE})
        return with_columns(table, own, self._documents)

    def _scores(self, name: str) -> pd.DataFrame | None:
        import pandas as pd

        content = self._results.file(f"tables/{name}-scores.csv")
        return None if content is None else pd.read_csv(io.BytesIO(content), index_col=0).drop(columns="Data")

    @cached_property
    def scenarios(self) -> pd.DataFrame:
        """A row for each scenario, with its number of stories, its roles and its places."""
        return self._table("scenarios")

    @cached_property
    def steps(self) -> pd.DataFrame:
        """A row for each step of each scenario's script, in order, with the stories that tell of it."""
        return self._table("steps")

    @cached_property
    def stories(self) -> pd.DataFrame:
        """A row for each story that has a scenario, with how typical it is and the steps that it leaves unsaid."""
        return self._table("stories")

    @cached_property
    def mentions(self) -> pd.DataFrame:
        """A row for each word that is a step or fills a role."""
        return self._table("mentions")

    @cached_property
    def events(self) -> pd.DataFrame:
        """A row for each event of each person or thing, with its status and its arguments."""
        return self._table("events")

    @cached_property
    def cast(self) -> pd.DataFrame:
        """A row for each named person of each document, with their other names."""
        return self._table("cast")

    @cached_property
    def trips(self) -> pd.DataFrame:
        """A row for each trip or stay, with or without a purpose. There are none if `no_text` was set."""
        return self._table("trips")

    @cached_property
    def goals(self) -> pd.DataFrame:
        """A row for each activity of each place. `basis` tells what the texts state from what errand guesses."""
        return self._table("goals")

    @property
    def cloze_scores(self) -> pd.DataFrame | None:
        """Each cloze model's scores on held-out stories, with intervals and paired tests; `None` if too few."""
        return self._scores("cloze")

    @property
    def goal_scores(self) -> pd.DataFrame | None:
        """Each goal ranker's scores, with intervals and paired tests; `None` unless `gold` was given."""
        return self._scores("goal")

    def script(self, about: str | None = None) -> _look_up.Script:
        """The script that is nearest to the words `about`, or else the one with the most stories."""
        return _look_up.script_in(self._results, about)

    def why(self, place: str, top: int = 10) -> pd.DataFrame:
        """Why people go to `place` in these texts, as `errand.goals` gives it."""
        return _look_up.goals_in(self._results, place, top)

    def where(self, activity: str, top: int = 5) -> pd.DataFrame:
        """Where people go to do `activity` in these texts, as `errand.where` gives it."""
        return _look_up.where_in(self._results, activity, top)

    def save(self, folder: str | os.PathLike[str]) -> None:
        """Writes the tables, the artifacts and `report.html` into `folder`, as `errand run` does."""
        self._results.save(os.fspath(folder))

    def __repr__(self) -> str:
        def count(name: str) -> str:
            rows = (self._results.file(f"tables/{name}.jsonl") or b"").count(b"\n")
            return f"{rows} {name}"

        return f"<errand.Found: {', '.join(map(count, ['scenarios', 'stories', 'events', 'trips']))}>"


def load(folder: str | os.PathLike[str]) -> Found:
    """The results that `Found.save` or `errand run` wrote into `folder`.

    Files keep no types, so documents' names and other columns come back as strings. Pickle a `Found` to keep them.
    """
    return Found(_native.Results.load(os.fspath(folder)))
