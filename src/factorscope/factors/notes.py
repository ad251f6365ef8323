"""What a reader of the findings should know about the data behind them, in plain sentences."""

from collections.abc import Iterator

import numpy as np

from factorscope.arrays import Ints
from factorscope.factors.attributes import MIN_TAGGED, Attributes
from factorscope.factors.taste import MAX_AXES, MIN_ITEMS, MIN_RATERS, MIN_RATINGS_A_RATER, Taste

# Flipping g themes gives no p below 2^(1−g), and a family of tests needs room below 0.05.
FEW_THEMES = 10


def write_notes(taste: Taste, known: Attributes, blocks_tested: Ints, given: bool) -> list[str]:
    notes = [*_about_blocks(taste), *known.notes]
    if given and known.matched < len(taste.rated_items):
        notes.append(
            f"{known.matched:,} of the {len(taste.rated_items):,} rated items have attributes."
        )
        if known.matched < MIN_ITEMS:
            notes.append(
                f"{known.matched} items are too few to interpret an axis: it takes {MIN_ITEMS}."
            )
    untested = [name for name, count in zip(known.names, blocks_tested, strict=True) if not count]
    if untested and taste.interpreted:
        more = f" and {len(untested) - 5} more" if len(untested) > 5 else ""
        notes.append(
            f"Not tested: {', '.join(untested[:5])}{more}. A test needs {MIN_ITEMS} interpreted "
            f"items with a value, of which {MIN_TAGGED} differ from the rest."
        )
    if known.themes is not None:
        notes += _about_themes(taste, known)
    return notes


def _about_blocks(taste: Taste) -> Iterator[str]:
    blocks = {name: column.to_numpy() for name, column in taste.blocks.items()}
    total, interpreted = len(blocks["block"]), blocks["interpreted"]
    if total > 1:
        yield (
            f"The ratings fall into {total:,} blocks that share no rater and no item. Axes of "
            "different blocks cannot be compared by their number or their sign."
        )
    for reason, count in zip(
        *np.unique(blocks["reason"][~interpreted], return_counts=True), strict=True
    ):
        which = "The ratings were" if total == 1 else f"{count:,} of the blocks"
        verb = "" if total == 1 else " was" if count == 1 else " were"
        yield f"{which}{verb} not interpreted: {reason}."
    items, used = blocks["items"][interpreted].sum(), blocks["items_used"].sum()
    if used < items:
        share = blocks["ratings_used"].sum() / blocks["ratings"][interpreted].sum()
        yield (
            f"The axes rest on {used:,} of {items:,} items and {share:.0%} of their ratings: an "
            f"item needs {MIN_RATERS} raters, and a rater {MIN_RATINGS_A_RATER} such items."
        )
    if np.any(blocks["axes_kept"] == MAX_AXES):
        yield f"At most {MAX_AXES} axes are examined in a block; there may be more."


def _about_themes(taste: Taste, known: Attributes) -> Iterator[str]:
    for block in taste.interpreted:
        count = len(np.unique(np.asarray(known.of(block.items).themes)))
        if count < FEW_THEMES:
            yield (
                f"The items of block {block.number} fall into only {count} "
                f"theme{'s' * (count > 1)}, so even a strong link is unlikely to be significant."
            )
