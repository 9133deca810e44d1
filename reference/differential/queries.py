"""Draws a table, its rows, and whole queries over it. Every query orders its result fully."""

from dataclasses import dataclass, field
from random import Random

from expressions import Expression, Expressions
from values import draw_types

ROWS_PER_INSERT = 8
INSERTS = 3
KEY_KINDS = ("int", "str", "date", "time", "dec", "enum", "fixed", "uuid", "ip", "wideip")


@dataclass
class Query:
    """A query, with the expressions that it has, so that a difference can be traced to one of them."""

    shape: str
    sql: str
    parts: list[Expression] = field(default_factory=list)


class Table:
    def __init__(self, chance: Random, name: str):
        self.chance = chance
        self.name = name
        self.columns = {f"{column.kind}{i}": column for i, column in enumerate(draw_types(chance))}
        self.expressions = Expressions(chance, self.columns)
        self.keys = [name for name, column in self.columns.items() if column.kind in KEY_KINDS]
        self.sorting = chance.sample(self.keys, chance.randint(0, 2))

    def setup(self) -> list[str]:
        columns = ", ".join(f"{name} {column.name}" for name, column in self.columns.items())
        partition = self.chance.choice(["", "PARTITION BY id % 2"])
        statements = [
            f"DROP TABLE IF EXISTS {self.name} SYNC",
            f"CREATE TABLE {self.name} (id UInt32, {columns}) ENGINE = MergeTree {partition} "
            f"ORDER BY ({', '.join(self.sorting + ['id'])}) SETTINGS index_granularity = 2, allow_nullable_key = 1",
        ]
        for first in range(0, INSERTS * ROWS_PER_INSERT, ROWS_PER_INSERT):
            rows = (
                f"({row}, {', '.join(column.draw(self.chance) for column in self.columns.values())})"
                for row in range(first, first + ROWS_PER_INSERT)
            )
            statements.append(f"INSERT INTO {self.name} VALUES {', '.join(rows)}")
        return statements + [f"OPTIMIZE TABLE {self.name} FINAL"] * self.chance.randint(0, 1)

    def of_expression(self, expression: Expression) -> Query:
        return Query("expression", f"SELECT id, {expression.sql} AS x, toTypeName(x) FROM {self.name} ORDER BY id",
                     expression.arguments)  # fmt: skip

    def draw(self) -> Query:
        shapes = [self.expression, self.filtered, self.indexed, self.grouped, self.ordered, self.joined, self.nested]
        return self.chance.choices(shapes, [55, 6, 8, 16, 4, 5, 6])[0]()

    def pick(self, *choices: str) -> str:
        return self.chance.choice(choices)

    def expression(self) -> Query:
        return self.of_expression(self.expressions.draw("any" if self.chance.random() < 0.8 else "bool",
                                                        self.chance.choice([1, 1, 2, 3])))  # fmt: skip

    def filtered(self) -> Query:
        condition = self.expressions.draw("bool", 2)
        return Query("filter", f"SELECT id FROM {self.name} WHERE {condition.sql} ORDER BY id", [condition])

    def indexed(self) -> Query:
        """Filters by the sorting key, plain or through a function, which is where an index can drop too much."""
        name = self.chance.choice(self.sorting or self.keys)
        column = self.columns[name]
        wrappers = {
            "int": ["toInt8({})", "toUInt64({})", "-{}", "{} + 100", "intDiv({}, 3)", "abs({})", "toString({})"],
            "date": ["toYear({})", "toMonth({})", "toStartOfMonth({})", "toYYYYMM({})", "toDayOfWeek({})"],
            "time": ["toDate({})", "toHour({})", "toStartOfHour({})", "toYYYYMMDD({})", "toUnixTimestamp({})"],
        }
        wrapper = self.pick("{}", self.pick(*wrappers.get(column.kind, ["{}", "toString({})"])))
        key = wrapper.format(name)
        low, high = (wrapper.format(column.constant(self.chance)) for _ in range(2))
        condition = self.pick(
            f"{key} {self.pick('=', '!=', '<', '<=', '>', '>=')} {low}",
            f"{key} {self.pick('', 'NOT ')}BETWEEN {low} AND {high}",
            f"{key} {self.pick('', 'NOT ')}IN ({low}, {high})",
            f"({key} < {low} OR {key} > {high}) AND id > 3",
            f"NOT ({key} >= {low})",
        )
        return Query("index", f"SELECT id FROM {self.name} WHERE {condition} ORDER BY id", [Expression(key)])

    def grouped(self) -> Query:
        aggregate = self.expressions.draw("aggregate", 1)
        keys = ", ".join(self.chance.sample(self.keys + ["id % 3"], self.chance.choice([0, 1, 1, 2])))
        where = self.pick("", "", "WHERE id % 5 > 1", "WHERE id > 100")
        tail = ""
        if keys:
            tail = f"GROUP BY {keys} {self.pick('', '', '', 'WITH TOTALS')} {self.pick('', 'HAVING count() > 1')}"
            tail += f" ORDER BY {keys}"
        select = f"{keys + ', ' if keys else ''}{aggregate.sql} AS x, toTypeName(x)"
        return Query("group", f"SELECT {select} FROM {self.name} {where} {tail}", aggregate.arguments)

    def ordered(self) -> Query:
        key = self.expressions.draw("any", 0)
        direction = self.pick("", "DESC", "NULLS FIRST", "DESC NULLS FIRST")
        limit = self.pick("", "LIMIT 5", "LIMIT 3 OFFSET 4", f"LIMIT 2 BY {self.pick(*self.keys)}")
        return Query("order", f"SELECT id FROM {self.name} ORDER BY identity({key.sql}) {direction}, id {limit}", [key])

    def joined(self) -> Query:
        left = self.pick(*self.keys)
        right = self.pick(*(name for name in self.keys if self.columns[name].kind == self.columns[left].kind))
        kind = self.pick("INNER", "LEFT", "RIGHT", "FULL", "LEFT SEMI", "LEFT ANTI")
        shown = "a.id, a.id" if " " in kind else f"a.id, b.id, b.{self.pick(*self.keys)}"
        source = self.pick(self.name, f"(SELECT * FROM {self.name} WHERE id % 3 = 1)")
        condition = f"a.{left} = b.{right}{self.pick('', '', ' AND a.id < b.id', ' AND b.id > 5')}"
        return Query(
            "join",
            f"SELECT {shown} FROM {self.name} AS a {kind} JOIN {source} AS b ON {condition} "
            f"{self.pick('', 'WHERE a.id % 2 = 0')} ORDER BY ALL SETTINGS join_use_nulls = {self.pick('0', '1')}",
        )

    def nested(self) -> Query:
        key, table = self.pick(*self.keys), self.name
        other = self.pick(*(name for name in self.keys if self.columns[name].kind == self.columns[key].kind))
        array = self.expressions.draw("array", 0).sql
        operation = self.pick("UNION ALL", "UNION DISTINCT", "INTERSECT DISTINCT", "EXCEPT DISTINCT")
        return Query("nested", self.pick(
            f"SELECT id, x FROM {table} {self.pick('', 'LEFT ')}ARRAY JOIN {array} AS x ORDER BY id, x",
            f"SELECT arrayJoin({array}) AS x, count() FROM {table} GROUP BY x ORDER BY x",
            f"SELECT DISTINCT {key}, {other} FROM {table} ORDER BY ALL",
            f"SELECT x, toTypeName(x) FROM (SELECT {key} AS x FROM {table} WHERE id < 9 {operation} "
            f"SELECT {other} FROM {table} WHERE id > 15) ORDER BY x",
            f"SELECT id FROM {table} WHERE {key} {self.pick('', 'NOT ')}IN (SELECT {other} FROM {table} WHERE id < 4) "
            "ORDER BY id",
            f"WITH (SELECT max({other}) FROM {table} WHERE id < 3) AS top SELECT id, {key} < top FROM {table} ORDER BY id",
            f"SELECT n, count() FROM (SELECT {key}, count() AS n FROM {table} GROUP BY {key}) GROUP BY n ORDER BY n",
            f"SELECT {key}, id % 2 AS odd, count() FROM {table} GROUP BY {self.pick('ROLLUP', 'CUBE')}({key}, odd) "
            "ORDER BY ALL",
        ))  # fmt: skip
