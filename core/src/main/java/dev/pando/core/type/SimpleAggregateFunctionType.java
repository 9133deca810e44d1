package dev.pando.core.type;

/** The values of {@code inner}, which an aggregating merge combines with {@code function}. */
public record SimpleAggregateFunctionType(String function, DataType inner) implements DataType {
    @Override
    public Representation representation() {
        return inner.representation();
    }

    @Override
    public DataType plain() {
        return inner.plain();
    }

    @Override
    public String toString() {
        return "SimpleAggregateFunction(" + function + ", " + inner + ")";
    }
}
