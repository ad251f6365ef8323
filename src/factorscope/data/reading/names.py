"""The names that people give to columns, and what they mean by them."""

import re
import unicodedata


def key(name: str) -> str:
    """A name without case, spaces or punctuation: 'User ID' and 'user_id' are the same."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", name).casefold())


def _words(words: str, *endings: str) -> set[str]:
    return {word + ending for word in words.split() for ending in ("", *endings)}


_ID = ("id", "no", "nr", "number", "code", "s")

# Each role has tiers. A name in an earlier tier wins; two names in one tier are ambiguous.
ROLES = {
    "user": [
        _words("user participant subject rater respondent", *_ID) | {"responseid"},
        _words("person customer reviewer judge listener worker member subj sub pp", *_ID)
        | _words("uid pid username prolificpid"),
        {"id"},
    ],
    "item": [
        _words("item stimulus stimuli stim", *_ID),
        _words("movie film picture image photo product book song track artist word", *_ID)
        | _words("iid asin isbn"),
    ],
    "rating": [
        _words("rating", "s") | _words("bookrating userrating"),
        _words("score value response answer liking star count play playcount weight click", "s"),
    ],
    "time": [_words("timestamp datetime ratedat"), _words("date"), _words("time")],
    "title": [_words("title itemtitle movietitle itemname"), _words("name")],
}
KNOWN = {name for tiers in ROLES.values() for tier in tiers for name in tier}

SUMMARIES = _words("mean average avg total sum median", "s", "rating", "score") | _words(
    "grandtotal grandmean subtotal rowmean itemmean stdev stddev mittelwert summe gesamt moyenne"
)
# These could be somebody's name or initials, so they count only beside one of the above.
MINOR_SUMMARIES = _words("m n sd se sem std min max count var variance")

SURVEY_TOOLS = _words(
    "startdate enddate progress durationinseconds finished recordeddate ipaddress collectorid "
    "distributionchannel submitdate lastpage startlanguage starttime completiontime"
)
ABOUT_RATERS = SURVEY_TOOLS | _words(
    "age ageyears gender sex group condition session block order education handedness country "
    "language name email emailaddress timestamp date time duration comment comments note notes"
)


def is_unnamed(name: str) -> bool:
    """No name, or one that pandas or R gives to a column that had none."""
    return bool(re.fullmatch(r"|Unnamed: \d+|\.\.\.\d+|__index_level_\d+__|index|#", name))


def are_summaries(labels: list[str]) -> list[bool]:
    keys = [key(label) for label in labels]
    words = SUMMARIES | MINOR_SUMMARIES if SUMMARIES.intersection(keys) else SUMMARIES
    return [name in words for name in keys]
