package dev.pando.query.internal.function;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Block;
import dev.pando.core.type.Field;
import dev.pando.core.type.Types;
import dev.pando.query.internal.aggregate.AggregateFunctions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FunctionCatalogTest {
    @Test
    void manualListsEveryFunctionUnderItsFamily() throws IOException {
        String rows = FunctionCatalog.entries().stream()
                .filter(entry -> entry.aliasOf().isEmpty())
                .collect(Collectors.groupingBy(
                        FunctionCatalog.Entry::family,
                        TreeMap::new,
                        Collectors.mapping(FunctionCatalog.Entry::name, Collectors.joining(", "))))
                .entrySet()
                .stream()
                .map(family -> "| %s | %s |\n".formatted(family.getKey(), family.getValue()))
                .collect(Collectors.joining());

        assertThat(Files.readString(Path.of("../docs/functions.md")))
                .endsWith("| family | functions |\n| --- | --- |\n" + rows);
    }

    @Test
    void noNameHasTwoMeanings() {
        assertThat(FunctionCatalog.entries().stream().map(FunctionCatalog.Entry::name))
                .doesNotHaveDuplicates();
        assertThat(Functions.REGISTRY.names()).noneMatch(AggregateFunctions::exists);
    }

    @Test
    void noFunctionIsListedAsMissing() {
        assertThat(FunctionCatalog.entries().stream().map(FunctionCatalog.Entry::name))
                .doesNotContainAnyElementsOf(FunctionCatalog.missingNames());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "toStartOfMont(1) | UNKNOWN_FUNCTION | Did you mean toStartOfMonth?",
                "uniqExcat(1) | UNKNOWN_FUNCTION | Did you mean uniqExact?",
                "geohashEncode(1) | NOT_IMPLEMENTED | geohashEncode",
                "cramersVIf(1) | NOT_IMPLEMENTED | cramersV",
                "range(200000000) | ARGUMENT_OUT_OF_BOUND | elements for one block",
                "arrayWithConstant(200000000, 1) | TOO_LARGE_ARRAY_SIZE | elements for one block",
                "arrayWithConstant(2000, repeat('a', 1000000)) | TOO_LARGE_STRING_SIZE | 1 GiB",
                "randomString(2000000000) | TOO_LARGE_STRING_SIZE | 1 GiB",
                "match('', '((a{100}){100}){100}') | CANNOT_COMPILE_REGEXP | repetitions",
                "match('', concat(repeat('(', 5000), repeat(')', 5000))) | CANNOT_COMPILE_REGEXP | deep",
                "arrayRotateLeft(1, 1) | ILLEGAL_TYPE_OF_ARGUMENT | Function arrayRotateLeft"
            })
    void refusalNamesItsCause(String sql, ErrorCode code, String cause) {
        assertThatThrownBy(
                        () -> Expressions.evaluate(Expressions.of(sql, List.of()), List.of(), new Block(List.of(), 1)))
                .hasMessageContaining(cause)
                .isInstanceOfSatisfying(
                        PandoException.class, e -> assertThat(e.code()).isEqualTo(code));
    }

    @Test
    void nestedFormulasAreRefusedBeforeTheyMultiply() {
        String sql = "arrayRotateLeft(".repeat(30) + "a" + ", 1)".repeat(30);

        assertThatThrownBy(() -> Expressions.of(sql, List.of(new Field("a", Types.array(Types.UINT8)))))
                .isInstanceOfSatisfying(
                        PandoException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.TOO_BIG_AST));
    }
}
