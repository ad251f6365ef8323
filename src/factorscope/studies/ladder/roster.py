"""The models of the settings, built and tuned for one training set."""

from collections.abc import Iterable
from typing import Any

import pandas as pd

from factorscope.data.ratings import Ratings
from factorscope.evaluation.tuning import tune, validation_split
from factorscope.models.base import Model
from factorscope.models.catalogue import build
from factorscope.models.content import documents
from factorscope.studies.ladder.entries import Entry, reference


def side_tables(films: pd.DataFrame, people: pd.DataFrame) -> dict[str, Any]:
    """What is known of items and users apart from their ratings."""
    films, people = films.set_index("item"), people.set_index("user")
    # Twenty years of age weigh about as much as a category does.
    traits = pd.get_dummies(people[["gender", "occupation"]]).assign(age=people["age"] / 20)
    return {
        "genres": films["genres"].str.get_dummies("|"),
        "documents": documents(films),
        "demographics": traits,
    }


class Roster:
    """Builds a model when it is first asked for, after those that it refers to."""

    def __init__(
        self,
        entries: Iterable[tuple[str, Entry]],
        tables: dict[str, Any],
        tuned: bool,
        train: Ratings,
        seed: int,
        threads: int,
    ) -> None:
        self.entries, self._tuned = dict(entries), tuned
        self._built, self._common = dict(tables), {"seed": seed, "threads": threads}
        self._validation = validation_split(train, seed)

    def __getitem__(self, name: str) -> Model:
        if name not in self._built:
            entry = self.entries[name]
            settings = {key: self._resolved(value) for key, value in entry.settings.items()}
            grid = {
                key: values if self._tuned else values[:1] for key, values in entry.tune.items()
            }
            model = build(entry.model, **self._common | settings)
            self._built[name] = tune(model, grid, self._validation)
        return self._built[name]

    def chosen(self) -> pd.DataFrame:
        """The value that each tuned setting got."""
        rows = [
            (name, setting, str(getattr(self[name], setting)))
            for name, entry in self.entries.items()
            for setting in entry.tune
        ]
        return pd.DataFrame(rows, columns=["model", "setting", "value"])

    def _resolved(self, value: Any) -> Any:
        if isinstance(value, list):
            return list(map(self._resolved, value))
        return self[name] if (name := reference(value)) else value
