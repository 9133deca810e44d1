package dev.pando.mergetree.internal.codec;

import static java.util.Objects.requireNonNull;

import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.definition.Algorithm;
import dev.pando.core.type.DataType;
import dev.pando.layout.Codec;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The codecs of one column, ready for each type of value that the column is made of. */
public final class CodecChain {
    private final Map<DataType, List<Codec.Step>> steps = new HashMap<>();
    private final boolean isVerbatim;

    private CodecChain(List<Algorithm> codecs, DataType type) {
        Codecs.valueTypes(type)
                .forEach(values -> steps.put(
                        values,
                        codecs.stream()
                                .map(codec -> Codecs.find(codec.name()).configure(codec.arguments(), values))
                                .toList()));
        isVerbatim = Codecs.find(codecs.get(0).name()).role() == Codec.Role.VERBATIM;
    }

    /** Returns nothing if the codecs leave the choice to the layout: there are none, or {@code Default} alone. */
    public static Optional<CodecChain> of(List<Algorithm> codecs, DataType type) {
        return codecs.stream().allMatch(codec -> codec.name().equals(Lz4Codec.Default.NAME))
                ? Optional.empty()
                : Optional.of(new CodecChain(codecs, type));
    }

    /** Returns whether values are to be stored as they are. */
    public boolean isVerbatim() {
        return isVerbatim;
    }

    /** Writes the length of each step's input, and then the last step's output. */
    public void write(ByteWriter out, DataType values, byte[] plain) {
        byte[] bytes = plain;
        for (Codec.Step step : requireNonNull(steps.get(values))) {
            out.writeVarLong(bytes.length);
            bytes = step.encode(bytes);
        }
        out.writeBytes(bytes);
    }

    public byte[] read(ByteReader in, DataType values) {
        List<Codec.Step> chain = requireNonNull(steps.get(values));
        int[] lengths = new int[chain.size()];
        Arrays.setAll(lengths, step -> in.readVarInt());
        byte[] bytes = in.readBytes();
        for (int step = chain.size() - 1; step >= 0; step--) {
            bytes = chain.get(step).decode(bytes, lengths[step]);
            if (bytes.length != lengths[step]) {
                throw ByteReader.corrupted("a codec gave %d bytes for %d".formatted(bytes.length, lengths[step]));
            }
        }
        return bytes;
    }
}
