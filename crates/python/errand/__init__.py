"""Learn from text why people go to places, and what happens there in what order.

    found = errand.learn(frame)     # a data frame, strings, paths or spaCy's Docs
    found.scenarios, found.steps    # data frames
    found.script("dentist")         # draws itself in a notebook

    errand.goals("library"), errand.where("buy stamps"), errand.script("dentist")    # built in

pandas is imported by the first call that needs it, so the `errand` command starts without it.
"""

from ._found import Found, load
from ._learn import learn, parse
from ._look_up import Script, goals, script, where
from ._native import VERSION as __version__
from ._native import ErrandError
from ._progress import ErrandWarning

__all__ = [
    "ErrandError",
    "ErrandWarning",
    "Found",
    "Script",
    "__version__",
    "goals",
    "learn",
    "load",
    "parse",
    "script",
    "where",
]
