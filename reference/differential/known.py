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


@dataclass(frozen=True)
class Known:
    """A title in docs/compatibility.md, and a pattern for each part of a difference that has it."""

    title: str
    sql: str = ""
    ours: str = ""
    theirs: str = ""
    inputs: str = ""

    def covers(self, difference: Difference) -> bool:
        return all(re.search(getattr(self, part), text) for part, text in vars(difference).items())


ROWS = r"^(?!error)"
EDGE_DATE = r"1900-01-01|1969-12-31|1970-01-0|2106-02-0|2149-06-0|2299-12-3"
OF_TIMES = r"^(if|multiIf|CASE|coalesce|least|to|add|subtract|plus|minus|date|age|format|month|make|less|greater|equals|notEquals)"

KNOWN = [
    Known("More calls are accepted",
          ours=ROWS, theirs=r"^error (43|44|53|135|386|438) |^error 36 .*(FixedString|Float64)"),
    Known("Decimals do not overflow on the way", ours=ROWS, theirs=r"^error (407 |(48|69) .*scale)"),
    Known("Decimals do not overflow on the way", sql=r"^(least|greatest)", ours=r"Decimal\(38", theirs="Decimal"),
    Known("No Variant or 128-bit integers", theirs=r"Variant[(/]|Int128"),
    Known("No Variant or 128-bit integers", inputs="Int128"),
    Known("No Variant or 128-bit integers", sql="arrayIntersect|least|greatest", ours=r"^error 386 .*UInt64"),
    Known("Errors that no row needs", sql=r"^(isNull|isNotNull|toTypeName|defaultValue)", ours="^error", theirs=ROWS),
    Known("Errors that no row needs",
          sql=r"^(if|multiIf|CASE|coalesce|ifNull|toInt64)|AND|OR", ours=ROWS, theirs="^error (153|131|69|70)"),
    Known("Values compare exactly", sql=r"^(has|indexOf|countEqual)", inputs=r"(?s)(?=.*UInt(32|64))(?=.*-\d)"),
    Known("Values compare exactly", sql=r"^\(.* IN \(0, ", inputs="^-0\t"),
    Known("Values compare exactly", sql=r"WHERE (dec|date|time|int)\d+ (NOT )?IN \(SELECT", ours=ROWS, theirs=ROWS),
    Known("Values compare exactly", sql=r"^(has|indexOf|countEqual)", inputs=r"\\N\t(LowCardinality|Nullable)"),
    Known("Values compare exactly", sql="arrayIntersect", ours=ROWS, theirs=ROWS, inputs=r"-\d|\d{3}"),
    Known("accurateCast is exact", sql="^accurateCast", ours=r"\\N", inputs="Decimal"),
    Known("Bool with UInt8", ours="UInt8", theirs="Bool", inputs="Bool"),
    Known("Bool with UInt8", sql="UNION|INTERSECT|EXCEPT", ours="UInt8", theirs="Bool"),
    Known("Bool with UInt8", sql=r"JOIN .* ON .*\.int8", ours=ROWS, theirs=ROWS),
    Known("Dates must be whole", sql="^parseDateTimeBestEffort|^toDateTimeOrNull", ours=r"\\N"),
    Known("Dates must be whole", sql="^toDateTimeOrNull", inputs="^0\t"),
    Known("Times outside a type's range", sql=OF_TIMES, inputs=EDGE_DATE),
    Known("Times outside a type's range", sql=r"^to\w+\(time\d+\)$", ours="2106-02-0|2149-06-06|4294967295"),
    Known("Times outside a type's range", sql="^toDate", inputs=r"^\d{19,20}\t\S*UInt64"),
    Known("Times outside a type's range", sql="^defaultValue", theirs="1900-01-01"),
    Known("Times outside a type's range", sql=r"WHERE .*to(YYYYMM|Year)\(.*2149-06-06"),
    Known("Times outside a type's range", sql=OF_TIMES, inputs=r"^19[0-6]\d-\S+ \S+\.999"),
    Known("Two time zones", sql="^(age|dateDiff|less|greater|equals|notEquals)", inputs=r"DateTime(64)?\(.*'"),
    Known("Two time zones", sql="^toRelativeHourNum", inputs="Kolkata"),
    Known("Two time zones", sql="groupUniqArray", ours=r"DateTime\(", theirs=r"Array\(DateTime\)"),
    Known("No overflow in products and rounding", sql="^arrayProduct", inputs="Int|Decimal"),
    Known("No overflow in products and rounding", sql="^(round|floor|ceil|trunc)", inputs=r"(Int|Bool).*\t-\d"),
    Known("No overflow in products and rounding", sql="^pow", ours="inf", theirs="-inf"),
    Known("No overflow in products and rounding",
          sql="^(multiply|plus|minus|divide)", ours="^error 407", inputs="Decimal"),
    Known("What lies under a NULL or in a NaN", sql=r"(min|max|least|greatest)\(.*others", ours=ROWS, theirs=ROWS),
    Known("What lies under a NULL or in a NaN", sql="^(split|extract|ngrams|alphaTokens|tokens)", inputs=r"\\N"),
    Known("What lies under a NULL or in a NaN", sql=r"^(hex|bin|\w+Hash|xxh3|half|farm)", inputs="nan"),
    Known("What lies under a NULL or in a NaN", sql="^(least|greatest)", inputs=r"[(\[,]NULL"),
    Known("FixedString loses its padding", sql="URLComponent", theirs="FixedString", inputs="FixedString"),
    Known("FixedString loses its padding", theirs=r"\\0.*String", inputs="FixedString"),
    Known("Last digits of floats",
          inputs=r"\d{14}(e-?\d+)?\t.*Float64", ours=ROWS, theirs=ROWS, sql=r"\((hypot|pow|atan|exp|log|sin|cos|cbrt|tanh|asinh|erf|degrees|L2Norm)"),
    Known("A group in a replacement", sql="^replaceRegexp", theirs=r"<\\\\0>"),
    Known("An offset before the start", sql="^substringUTF8", inputs=r"\t-\d"),
    Known("Errors that no row needs", sql="^(toTypeName|defaultValue)", ours=ROWS, theirs="^error"),
    Known("Errors that no row needs", ours=ROWS, theirs="^error", inputs="^error"),
    Known("Text that is not UTF-8", sql="UTF8|Regexp|[mM]atch|^extract", inputs=r"\\x[89a-f]"),
    Known("More calls are accepted", ours=ROWS, theirs="^error 48 .*Conversion from"),
    Known("More calls are accepted", sql="OrDefault", ours=ROWS, theirs="^error 6 ", inputs="FixedString"),
    Known("No overflow in products and rounding", sql="^(round|floor|ceil|trunc)", theirs="inf", inputs="1e300"),
    Known("Averages keep their digits", sql="^arrayAvg", inputs="Decimal"),
    Known("Text that is nearly a value", sql=r"^to(Date|Decimal\d+)Or(Null|Zero)", inputs=r"^[\d-]+ \d+\t|\d\.\d+\."),
    Known("netloc ends at the path", sql="^netloc", inputs="[#=]|^/"),
]  # fmt: skip


def without_low_cardinality(line: str) -> str:
    return re.sub(r"LowCardinality|[()]", "", line)


def title_of(difference: Difference) -> str | None:
    if without_low_cardinality(difference.ours) == without_low_cardinality(difference.theirs):
        return "LowCardinality of computed values"
    return next((known.title for known in KNOWN if known.covers(difference)), None)
