"""Turns what a user passes into texts, paths or parsed documents, and brings a frame's columns back to the results."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

#: A string with no space that has a folder or an extension, as a path with a slip in it would.
_PATH_LIKE = re.compile(r"\S*([/\\]\S*|\w\.\w+)")


@dataclass
class Input:
    """Exactly one of the first three fields is filled."""

    paths: list[str] = field(default_factory=list)
    #: Each document's name, its text and its other columns as strings.
    records: list[tuple[str, str | None, dict[str, str]]] = field(default_factory=list)
    #: spaCy's documents, as JSON Lines.
    parsed: str = ""
    #: The field of the files that holds the texts, if it is not `text`.
    text_field: str | None = None
    #: The other columns as the user gave them, and the index as the column `document`, by each document's name.
    documents: pd.DataFrame | None = None


def read(data: Any, text_column: Hashable | None) -> Input:
    """The input that `data` stands for."""
    if isinstance(data, pd.DataFrame):
        column = _text_column(data, text_column)
        return _of_rows(data[column], data.drop(columns=column))
    if isinstance(data, pd.Series):
        return _of_rows(data, pd.DataFrame(index=data.index))
    if isinstance(data, dict):
        return read(pd.Series(data, dtype=object), None)
    if isinstance(data, str | bytes | os.PathLike) or _is_doc(data):
        data = [data]
    if not isinstance(data, Iterable):
        raise TypeError(f"give a data frame, a series, strings, paths or spaCy's Docs, and not {type(data).__name__}")
    items = list(data)
    if 2 * sum(map(_is_path, items)) > len(items):
        return Input([os.fspath(item) for item in items], text_field=None if text_column is None else str(text_column))
    return read(pd.Series(items, dtype=object), None)


def _text_column(frame: pd.DataFrame, wanted: Hashable | None) -> Hashable:
    names = list(frame.columns)
    found = [name for name in names if (name == wanted if wanted is not None else str(name).strip().lower() == "text")]
    if wanted is None and len(names) == 1:
        found = names
    if len(found) != 1:
        raise ValueError(f"name the one column that holds the texts with text=; the frame has {names}")
    return found[0]


def _is_path(item: object) -> bool:
    if isinstance(item, str):
        return len(item) < 4096 and (os.path.exists(item) or bool(_PATH_LIKE.fullmatch(item)))
    return isinstance(item, os.PathLike)


def _is_doc(item: object) -> bool:
    return hasattr(item, "to_json") and hasattr(item, "vocab")


def _is_missing(item: Any) -> bool:
    return bool(pd.api.types.is_scalar(item) and pd.isna(item))


def _encodable(text: str) -> str:
    """`text` with each lone surrogate replaced, so that it keeps its length."""
    return text if text.isascii() else re.sub("[\ud800-\udfff]", "\ufffd", text)


def _of_rows(texts: pd.Series[Any], others: pd.DataFrame) -> Input:
    labels = texts.index.to_flat_index()
    names = [_encodable(str(label)).strip() for label in labels]
    if len(set(names)) < len(names) or not all(name and name.isprintable() for name in names):
        names = [str(position) for position in range(len(names))]
    # An index that has names, as `set_index` leaves it, is also given back as columns.
    named_levels = [name for name in others.index.names if name is not None and name not in others.columns]
    others = others.reset_index(level=named_levels) if named_levels else others
    others = others.set_axis(names)
    documents = others.rename(columns={"document": "document_document"}).assign(document=labels)

    values = texts.tolist()
    fields: list[dict[str, str]] = [{} for _ in names]
    for column, cells in others.items():
        for own, cell, is_missing in zip(fields, cells.tolist(), cells.isna().tolist(), strict=True):
            if not is_missing:
                own[_encodable(str(column))] = _encodable(str(cell))
    if any(map(_is_doc, values)):
        return Input(parsed="".join(map(_parsed_line, names, values, fields)), documents=documents)
    return Input(records=list(zip(names, map(_text, names, values), fields, strict=True)), documents=documents)


def _text(name: str, value: Any) -> str | None:
    if isinstance(value, str):
        return _encodable(value)
    if _is_missing(value):
        return None
    raise TypeError(
        f"the text of document {name} is {type(value).__name__}; give strings, and None where one is missing"
    )


def _parsed_line(name: str, doc: Any, fields: dict[str, str]) -> str:
    if not _is_doc(doc) and not _is_missing(doc):
        raise TypeError(f"document {name} is {type(doc).__name__}, but others are spaCy's Docs; give one kind")
    content = doc.to_json() if _is_doc(doc) else {"text": "", "tokens": []}
    return json.dumps({"id": name, "meta": fields, **content}) + "\n"


def with_columns(table: pd.DataFrame, own_columns: list[str], documents: pd.DataFrame | None) -> pd.DataFrame:
    """`table`, with each document's label and other columns as the user gave them, types included."""
    if documents is None or "document" not in table:
        return table
    positions = documents.index.get_indexer(pd.Index(table["document"]))
    if (positions < 0).any():
        # A text of over 8 MiB is continued as NAME#2, NAME#3 and so on.
        whole = table["document"].where(positions >= 0, table["document"].str.replace(r"#\d+$", "", regex=True))
        positions = documents.index.get_indexer(pd.Index(whole))
    rows = documents.reset_index(drop=True).reindex(positions).set_axis(table.index)
    # A column that has the name of one of the table's own keeps its values under another.
    rows = rows.rename(columns={name: f"document_{name}" for name in own_columns if name != "document"})
    own = table[[name for name in own_columns if name in table]].assign(document=rows.pop("document"))
    return pd.concat([own, rows], axis=1)
