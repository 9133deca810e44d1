"""Sends the same seeded random tables and queries to Pando and to ClickHouse, and reports where the answers differ.

Both servers must be in UTC. The script works in a database of its own, which it drops. It exits with 1 if there is a
difference that docs/compatibility.md does not list.
"""

import argparse
import math
import re
import sys
import time
from collections import Counter
from http.client import HTTPConnection
from random import Random

from known import Difference, title_of
from queries import Query, Table

QUERIES_PER_TABLE = 500
FLOAT = re.compile(r"(-?\d+(?:\.\d+)?(?:e-?\d+)?)")

# What Pando answers when it has a bug, as opposed to a reason.
INTERNAL_ERRORS = ("error 49", "error 1001", "error 1002", "error None")


class Server:
    def __init__(self, port: int):
        self.connection = HTTPConnection("127.0.0.1", port, timeout=120)
        self.last_used = 0.0

    def ask(self, sql: str) -> str:
        self.send(sql)
        return self.answer()

    def send(self, sql: str) -> None:
        if time.monotonic() - self.last_used > 2:  # The server may have closed an idle connection.
            self.connection.close()
        self.connection.request("POST", "/", sql.encode())

    def answer(self) -> str:
        """Returns the rows, or a line that starts with `error` and the code."""
        reply = self.connection.getresponse()
        self.last_used = time.monotonic()
        text = reply.read().decode(errors="backslashreplace")
        if reply.status == 200:
            return text
        return f"error {reply.getheader('X-ClickHouse-Exception-Code')} {' '.join(text.split())[:300]}"


def same_line(ours: str, theirs: str) -> bool:
    """Floats may differ in their last digits, which depend on the C library and the order of additions."""
    if ours == theirs or "Float" not in theirs.rpartition("\t")[2]:
        return ours == theirs
    tolerance = 1e-5 if "Float32" in theirs else 1e-9
    left, right = FLOAT.split(ours), FLOAT.split(theirs)
    return left[::2] == right[::2] and all(
        math.isclose(float(a), float(b), rel_tol=tolerance, abs_tol=1e-12) for a, b in zip(left[1::2], right[1::2])
    )


class Comparison:
    def __init__(self, pando: Server, clickhouse: Server):
        self.pando = pando
        self.clickhouse = clickhouse
        self.outcomes = Counter()

    def prepare(self, statements: list[str]) -> None:
        for statement in statements:
            for server in (self.pando, self.clickhouse):
                if (answer := server.ask(statement)).startswith("error"):
                    sys.exit(f"{statement[:200]}\n{answer}")

    def first_difference(self, sql: str) -> tuple[str, str] | str:
        """Returns the first lines that differ, or else in what way the servers agree."""
        self.pando.send(sql)
        self.clickhouse.send(sql)
        ours, theirs = self.pando.answer(), self.clickhouse.answer()
        if ours.startswith("error") and theirs.startswith("error") and not ours.startswith(INTERNAL_ERRORS):
            return "both refuse, with one code" if ours.split()[1] == theirs.split()[1] else "both refuse, with two codes"
        for pair in zip(ours.split("\n") + ["no row"], theirs.split("\n") + ["no row"]):
            if not same_line(*pair):
                # About once in 10,000 queries, the reference's front gives the answer to an earlier one.
                return pair if self.clickhouse.ask(sql) == theirs else "not compared: ClickHouse gave two answers"
        return "same rows"

    def narrow(self, table: Table, query: Query, lines: tuple[str, str]) -> Difference:
        """Follows a difference down to the smallest expression that has one."""
        for part in query.parts:
            smaller = table.of_expression(part)
            if not isinstance(found := self.first_difference(smaller.sql), str):
                return self.narrow(table, smaller, found)
        shown = ", ".join(f"{part.sql}, toTypeName({part.sql})" for part in query.parts) or "''"
        is_expression = query.shape == "expression"
        row = next((line.split("\t")[0] for line in lines if is_expression and line[:1].isdigit()), "0")
        inputs = self.clickhouse.ask(f"SELECT {shown} FROM {table.name} WHERE id = {row}").rstrip("\n")
        sql = query.sql.removeprefix("SELECT id, ").partition(" AS x, toTypeName")[0] if is_expression else query.sql
        return Difference(sql, *lines, inputs)

    def check(self, table: Table, query: Query, seed: int) -> None:
        outcome = self.first_difference(query.sql)
        if not isinstance(outcome, str):
            difference = self.narrow(table, query, outcome)
            title = title_of(difference)
            outcome = f"listed: {title}" if title else "DIFFERENT"
            if not title:
                print(f"seed {seed}: {difference.sql}\n  arguments:  {difference.inputs}")
                print(f"  Pando:      {difference.ours}\n  ClickHouse: {difference.theirs}", flush=True)
        self.outcomes[outcome] += 1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pando_port", type=int)
    parser.add_argument("clickhouse_port", type=int)
    parser.add_argument("--queries", type=int, default=5000)
    parser.add_argument("--seed", type=int, default=1, help=f"of the first table; each gets {QUERIES_PER_TABLE} queries")
    options = parser.parse_args()
    comparison = Comparison(Server(options.pando_port), Server(options.clickhouse_port))
    database = f"differential_{options.seed}"
    comparison.prepare([f"CREATE DATABASE IF NOT EXISTS {database}"])
    comparison.clickhouse.ask("SET max_threads = 1")
    for seed, done in enumerate(range(0, options.queries, QUERIES_PER_TABLE), options.seed):
        table = Table(Random(seed), f"{database}.t")
        comparison.prepare(table.setup())
        for _ in range(min(QUERIES_PER_TABLE, options.queries - done)):
            comparison.check(table, table.draw(), seed)
    comparison.prepare([f"DROP DATABASE {database} SYNC"])
    for outcome, count in comparison.outcomes.most_common():
        print(f"{count:7} {outcome}")
    sys.exit(1 if comparison.outcomes["DIFFERENT"] else 0)


if __name__ == "__main__":
    main()
