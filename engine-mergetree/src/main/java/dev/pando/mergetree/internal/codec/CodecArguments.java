package dev.pando.mergetree.internal.codec;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.definition.Algorithm;
import dev.pando.core.type.DataType;
import java.util.List;

/** Reads the arguments of a codec, and refuses bad ones with the errors that ClickHouse gives. */
record CodecArguments(String codec, List<String> texts) {
    void requireAtMost(int count, ErrorCode otherwise) {
        if (texts.size() > count) {
            throw new PandoException(
                    otherwise, "%s takes at most %d arguments, not %d".formatted(codec, count, texts.size()));
        }
    }

    int number(int position, String meaning, int least, int greatest, int whenAbsent) {
        if (position >= texts.size()) {
            return whenAbsent;
        }
        String text = texts.get(position);
        if (!text.matches("[0-9]{1,9}") || Integer.parseInt(text) < least || Integer.parseInt(text) > greatest) {
            throw illegal("a %s from %d to %d".formatted(meaning, least, greatest));
        }
        return Integer.parseInt(text);
    }

    /** Returns the width of a word: the only argument, or else the width of the values. */
    int wordBytes(DataType values) {
        requireAtMost(1, ErrorCode.ILLEGAL_SYNTAX_FOR_CODEC_TYPE);
        int width = number(0, "width", 1, Long.BYTES, Words.widthOf(values));
        if (width <= Long.BYTES && Integer.bitCount(width) == 1) {
            return width;
        }
        throw texts.isEmpty()
                ? unsuited(ErrorCode.BAD_ARGUMENTS, "values of 1, 2, 4 or 8 bytes", values)
                : illegal("a width of 1, 2, 4 or 8");
    }

    PandoException illegal(String expected) {
        return new PandoException(
                ErrorCode.ILLEGAL_CODEC_PARAMETER,
                "%s takes %s, unlike %s".formatted(codec, expected, new Algorithm(codec, texts)));
    }

    PandoException unsuited(ErrorCode code, String expected, DataType values) {
        return new PandoException(code, "%s is for %s, not %s".formatted(codec, expected, values));
    }
}
