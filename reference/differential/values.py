"""The types that generated tables have, and values for them that lean towards the edges."""

from dataclasses import dataclass
from random import Random


@dataclass(frozen=True)
class Type:
    name: str
    kind: str
    literals: tuple[str, ...]

    def draw(self, chance: Random) -> str:
        return chance.choice(self.literals)

    def constant(self, chance: Random) -> str:
        literal = self.draw(chance)
        if self.kind == "map":  # Only data may have a map in braces.
            literal = f"map({literal[1:-1].replace(':', ',')})"
        return f"CAST({literal} AS {self.name})"


def integers(name: str, bits: int) -> Type:
    is_signed = name.startswith("I")
    low = -(1 << bits - 1) if is_signed else 0
    high = low + (1 << bits) - 1
    small = [0, 1, 2, 3, 5, 7, 10, 42, 100] + ([-1, -2, -7, -100] if is_signed else [])
    return Type(name, "int", tuple(map(str, small + [low, high, high - 1, high // 3])))


def quoted(name: str, kind: str, *texts: str) -> Type:
    return Type(name, kind, tuple(f"'{text}'" for text in texts))


WORDS = (
    "", "a", "b", "ab", "abc", "Abc", "hello world", " padded ", "a,b,,c", "héllo", "ÉCOLE", "日本語", "12", "-3", "1.5",
    "007", "a%b_c", "it\\'s", "tab\\there", "2024-02-29", "2024-02-29 10:20:30", "aaa", "a.b.c",
)  # fmt: skip
URLS = (
    "", "https://www.example.com/a/b.html?q=red%20hat&page=2#top", "http://example.org", "example.com/path",
    "//cdn.example.net:8080/x?y", "/only/path?x=1", "ftp://user@files.example.co.uk/", "https://a.b/c#d?e=f",
)  # fmt: skip
DOCUMENTS = (
    "", "{}", "[1,2,3]", '{"a":1,"b":"x"}', '{"a":[1,{"b":-2.5}],"b":null}', '{"a":{"b":true},"c":"12"}', "{broken",
    '"text"', '{"a":"é","b":[]}', '[[],["a"]]', '{"b":18446744073709551615}',
)  # fmt: skip
TIMES = (
    "1970-01-03 00:00:00", "2000-02-29 23:59:59", "2021-01-03 12:00:00", "2023-12-31 23:59:59", "2024-03-31 03:30:00",
    "2024-10-27 01:30:00", "2038-01-19 03:14:08", "2016-01-01 00:00:00",
)  # fmt: skip
FRACTIONS = ("0", "1", "-1", "0.5", "1.5", "2.5", "-2.5", "0.1", "3.14159", "100", "-1234.5678", "1e10", "1e-7")

SCALARS = [
    *(integers(f"{sign}Int{bits}", bits) for sign in ("U", "") for bits in (8, 16, 32, 64)),
    Type("Bool", "int", ("true", "false")),
    Type("Float32", "float", FRACTIONS + ("nan", "inf")),
    Type("Float64", "float", FRACTIONS + ("nan", "inf", "-inf", "1e300")),
    quoted("Decimal(9, 2)", "dec", "0", "1", "-1", "0.01", "2.5", "-2.55", "19.99", "12345.67"),
    quoted("Decimal(18, 4)", "dec", "0", "1", "-0.0001", "0.5", "3.1415", "-99999.9999", "1000000"),
    quoted("Decimal(38, 10)", "dec", "0", "1", "-1.5", "0.0000000001", "123456789012.3456789"),
    quoted("String", "str", *WORDS),
    quoted("LowCardinality(String)", "str", *WORDS),
    quoted("FixedString(3)", "fixed", "", "a", "abc", "12", "Abc"),
    quoted("String", "url", *URLS),
    quoted("String", "json", *DOCUMENTS),
    quoted("Date", "date", "1970-01-01", "2149-06-06", *(time[:10] for time in TIMES)),
    quoted("Date32", "date", "1900-01-01", "1969-12-31", "2299-12-31", *(time[:10] for time in TIMES)),
    quoted("DateTime", "time", "1970-01-01 00:00:00", "2106-02-07 06:28:15", *TIMES),
    quoted("DateTime('Europe/Berlin')", "time", *TIMES),
    quoted("DateTime64(3)", "time", "1969-12-31 23:59:59.999", *(time + ".125" for time in TIMES)),
    quoted("DateTime64(6, 'Asia/Kolkata')", "time", *(time + ".000001" for time in TIMES)),
    quoted("Enum8('low' = -1, 'mid' = 0, 'high' = 5)", "enum", "low", "mid", "high"),
    quoted("UUID", "uuid", "00000000-0000-0000-0000-000000000000", "612f3c40-5d3b-217e-707b-6a546a3d7b29",
           "ffffffff-0000-0000-0000-000000000001"),
    quoted("IPv4", "ip", "0.0.0.0", "10.0.0.9", "192.168.1.1", "255.255.255.255"),
    quoted("IPv6", "wideip", "::", "::1", "2001:db8::8a2e:370:7334", "::ffff:10.0.0.9"),
]  # fmt: skip


def nullable(inner: Type) -> Type:
    name = "LowCardinality(Nullable(String))" if inner.name.startswith("Low") else f"Nullable({inner.name})"
    return Type(name, inner.kind, inner.literals + ("NULL",) * (len(inner.literals) // 4 + 1))


def array(chance: Random, kind: str, element: Type) -> Type:
    values = (", ".join(element.draw(chance) for _ in range(size)) for size in (0, 1, 2, 3, 3, 3, 4, 6))
    return Type(f"Array({element.name})", kind, tuple(f"[{value}]" for value in values))


def draw_types(chance: Random) -> list[Type]:
    """Returns every scalar type, some of them Nullable, and some arrays, tuples and maps."""

    def of(*kinds: str) -> Type:
        return chance.choice([each for each in SCALARS if each.kind in kinds and each.name != "Bool"])

    number, word = of("int"), of("str")
    entries = (", ".join(f"'{key}': {number.draw(chance)}" for key in keys) for keys in ("", "a", "ab", "ba", "cab"))
    return [
        *(nullable(each) if chance.random() < 0.2 else each for each in SCALARS),
        array(chance, "ints", of("int")),
        array(chance, "ints", of("int")),
        array(chance, "floats", of("float", "dec")),
        array(chance, "strs", of("str")),
        array(chance, "others", nullable(of("int", "str", "date"))),
        Type(f"Map(String, {number.name})", "map", tuple("{" + entry + "}" for entry in entries)),
        Type(f"Tuple({number.name}, String)", "tuple",
             tuple(f"({number.draw(chance)}, {word.draw(chance)})" for _ in range(5))),
    ]  # fmt: skip
