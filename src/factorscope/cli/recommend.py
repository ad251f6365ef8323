"""`factorscope recommend`: lists from the model that `analyze` stored."""

from pathlib import Path
from typing import Annotated

import typer

from factorscope.cli.terminal import say
from factorscope.errors import FactorscopeError

REASONS = 4


def recommend(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The output folder of analyze.")],
    user: Annotated[
        str | None, typer.Option(metavar="ID", help="List this user's best unrated items.")
    ] = None,
    item: Annotated[
        str | None, typer.Option(metavar="ID", help="List the items most like this one.")
    ] = None,
    n: Annotated[int, typer.Option("-n", min=1, metavar="N", help="The length of the list.")] = 10,
    explain: Annotated[
        bool, typer.Option("--explain", help="Say what each score comes from.")
    ] = False,
) -> None:
    """Recommend items to a user, or list related items, from an analysis's stored model."""
    if (user is None) == (item is None):
        raise FactorscopeError("Give either --user ID or --item ID.")
    if not (folder / "model/chosen.npz").is_file():
        raise FactorscopeError(
            f"{folder} has no stored model. Give the output folder of `factorscope analyze`, or an "
            "unpacked archive that was made with --include-private."
        )
    import json

    from factorscope.models.store import load_model

    titles = json.loads((folder / "model/titles.json").read_bytes())

    def named(id_: str) -> str:
        return f"{id_}  {titles[id_]}" if id_ in titles else id_

    # The chosen model may have no notion of likeness; the factor model always has.
    model = load_model(folder / ("model/chosen.npz" if item is None else "model/factors.npz"))
    listed = model.recommend([user], n) if item is None else model.related([item], n)
    if listed.empty:
        say("There is no item left to list.")
        return
    say(f"{'rank':>4}  {'score':>8}  item")
    for _, found, score, rank in listed.itertuples(index=False):
        say(f"{rank:>4}  {score:8.3f}  {named(found)}")
        if explain and item is None:
            for because, part in model.explain(user, found).head(REASONS).itertuples(index=False):
                say(f"{'':16}{part:+8.3f}  {named(because)}")
    if explain and item is not None:
        measure = "the cosine of" if model.implicit else "minus the distance between"
        say(f"A score is {measure} the two items' factors.")
