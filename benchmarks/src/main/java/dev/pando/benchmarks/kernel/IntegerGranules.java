package dev.pando.benchmarks.kernel;

import dev.pando.core.column.Column;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.mergetree.internal.encoding.GranuleDecoder;
import dev.pando.mergetree.internal.encoding.GranuleEncoder;
import java.util.Optional;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Encodes and decodes a granule of integers, in the encoding that is chosen for its shape. */
@OperationsPerInvocation(Kernel.GRANULE_ROWS)
public class IntegerGranules extends Kernel {
    @Param({"rising", "skewed", "random"})
    public String shape = "";

    private final GranuleEncoder encoder = new GranuleEncoder(Optional.empty());
    private final GranuleDecoder decoder = new GranuleDecoder(Optional.empty());
    private final ByteWriter out = new ByteWriter();
    private Column column;
    private byte[] encoded;

    @Setup
    @Initializer
    public void prepare() {
        column = SampleColumns.integers(shape, GRANULE_ROWS);
        encoded = encode().toByteArray();
    }

    @Benchmark
    public ByteWriter encode() {
        out.truncate(0);
        encoder.write(out, column);
        return out;
    }

    @Benchmark
    public Column decode() {
        return decoder.read(new ByteReader(encoded), column.type(), GRANULE_ROWS);
    }
}
