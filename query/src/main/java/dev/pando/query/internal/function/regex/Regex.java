package dev.pando.query.internal.function.regex;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.text.Quoting;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A compiled RE2 pattern, in which a dot matches a newline. Any thread may use it. */
public final class Regex {
    private static final int MOST_IDLE = 16;

    private final com.google.re2j.Pattern pattern;
    private final @Nullable Program program;
    private final String required;

    /** Matchers outlive a block, since they keep the states that they have worked out. */
    private final AtomicReferenceArray<@Nullable RegexMatcher> idle = new AtomicReferenceArray<>(MOST_IDLE);

    public Regex(String written) {
        PatternSize.check(written);
        String text = PatternTokens.withPlainColons(written);
        try {
            pattern = com.google.re2j.Pattern.compile(text, com.google.re2j.Pattern.DOTALL);
        } catch (com.google.re2j.PatternSyntaxException e) {
            throw new PandoException(
                    ErrorCode.CANNOT_COMPILE_REGEXP,
                    "Cannot compile the regular expression " + Quoting.string(written) + ": " + e.getDescription(),
                    e);
        }
        Term term = TermParser.parse(text);
        program = term == null ? null : new Program(term);
        String literal = RequiredLiteral.of(text);
        required = program != null && (program.isAnchored() || literal.length() < 2) ? "" : literal;
    }

    /** Lends a matcher for some work, which must not keep it. */
    public <T> T withMatcher(Function<RegexMatcher, T> work) {
        RegexMatcher matcher = null;
        for (int slot = 0; slot < MOST_IDLE && matcher == null; slot++) {
            matcher = idle.getAndSet(slot, null);
        }
        if (matcher == null) {
            matcher = new RegexMatcher(pattern, program);
        }
        T result = work.apply(matcher);
        matcher.release();
        for (int slot = 0; slot < MOST_IDLE && matcher != null; slot++) {
            matcher = idle.getAndSet(slot, matcher);
        }
        return result;
    }

    /** Returns bytes that every match contains, or none if looking for them first would not pay. */
    public byte[] required() {
        return required.getBytes(UTF_8);
    }

    public int groupCount() {
        return pattern.groupCount();
    }
}
