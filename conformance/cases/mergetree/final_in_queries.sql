-- FINAL with a Nullable key, aliases, PREWHERE, joins, subqueries and views.
CREATE TABLE r (k Nullable(String), v DateTime64(3), x Array(UInt8), l LowCardinality(String), a ALIAS length(x), m MATERIALIZED l || 'm') ENGINE = ReplacingMergeTree(v) ORDER BY k SETTINGS allow_nullable_key = 1;
SYSTEM STOP MERGES r;
INSERT INTO r VALUES (NULL, '2020-01-05 00:00:00', [1], 'a'), ('k', '2020-01-07 00:00:00', [1, 2], 'b');
INSERT INTO r VALUES (NULL, '2020-01-06 00:00:00', [], 'c'), ('k', '2020-01-06 00:00:00', [3], 'd'), ('z', '2020-01-01 00:00:00', [4], 'e');
SELECT k, x, a, m FROM r FINAL ORDER BY k;
--> k	[1,2]	2	bm
--> z	[4]	1	em
--> \N	[]	0	cm
SELECT k, l FROM r AS t FINAL WHERE t.a = 1 ORDER BY k;
--> z	e
SELECT k, l FROM r FINAL PREWHERE l = 'd' ORDER BY k;
--> k	d
SELECT count() FROM r FINAL WHERE k IS NULL;
--> 1
SELECT count() FROM r SETTINGS final = 1;
--> 3
SELECT p.l, q.l FROM r AS p FINAL JOIN r AS q FINAL ON p.k = q.k ORDER BY 1;
--> b	b
--> e	e
SELECT l FROM r WHERE l IN (SELECT l FROM r FINAL) ORDER BY l;
--> b
--> c
--> e
SELECT _partition_id, l FROM r FINAL ORDER BY l;
--> all	b
--> all	c
--> all	e
SELECT l, e FROM r FINAL ARRAY JOIN x AS e ORDER BY e;
--> b	1
--> b	2
--> e	4
SELECT l FROM (SELECT * FROM r FINAL) WHERE l = 'd';
CREATE VIEW rv AS SELECT l FROM r FINAL;
SELECT l FROM rv WHERE l != 'b' ORDER BY l;
--> c
--> e
-- A Nullable sum of zero keeps its row; NULL does not.
CREATE TABLE s (k UInt8, d Decimal(9, 2), f Float32, n Nullable(Int8), e Enum8('a' = 1, 'b' = 2), t Date, u UInt8) ENGINE = SummingMergeTree ORDER BY k;
INSERT INTO s VALUES (1, 1.5, 0.5, NULL, 'a', '2020-01-01', 200), (2, 1, 1, 1, 'a', '2020-01-01', 0), (3, 0, 0, NULL, 'a', '2020-01-01', 0);
INSERT INTO s VALUES (1, 2.25, 0.25, 3, 'b', '2020-01-02', 100), (2, -1, -1, -1, 'b', '2020-01-01', 0);
SELECT * FROM s FINAL ORDER BY k;
--> 1	3.75	0.75	3	a	2020-01-01	44
--> 2	0	0	0	a	2020-01-01	0
OPTIMIZE TABLE s FINAL;
SELECT * FROM s ORDER BY k;
--> 1	3.75	0.75	3	a	2020-01-01	44
--> 2	0	0	0	a	2020-01-01	0
-- Simple and full aggregate states of odd types.
CREATE TABLE ag2 (k UInt8, l SimpleAggregateFunction(anyLast, Nullable(String)), s SimpleAggregateFunction(sum, UInt64), g SimpleAggregateFunction(groupUniqArrayArray, Array(UInt8)), q AggregateFunction(argMax, String, UInt8), c SimpleAggregateFunction(max, LowCardinality(String))) ENGINE = AggregatingMergeTree ORDER BY k;
INSERT INTO ag2 SELECT 1, 'x', 2, [1], argMaxState('p', toUInt8(3)), 'b';
INSERT INTO ag2 SELECT 1, NULL, 3, [1, 2], argMaxState('q', toUInt8(1)), 'a';
SELECT k, l, s, arraySort(g), finalizeAggregation(q), c FROM ag2 FINAL;
--> 1	x	5	[1,2]	p	b
-- A row with an aggregate stays when all its values are zero.
CREATE TABLE z (k UInt8, a Int32, c SimpleAggregateFunction(max, Int32)) ENGINE = SummingMergeTree ORDER BY k;
INSERT INTO z VALUES (1, 1, 0);
INSERT INTO z VALUES (1, -1, 0);
SELECT * FROM z FINAL;
--> 1	0	0
