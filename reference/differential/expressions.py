"""Draws expressions over a table's columns from templates.txt."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from values import Type

ARRAYS = ["ints", "ints", "floats", "strs", "others"]
UNIONS = {
    "num": ["int", "int", "float", "dec"],
    "text": ["str", "str", "str", "fixed"],
    "when": ["date", "time"],
    "nums": ["ints", "ints", "floats"],
    "array": ARRAYS,
    "any": ["int", "int", "int", "float", "dec", "str", "str", "fixed", "date", "time", "enum", "uuid", "ip", "wideip",
            "ints", "strs", "others", "map", "tuple"],
}  # fmt: skip
CHOICE = re.compile(r"\[\[(?!\[)(.*?)]]")
HOLE = re.compile(r"<([a-z]+)(\d?)>")


def read_templates() -> dict[str, list[str]]:
    templates = defaultdict(list)
    for line in (Path(__file__).parent / "templates.txt").read_text().splitlines():
        if line and not line.startswith("#"):
            kind, _, rest = line.partition(": ")
            templates[kind] += rest.split(" ; ")
    return templates


TEMPLATES = read_templates()


@dataclass
class Expression:
    sql: str
    arguments: list["Expression"] = field(default_factory=list)


class Expressions:
    def __init__(self, chance: Random, columns: dict[str, Type]):
        self.chance = chance
        self.columns = columns

    def draw(self, kind: str, depth: int) -> Expression:
        while kind in UNIONS:
            kind = self.chance.choice(UNIONS[kind])
        names = [name for name, column in self.columns.items() if column.kind == kind]
        if names and (depth <= 0 or self.chance.random() < 0.15):
            name = self.chance.choice(names)
            return Expression(name if self.chance.random() < 0.8 else self.columns[name].constant(self.chance))
        templates = TEMPLATES[kind]
        if names and (not templates or self.chance.random() < 0.12):
            templates = TEMPLATES["any"]
        elif kind in ARRAYS and self.chance.random() < 0.4:
            templates = TEMPLATES["array"]
        elif kind == "bool" and depth <= 0:
            templates = templates[:2]
        # A template of a union gives the kind that is asked for through its numbered arguments.
        same = {} if templates is TEMPLATES[kind] or kind == "bool" else {"any1": kind, "array1": kind}
        return self.fill(self.chance.choice(templates), depth, same)

    def fill(self, template: str, depth: int, same: dict[str, str]) -> Expression:
        arguments = []

        def argument(hole: re.Match) -> str:
            kind = hole[1]
            if hole[2]:
                kind = same.setdefault(hole[1] + hole[2], self.chance.choice(UNIONS[kind]))
            drawn = self.draw(kind, depth - 1)
            if kind not in ("unit", "unitname", "zone", "count", "key", "needle", "like", "regex", "step"):
                arguments.append(drawn)
            return drawn.sql

        chosen = CHOICE.sub(lambda choice: self.chance.choice(choice[1].split("|")), template)
        return Expression(HOLE.sub(argument, chosen), arguments)
