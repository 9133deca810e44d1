-- The settings limit and offset cut the SELECT that names them.
SELECT * FROM (SELECT number FROM numbers(10) SETTINGS limit = 2);
--> 0
--> 1
SELECT * FROM (SELECT number FROM numbers(10) SETTINGS offset = 8);
--> 8
--> 9
SELECT * FROM (SELECT number FROM numbers(10) LIMIT 5 OFFSET 1 SETTINGS offset = 2, limit = 2);
--> 3
--> 4
SELECT * FROM (SELECT number FROM numbers(10) SETTINGS limit = 3) SETTINGS offset = 1;
--> 1
--> 2
SELECT count() FROM (SELECT * FROM (SELECT number FROM numbers(10)) WHERE number > 4 SETTINGS limit = 3);
--> 3
SELECT count() FROM numbers(10) WHERE number IN (SELECT number FROM numbers(10) SETTINGS limit = 3);
--> 3
SELECT count() FROM (SELECT number FROM numbers(10) UNION ALL SELECT number FROM numbers(10) SETTINGS limit = 3);
--> 13
SELECT count() FROM (SELECT number FROM numbers(10) SETTINGS limit = 3) WHERE number > 1;
--> 1
CREATE VIEW v AS SELECT number FROM numbers(10) SETTINGS limit = 2;
SELECT count() FROM v;
--> 2
CREATE TABLE t ENGINE = MergeTree ORDER BY k AS SELECT number AS k FROM numbers(10) SETTINGS limit = 2;
INSERT INTO t SELECT number FROM numbers(10) SETTINGS max_threads = 1, offset = 9;
SELECT groupArray(k) FROM (SELECT k FROM t ORDER BY k);
--> [0,1,9]

-- A view runs under the SETTINGS that its query ends in.
CREATE TABLE latest (k UInt32, v String) ENGINE = ReplacingMergeTree ORDER BY k;
SYSTEM STOP MERGES latest;
INSERT INTO latest VALUES (1, 'a');
INSERT INTO latest VALUES (1, 'b'), (2, 'c');
CREATE VIEW merged AS SELECT * FROM latest SETTINGS final = 1;
SELECT * FROM merged ORDER BY k, v;
--> 1	b
--> 2	c
SELECT create_table_query LIKE '% SETTINGS final = 1' FROM system.tables WHERE database = currentDatabase() AND name = 'merged';
--> 1
CREATE VIEW padded AS SELECT number, v FROM numbers(1) AS n LEFT JOIN latest ON number = k SETTINGS join_use_nulls = 1;
SELECT * FROM padded;
--> 0	\N

CREATE TABLE source (k UInt32) ENGINE = MergeTree ORDER BY k;
CREATE TABLE target (k UInt32, v Nullable(String)) ENGINE = MergeTree ORDER BY k;
CREATE MATERIALIZED VIEW feed TO target AS SELECT source.k AS k, latest.v AS v FROM source LEFT JOIN latest ON source.k = latest.k SETTINGS join_use_nulls = 1, final = 1;
INSERT INTO source VALUES (1), (9);
SELECT * FROM target ORDER BY k;
--> 1	b
--> 9	\N

-- The SETTINGS of a new table may name those of its statement.
CREATE TABLE coded (a LowCardinality(Int8)) ENGINE = MergeTree ORDER BY a SETTINGS index_granularity = 4, allow_suspicious_low_cardinality_types = 1;
SELECT engine_full FROM system.tables WHERE database = currentDatabase() AND name = 'coded';
--> MergeTree ORDER BY a SETTINGS index_granularity = 4
CREATE TABLE misspelt (a Int8) ENGINE = MergeTree ORDER BY a SETTINGS max_thread = 1;
--! 115 UNKNOWN_SETTING
