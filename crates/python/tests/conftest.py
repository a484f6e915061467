from pathlib import Path

import errand
import pandas as pd
import pytest


@pytest.fixture(scope="session")
def root() -> Path:
    return Path(__file__).parents[3]


@pytest.fixture(scope="session")
def frame(root: Path) -> pd.DataFrame:
    """The model-written stories about a restaurant and a doctor, with columns of several types."""
    paths = sorted(path for kind in ["restaurant", "doctor"] for path in (root / "fixtures/stories" / kind).iterdir())
    columns = {
        "text": [path.read_text("utf-8") for path in paths],
        "kind": [path.parent.name for path in paths],
        "age": [20 + number % 40 for number in range(len(paths))],
    }
    return pd.DataFrame(columns, index=[path.stem for path in paths])


@pytest.fixture(scope="session")
def found(frame: pd.DataFrame) -> errand.Found:
    return errand.learn(frame)
