"""Shows what a long call is doing: a bar in a notebook or on a terminal, and its warnings."""

from __future__ import annotations

import sys
import time
import warnings
from typing import Any

#: Seconds between two drawings, and before the first, so that a quick call shows nothing.
_PAUSE = 0.3


class ErrandWarning(UserWarning):
    """Part of the input was not used as it stood."""


def _in_notebook() -> bool:
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return hasattr(shell, "kernel")


class Listener:
    """Hears the events of one call. Use it in a `with` statement in the function that the user called."""

    def __init__(self, progress: bool) -> None:
        self._notebook = progress and _in_notebook()
        self._terminal = progress and not self._notebook and sys.stderr is not None and sys.stderr.isatty()
        self._task, self._done, self._size = "", 0, 0
        self._drawn_at = time.monotonic()
        self._display: Any = None
        self._warnings: list[str] = []

    def __call__(self, event: str, text: str, number: int | None) -> None:
        if event == "warning":
            self._warnings.append(text)
        elif event == "begin":
            self._task, self._done, self._size = text, 0, number or 0
        elif event == "advance":
            self._done += number or 0
        if self._task and time.monotonic() - self._drawn_at > _PAUSE:
            self._draw(self._task, min(self._done / self._size, 1) if self._size else None)

    def _draw(self, task: str, share: float | None) -> None:
        self._drawn_at = time.monotonic()
        if self._notebook:
            from html import escape

            from IPython.display import display

            value = "" if share is None else f' value="{share:.3f}"'
            bundle = {"text/html": task and f"<progress{value}></progress> {escape(task)}", "text/plain": task}
            if self._display is None:
                self._display = display(bundle, raw=True, display_id=True)
            else:
                self._display.update(bundle, raw=True)
        elif self._terminal:
            self._display = sys.stderr
            print(f"\r\x1b[K{task}{'' if share is None else f' {share:.0%}'}", end="", file=sys.stderr, flush=True)

    def __enter__(self) -> Listener:
        return self

    def __exit__(self, *_: object) -> None:
        if self._display is not None:
            self._draw("", None)
        for text in self._warnings:
            warnings.warn(text, ErrandWarning, stacklevel=3)
