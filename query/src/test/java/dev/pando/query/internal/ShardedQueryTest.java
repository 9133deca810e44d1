package dev.pando.query.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.jdk.JdkScheduler;
import dev.pando.core.table.TableName;
import dev.pando.core.type.Field;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ShardedQueryTest {
    private final JdkScheduler scheduler = new JdkScheduler("test");
    private final TestNode first = new TestNode(scheduler);
    private final TestNode second = new TestNode(scheduler);

    @BeforeEach
    void createTables() {
        // Even ids are on the first shard. Of the picks, 1 and 4 are there.
        first.createTable("t", "SELECT number AS id, number % 3 AS third FROM numbers(1000)");
        first.createTable("picks", "SELECT arrayJoin([1, 2, 4, 7]) AS id");
        first.shard("t", List.of(first, second));
        first.shard("picks", List.of(first, second));
    }

    @AfterEach
    void closeScheduler() {
        scheduler.close();
    }

    private TableDefinition definitionOfT() {
        return first.relation(new TableName("test", "t")).definition();
    }

    @Test
    void shardsSendOnlyPartialResults() {
        assertThat(first.rows("SELECT third, avg(id) FROM t GROUP BY third ORDER BY 1 LIMIT 1"))
                .containsExactly("0\t499.5");
        assertThat(second.rowsSent.getAndSet(0)).isEqualTo(3);
        assertThat(first.rows("SELECT id FROM t ORDER BY id DESC LIMIT 3, 2")).containsExactly("996", "995");
        assertThat(second.rowsSent.getAndSet(0)).isEqualTo(5);
        assertThat(first.rows("SELECT DISTINCT third FROM t")).hasSize(3);
        assertThat(second.rowsSent.getAndSet(0)).isEqualTo(3);
    }

    @Test
    void shardsReadOnlyWhatTheOuterQueryUses() {
        assertThat(first.rows("SELECT max(third) FROM (SELECT * FROM t)")).containsExactly("2");
        assertThat(second.requests.get(0).columns()).extracting(Field::name).containsExactly("third");
    }

    @Test
    void subqueriesRunOnEachShardUnlessGlobal() {
        assertThat(first.rows("SELECT id FROM t WHERE id IN (SELECT id FROM picks_local) ORDER BY id"))
                .containsExactly("4", "7");
        assertThat(first.rows("SELECT id FROM t WHERE id GLOBAL IN (SELECT id FROM picks_local) ORDER BY id"))
                .containsExactly("1", "4");
        assertThat(first.rows("SELECT id FROM t JOIN picks_local USING id ORDER BY id"))
                .containsExactly("4", "7");
        assertThat(first.rows("SELECT id FROM t GLOBAL JOIN picks USING id ORDER BY id"))
                .containsExactly("1", "2", "4", "7");
    }

    @Test
    void productModeSaysWhatAShardedSubqueryMeans() {
        String sql = "SELECT count() FROM t WHERE id IN (SELECT id FROM picks)";
        assertThatThrownBy(() -> first.rows(sql)).hasMessageContaining("DISTRIBUTED_IN_JOIN_SUBQUERY_DENIED");
        assertThat(first.rows(sql + " SETTINGS distributed_product_mode = 'global'"))
                .containsExactly("4");
        assertThat(first.rows(sql + " SETTINGS distributed_product_mode = 'local'"))
                .containsExactly("2");
    }

    @Test
    void groupsStayApartWhenAskedTo() {
        assertThat(first.rows("SELECT max(id) AS m FROM t ORDER BY m DESC SETTINGS distributed_group_by_no_merge = 1"))
                .containsExactlyInAnyOrder("998", "999");
        assertThat(first.rows("SELECT max(id) AS m FROM t ORDER BY m DESC SETTINGS distributed_group_by_no_merge = 2"))
                .containsExactly("999", "998");
        assertThat(first.rows("SELECT _shard_num, min(id) FROM t GROUP BY 1 ORDER BY 1"))
                .containsExactly("1\t0", "2\t1");
    }

    @Test
    void aKeyThatNamesTheNodeHasEachShardsValue() {
        assertThat(first.rows("SELECT shardNum() AS shard, min(id) FROM t GROUP BY shard ORDER BY shard DESC"))
                .containsExactly("2\t1", "1\t0");
        assertThat(first.rows("SELECT shardNum() AS shard, count() FROM t GROUP BY ROLLUP(shard) ORDER BY shard"))
                .containsExactly("0\t1000", "1\t500", "2\t500");
    }

    @Test
    void whatIsComputedFromSuchAKeyHasEachShardsValueToo() {
        assertThat(first.rows("SELECT shardNum() * 10, min(id) + shardNum() FROM t GROUP BY shardNum() ORDER BY 1"))
                .containsExactly("10\t1", "20\t3");
        assertThat(first.rows("SELECT min(id) FROM t GROUP BY shardNum() HAVING shardNum() = 2"))
                .containsExactly("1");
        assertThat(first.rows("SELECT min(id) FROM t GROUP BY shardNum() ORDER BY -shardNum()"))
                .containsExactly("1", "0");
        assertThat(
                        first.rows(
                                "SELECT toString(shardNum()) AS s, s || '!', toUInt32(0), count() FROM t GROUP BY s ORDER BY s"))
                .containsExactly("1\t1!\t0\t500", "2\t2!\t0\t500");
        assertThat(first.rows("SELECT shardNum(), toUInt32(0), min(id) + shardNum() FROM t GROUP BY ALL ORDER BY 1"))
                .containsExactly("1\t0\t1", "2\t0\t3");
    }

    @Test
    void aFactOfTheNodeStandsInEveryClause() {
        assertThat(first.rows("SELECT min(id) FROM t WHERE 2 IN (shardNum(), 7)"))
                .containsExactly("1");
        assertThat(first.rows("SELECT min(id) FROM t PREWHERE shardNum() = 2")).containsExactly("1");
        assertThat(first.rows("SELECT sum(n) FROM t ARRAY JOIN [shardNum()] AS n"))
                .containsExactly("1500");
        assertThat(first.rows("SELECT sum(arraySum(arrayMap(x -> x + shardNum(), [0]))) FROM t"))
                .containsExactly("1500");
        assertThat(first.rows("SELECT t.id FROM t JOIN picks_local AS p ON t.id + shardNum() = p.id ORDER BY 1"))
                .containsExactly("0", "5");
    }

    @Test
    void aShardWithOtherColumnsIsConvertedOrNamed() {
        second.createTable("t_local", "SELECT 'extra' AS other, toInt16(5000) AS id");

        assertThat(first.rows("SELECT max(id), toTypeName(max(id)) FROM t")).containsExactly("5000\tUInt64");
        assertThatThrownBy(() -> first.rows("SELECT * FROM t"))
                .hasMessageContaining("Column third of the shard's table test.t_local is missing");
    }

    @Test
    void shardedTablesNestToABoundedDepth() {
        first.createSharded("outer_t", definitionOfT(), "t", List.of(first));
        first.createSharded("loop", definitionOfT(), "loop", List.of(first));

        assertThat(first.rows("SELECT uniqExact(third), count() FROM outer_t")).containsExactly("3\t1000");
        assertThatThrownBy(() -> first.rows("SELECT count() FROM loop"))
                .hasMessageContaining("TOO_LARGE_DISTRIBUTED_DEPTH");
    }
}
