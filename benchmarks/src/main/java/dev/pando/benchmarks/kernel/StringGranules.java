package dev.pando.benchmarks.kernel;

import dev.pando.core.column.Column;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.type.Types;
import dev.pando.mergetree.internal.encoding.GranuleDecoder;
import dev.pando.mergetree.internal.encoding.GranuleEncoder;
import java.util.Optional;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Decodes a granule of URLs, which mostly repeat or mostly differ. */
@OperationsPerInvocation(Kernel.GRANULE_ROWS)
public class StringGranules extends Kernel {
    @Param({"100", "1000000000"})
    public int pages;

    private final GranuleDecoder decoder = new GranuleDecoder(Optional.empty());
    private byte[] encoded;

    @Setup
    @Initializer
    public void prepare() {
        ByteWriter out = new ByteWriter();
        new GranuleEncoder(Optional.empty()).write(out, SampleColumns.urls(pages, GRANULE_ROWS));
        encoded = out.toByteArray();
    }

    @Benchmark
    public Column decode() {
        return decoder.read(new ByteReader(encoded), Types.STRING, GRANULE_ROWS);
    }
}
