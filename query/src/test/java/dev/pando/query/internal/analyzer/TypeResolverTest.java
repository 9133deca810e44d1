package dev.pando.query.internal.analyzer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pando.core.ErrorCode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TypeResolverTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            int unsigned | UInt32
            VARCHAR(10) | String
            DOUBLE PRECISION | Float64
            Decimal | Decimal(10, 0)
            Decimal64(4) | Decimal(18, 4)
            DateTime64 | DateTime64(3)
            DateTime(3, 'UTC') | DateTime64(3, 'UTC')
            datetime('Asia/Tokyo') | DateTime('Asia/Tokyo')
            Enum('a' = 5, 'b') | Enum8('a' = 5, 'b' = 6)
            Enum('a', 'b' = 300) | Enum16('a' = 1, 'b' = 300)
            Map(LowCardinality(TEXT), Array(Nullable(INT))) | Map(LowCardinality(String), Array(Nullable(Int32)))
            Tuple(x Int8, y UUID) | Tuple(x Int8, y UUID)
            AggregateFunction(quantiles(0.5,0.9), BIGINT) | AggregateFunction(quantiles(0.5, 0.9), Int64)
            """)
    void resolvesToClickHousesName(String written, String name) {
        assertThat(TypeResolver.resolve(written)).hasToString(name);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            uint8 | UNKNOWN_TYPE
            Int256 | NOT_IMPLEMENTED
            Array(UInt8, UInt8) | NUMBER_OF_ARGUMENTS_DOESNT_MATCH
            Nullable(Array(UInt8)) | ILLEGAL_TYPE_OF_ARGUMENT
            DateTime('Mars/Olympus') | BAD_ARGUMENTS
            Enum8('a' = 4294967297) | ARGUMENT_OUT_OF_BOUND
            """)
    void refuses(String written, ErrorCode code) {
        assertThatThrownBy(() -> TypeResolver.resolve(written)).hasMessageContaining(code.name());
    }
}
