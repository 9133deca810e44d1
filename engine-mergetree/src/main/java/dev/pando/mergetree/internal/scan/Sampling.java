package dev.pando.mergetree.internal.scan;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.LongColumn;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.ExpressionCompiler;
import dev.pando.core.internal.storage.ScanRequest;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.Types;
import dev.pando.mergetree.internal.index.Filter;
import dev.pando.mergetree.internal.schema.TableSchema;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.List;
import java.util.Optional;
import java.util.function.LongSupplier;

/**
 * A SAMPLE clause as a condition on the sampling key.
 *
 * @param filter absent if every row is in the sample
 * @param factor how many rows each row of the sample stands for
 */
record Sampling(Optional<Filter> filter, double factor) {
    static final Sampling NONE = new Sampling(Optional.empty(), 1);

    private static final ScanRequest.Ratio WHOLE = new ScanRequest.Ratio(BigInteger.ONE, BigInteger.ONE);

    /** Takes the slice that ClickHouse takes. {@code totalRows} is asked only if the clause counts rows. */
    static Sampling of(ScanRequest.Sample sample, TableSchema schema, LongSupplier totalRows) {
        Expression key = schema.samplingKey()
                .orElseThrow(() -> new PandoException(
                        ErrorCode.SAMPLING_NOT_SUPPORTED, "The table has no SAMPLE BY key, so it cannot be sampled"));
        if (sample.size().numerator().signum() < 0
                || sample.offset().numerator().signum() < 0) {
            throw new PandoException(ErrorCode.ARGUMENT_OUT_OF_BOUND, "A sample's size and offset cannot be negative");
        }
        ScanRequest.Ratio size = fraction(sample.size(), totalRows);
        if (size.numerator().signum() == 0 || size.numerator().equals(size.denominator())) {
            if (sample.offset().numerator().signum() != 0) {
                throw new PandoException(
                        ErrorCode.ARGUMENT_OUT_OF_BOUND, "A sample of all the rows cannot have an offset");
            }
            return NONE;
        }
        ScanRequest.Ratio offset = fraction(sample.offset(), totalRows);
        BigInteger values = BigInteger.ONE.shiftLeft(((IntegerType) key.type().plain()).bits());
        BigInteger first = values.multiply(offset.numerator()).divide(offset.denominator());
        BigInteger end = values.multiply(offset.numerator()
                        .multiply(size.denominator())
                        .add(size.numerator().multiply(offset.denominator())))
                .divide(offset.denominator().multiply(size.denominator()))
                .min(values);

        ExpressionCompiler compiler = schema.compiler();
        Expression condition = first.compareTo(end) >= 0
                ? Expression.Constant.of(Types.UINT8, 0)
                : compiler.call(
                        "and",
                        List.of(
                                compiler.call("greaterOrEquals", List.of(key, constant(key, first))),
                                compiler.call(
                                        "lessOrEquals", List.of(key, constant(key, end.subtract(BigInteger.ONE))))));
        return new Sampling(
                Optional.of(new Filter(condition, compiler, schema.definition().zone())),
                new BigDecimal(size.denominator())
                        .divide(new BigDecimal(size.numerator()), MathContext.DECIMAL128)
                        .doubleValue());
    }

    private static Expression constant(Expression key, BigInteger value) {
        return new Expression.Constant(new LongColumn(key.type(), new long[] {value.longValue()}));
    }

    /** Turns a number of rows, which is anything above 1, into a fraction of at most 1. */
    private static ScanRequest.Ratio fraction(ScanRequest.Ratio amount, LongSupplier totalRows) {
        if (amount.numerator().compareTo(amount.denominator()) <= 0) {
            return amount;
        }
        BigInteger denominator = amount.denominator().multiply(BigInteger.valueOf(totalRows.getAsLong()));
        return amount.numerator().compareTo(denominator) >= 0
                ? WHOLE
                : new ScanRequest.Ratio(amount.numerator(), denominator);
    }
}
