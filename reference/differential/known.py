"""The differences that docs/compatibility.md lists, and how to tell each."""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Difference:
    """`sql` is the smallest expression or query that differs, and the answers are its first rows that do."""

    sql: str
    ours: str
    theirs: str
    inputs: str


# Each is a title in docs/compatibility.md, and patterns for the SQL, Pando's answer, ClickHouse's and the arguments.
EDGE_DATE = r"1900-01-01|1969-12-31|1970-01-0|2106-02-0|2149-06-0|2299-12-31"
KNOWN = [
    ("More types are accepted", "", r"^(?!error)", r"^error (43|44|53|386) "),
    ("More types are accepted", "", r"^(?!error)", r"^error 36 .*FixedString"),
    ("Decimals do not overflow on the way", "", r"^(?!error)", r"^error (407 |69 .*scale)"),
    ("No Variant or 128-bit integers", "", "", r"Variant\(|Int128|Variant/Dynamic"),
]


def without_low_cardinality(line: str) -> str:
    return re.sub(r"LowCardinality|[()]", "", line)


def title_of(difference: Difference) -> str | None:
    texts = (difference.sql, difference.ours, difference.theirs, difference.inputs)
    if without_low_cardinality(difference.ours) == without_low_cardinality(difference.theirs):
        return "LowCardinality of computed values"
    for title, *patterns in KNOWN:
        if all(re.search(pattern, text) for pattern, text in zip(patterns, texts)):
            return title
    return None
