package dev.pando.mergetree.internal.data;

import static dev.pando.mergetree.internal.data.TableOfParts.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Column;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.definition.Algorithm;
import dev.pando.core.type.DataType;
import dev.pando.core.type.Types;
import dev.pando.mergetree.internal.codec.CodecChain;
import dev.pando.mergetree.internal.encoding.GranuleDecoder;
import dev.pando.mergetree.internal.encoding.GranuleEncoder;
import dev.pando.mergetree.internal.encoding.RandomColumns;
import dev.pando.query.internal.analyzer.TypeResolver;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ColumnCodecsTest extends PartsTestBase {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "NONE",
                "LZ4",
                "LZ4HC(3)",
                "ZSTD",
                "ZSTD(3, 24)",
                "Default",
                "Delta; Default",
                "Delta(8); ZSTD",
                "DoubleDelta",
                "DoubleDelta(2); LZ4",
                "Gorilla",
                "Gorilla(1); ZSTD",
                "T64",
                "T64('bit'); LZ4",
                "DoubleDelta(8); T64; Delta(4); LZ4HC"
            })
    void valuesOfEveryTypeThatACodecTakesComeBack(String codecs) {
        RandomColumns random = new RandomColumns(codecs.hashCode());
        int accepted = 0;
        for (String typeName : RandomColumns.EVERY_TYPE) {
            DataType type = TypeResolver.resolve(typeName);
            if (!takes(typeName, codecs)) {
                continue;
            }
            accepted++;
            Optional<CodecChain> chain =
                    CodecChain.of(table.history.current().columns().get(0).codecs(), type.plain());
            for (int rows : new int[] {0, 1, 2, 63, 64, 65, 130, 300, 301, 1000}) {
                Column column = random.column(type, rows);
                byte[] bytes = encode(chain, column);
                ByteReader in = new ByteReader(bytes);
                Column decoded = new GranuleDecoder(chain).read(in, type.plain(), rows);

                assertThat(RandomColumns.valuesOf(decoded))
                        .as("%d of %s", rows, type)
                        .isEqualTo(RandomColumns.valuesOf(column));
                assertThat(in.remaining()).isZero();
                assertThat(encode(chain, decoded)).as("%s again", type).isEqualTo(bytes);
            }
        }
        assertThat(accepted).isGreaterThanOrEqualTo(codecs.startsWith("Gorilla") ? 3 : 18);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
                    UInt64  | n % 16                           | LZ4         | 0.1
                    UInt64  | n % 16                           | LZ4HC       | 0.1
                    String  | concat('request ', toString(n))  | ZSTD        | 0.25
                    UInt64  | n * 1000003                      | Delta; ZSTD | 0.02
                    DateTime| 1700000000 + n * 15              | DoubleDelta | 0.05
                    Float64 | 20 + intDiv(n, 10) % 8 / 4       | Gorilla     | 0.1
                    Int64   | intHash32(n) % 1000 - 500        | T64         | 0.17
                    """)
    void aCodecShrinksWhatItIsFor(String type, String values, String codecs, double share) {
        table.create("x " + type, "", "");
        table.setCodecs("x", "NONE");
        long plain = table.insert(20_000, values).get(0).bytesOnDisk();
        table.setCodecs("x", codecs);

        assertThat(plain).isGreaterThan(20_000L * Integer.BYTES);
        assertThat((double) table.insert(20_000, values).get(0).bytesOnDisk()).isLessThan(plain * share);
    }

    @ParameterizedTest
    @CsvSource({"DoubleDelta, 080883beed9e21080000", "T64, 0815e80300000000000009000a14220800000000000000"})
    void writesTheExamplesOfTheFormatPage(String codec, String hex) {
        Optional<CodecChain> chain = CodecChain.of(List.of(new Algorithm(codec, List.of())), Types.UINT16);

        assertThat(encode(chain, Column.of(Types.UINT16, 1000, 1010, 1020, 1290)))
                .asHexString()
                .isEqualToIgnoringCase(hex);
    }

    @Test
    void eachPartIsReadWithTheCodecsThatItWasWrittenWith() {
        table.create("k UInt32; x UInt32; y UInt32", "", "k");
        for (String codecs : List.of("", "T64", "Delta; ZSTD")) {
            table.setCodecs("x", codecs);
            table.insert(2, "n; n + 7; 0");
        }
        table.setCodecs("x", "NONE");
        table.mutate(update("y", "x", "1"));
        table.reopen();

        assertThat(table.select("x; y", "")).containsExactly("7 7", "8 8", "7 7", "8 8", "7 7", "8 8");
        table.merge();
        assertThat(table.select("x", "")).containsExactly("7", "7", "7", "8", "8", "8");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
                    UInt32               | Delta; ZSTD        | [Delta(4), ZSTD(1)]
                    Array(Date)          | Delta; LZ4HC       | [Delta(2), LZ4HC(0)]
                    Tuple(UInt8, UInt32) | Delta; LZ4         | [Delta, LZ4]
                    Float32              | Gorilla            | [Gorilla(4)]
                    UInt16               | DoubleDelta(2)     | [DoubleDelta]
                    """)
    void spellsOutImpliedArguments(String type, String codecs, String shown) {
        table.create("x " + type, "", "");
        table.setCodecs("x", codecs);

        assertThat(table.history.current().columns().get(0).codecs()).hasToString(shown);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
                    UInt32  | zstd           | UNKNOWN_CODEC
                    UInt32  | ZSTD(23)       | ILLEGAL_CODEC_PARAMETER
                    UInt32  | ZSTD(1, 2, 3)  | ILLEGAL_SYNTAX_FOR_CODEC_TYPE
                    UInt32  | LZ4(1)         | DATA_TYPE_CANNOT_HAVE_ARGUMENTS
                    UInt32  | Delta          | BAD_ARGUMENTS
                    UInt32  | Delta(3); LZ4  | ILLEGAL_CODEC_PARAMETER
                    UInt32  | LZ4; Delta     | BAD_ARGUMENTS
                    UInt32  | NONE; LZ4      | BAD_ARGUMENTS
                    UInt32  | Gorilla        | BAD_ARGUMENTS
                    UInt32  | T64('x')       | ILLEGAL_CODEC_PARAMETER
                    String  | Delta; LZ4     | BAD_ARGUMENTS
                    Float64 | T64            | ILLEGAL_SYNTAX_FOR_CODEC_TYPE
                    """)
    void refusesABadChain(String type, String codecs, ErrorCode code) {
        table.create("x " + type, "", "");

        assertFails(code, () -> table.setCodecs("x", codecs));
    }

    private boolean takes(String type, String codecs) {
        table.create("x " + type, "", "");
        try {
            table.setCodecs("x", codecs);
            return true;
        } catch (PandoException e) {
            assertThat(e).hasMessageContaining(" is for ");
            return false;
        }
    }

    private static byte[] encode(Optional<CodecChain> chain, Column column) {
        ByteWriter out = new ByteWriter();
        new GranuleEncoder(chain).write(out, column);
        return out.toByteArray();
    }
}
