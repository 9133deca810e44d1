package dev.pando.query.internal.parser;

import dev.pando.query.internal.syntax.ExpressionNode;
import dev.pando.query.internal.syntax.ExpressionNode.FunctionCall;
import dev.pando.query.internal.syntax.LiteralNode.StringLiteral;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The units that INTERVAL, EXTRACT, dateAdd and dateDiff take as keywords. */
enum TimeUnitSyntax {
    NANOSECOND("Nanosecond", "toNanosecond", "NS", "NS"),
    MICROSECOND("Microsecond", "toMicrosecond", "MCS", "MCS"),
    MILLISECOND("Millisecond", "toMillisecond", "MS", "MS"),
    SECOND("Second", "toSecond", "SS", "S"),
    MINUTE("Minute", "toMinute", "MI", "N"),
    HOUR("Hour", "toHour", "HH", "H"),
    DAY("Day", "toDayOfMonth", "DD", "D"),
    WEEK("Week", "toISOWeek", "WK", "WW"),
    MONTH("Month", "toMonth", "MM", "M"),
    QUARTER("Quarter", "toQuarter", "QQ", "Q"),
    YEAR("Year", "toYear", "YYYY", "YY");

    private final String title;
    private final String extractor;
    private final String abbreviation;
    private final String shortAbbreviation;

    TimeUnitSyntax(String title, String extractor, String abbreviation, String shortAbbreviation) {
        this.title = title;
        this.extractor = extractor;
        this.abbreviation = abbreviation;
        this.shortAbbreviation = shortAbbreviation;
    }

    static @Nullable TimeUnitSyntax of(Token token) {
        return token.kind() == Token.Kind.WORD ? named(token.text()) : null;
    }

    static @Nullable TimeUnitSyntax named(String word) {
        String name = word.toUpperCase(Locale.ROOT);
        for (TimeUnitSyntax unit : values()) {
            if (name.equals(unit.name())
                    || name.equals(unit.name() + "S")
                    || name.equals("SQL_TSI_" + unit.name())
                    || name.equals(unit.abbreviation)
                    || name.equals(unit.shortAbbreviation)) {
                return unit;
            }
        }
        return null;
    }

    FunctionCall interval(ExpressionNode count) {
        return FunctionCall.of("toInterval" + title, count);
    }

    FunctionCall extract(ExpressionNode moment) {
        return FunctionCall.of(extractor, moment);
    }

    StringLiteral asArgument() {
        return StringLiteral.of(title.toLowerCase(Locale.ROOT));
    }
}
