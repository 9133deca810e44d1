package dev.pando;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;

class QuerySettingsTest extends OpenNode {
    @Test
    void aSettingIsHonouredInertOrRefused() {
        db.execute("SET max_block_size = 7, allow_suspicious_low_cardinality_types = true, extremes = false");
        assertThat(rows("SELECT name, value, support FROM system.settings WHERE changed"))
                .containsExactly(
                        "allow_suspicious_low_cardinality_types true honoured",
                        "extremes false default_only",
                        "max_block_size 7 no_effect");
        assertThatThrownBy(() -> db.execute("SET extremes = 1")).hasMessageContainingAll("extremes", "NOT_IMPLEMENTED");
        assertThatThrownBy(() -> db.execute("SET max_block_size = 'big'")).hasMessageContaining("takes a number");
        assertThatThrownBy(() -> db.execute("SET max_thraeds = 1"))
                .hasMessageContainingAll("Did you mean max_threads?", "UNKNOWN_SETTING");
    }

    @Test
    void theSessionHasATimeZoneAndALimitOnText() {
        assertThat(rows("SELECT toString(toDateTime(0)) SETTINGS session_timezone = 'Asia/Tokyo'"))
                .containsExactly("1970-01-01 09:00:00");
        String longQuery = "SELECT length('" + "x".repeat(300_000) + "')";
        assertThatThrownBy(() -> db.execute(longQuery)).hasMessageContaining("SYNTAX_ERROR");
        db.execute("SET max_query_size = 400000");
        assertThat(rows(longQuery)).containsExactly("300000");
    }

    @Test
    void namedParametersStayValues() {
        db.execute("CREATE TABLE `t x` (s String, n Nullable(UInt8)) ORDER BY s");
        db.execute(
                "SET param_table = 't x', param_text = ?, param_none = ?, param_list = [1, 2], param_big = 300",
                "'); DROP\\tIT",
                "\\N");
        db.execute("INSERT INTO {table:Identifier} VALUES ({text:String}, {none:Nullable(UInt8)})");

        assertThat(rows("SELECT *, {list:Array(UInt8)} FROM {table:Identifier}"))
                .containsExactly("'); DROP\tIT null [1, 2]");
        assertThat(db.query("SELECT toTypeName({n:UInt16}), {n:UInt16} + 1", Map.of("n", 3))
                        .toList()
                        .toString())
                .isEqualTo("[[UInt16, 4]]");
        assertThatThrownBy(() -> db.execute("SELECT {big:UInt8}")).hasMessageContaining("BAD_QUERY_PARAMETER");
        assertThatThrownBy(() -> db.execute("SELECT {other:UInt8}")).hasMessageContaining("UNKNOWN_QUERY_PARAMETER");
    }
}
