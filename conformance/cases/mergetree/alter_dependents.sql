SET mutations_sync = 2;
-- A default keeps the database that it was defined in.
CREATE TABLE d (k UInt8, a String DEFAULT currentDatabase(), b String, at DateTime DEFAULT now()) ENGINE = MergeTree ORDER BY k;
ALTER TABLE d MODIFY COLUMN b DEFAULT concat(currentDatabase(), '!'), ADD COLUMN c String DEFAULT currentDatabase();
INSERT INTO d (k) VALUES (1);
SELECT a, b, c FROM d;
--> test	test!	test
SELECT default_expression FROM system.columns WHERE database = currentDatabase() AND name = 'at';
--> now()
-- The version of VersionedCollapsingMergeTree stays at the end of a key that grows.
CREATE TABLE vc (k UInt8, v UInt8, s Int8) ENGINE = VersionedCollapsingMergeTree(s, v) ORDER BY k;
INSERT INTO vc VALUES (1, 1, 1), (1, 2, 1);
ALTER TABLE vc ADD COLUMN z UInt8, MODIFY ORDER BY (k, z);
INSERT INTO vc VALUES (1, 2, -1, 0), (1, 1, 1, 5);
OPTIMIZE TABLE vc FINAL;
SELECT * FROM vc ORDER BY z;
--> 1	1	1	0
--> 1	1	1	5
-- CLEAR INDEX keeps the index's definition.
CREATE TABLE i (k UInt32, v UInt32, INDEX by_v v TYPE minmax GRANULARITY 1) ENGINE = MergeTree ORDER BY k SETTINGS index_granularity = 10;
INSERT INTO i SELECT number, number FROM numbers(100);
SELECT k FROM i WHERE v = 55 SETTINGS max_rows_to_read = 10;
--> 55
ALTER TABLE i CLEAR INDEX by_v;
SELECT k FROM i WHERE v = 56 SETTINGS max_rows_to_read = 10;
--! 158 TOO_MANY_ROWS
SELECT k FROM i WHERE v = 57;
--> 57
ALTER TABLE i MATERIALIZE INDEX by_v;
SELECT k FROM i WHERE v = 58 SETTINGS max_rows_to_read = 10;
--> 58
ALTER TABLE i CLEAR INDEX IF EXISTS missing;
-- A column that a materialized view reads cannot go.
CREATE TABLE source (k UInt8, v UInt8, spare UInt8) ENGINE = MergeTree ORDER BY k;
CREATE MATERIALIZED VIEW totals ENGINE = SummingMergeTree ORDER BY k AS SELECT k, sum(v) AS total FROM source GROUP BY k;
SELECT dependencies_database, dependencies_table FROM system.tables WHERE database = currentDatabase() AND name = 'source';
--> ['test']	['totals']
ALTER TABLE source DROP COLUMN v;
--! 524 ALTER_OF_COLUMN_IS_FORBIDDEN
ALTER TABLE source DROP COLUMN spare;
INSERT INTO source VALUES (1, 2);
SELECT * FROM totals;
--> 1	2
-- A view's * gains a column that its target lacks.
CREATE TABLE copy (k UInt8, v UInt8) ENGINE = MergeTree ORDER BY k;
CREATE MATERIALIZED VIEW copier TO copy AS SELECT * FROM source;
ALTER TABLE source ADD COLUMN extra UInt8 FIRST;
INSERT INTO source VALUES (7, 2, 3);
ALTER TABLE copy ADD COLUMN extra UInt8;
INSERT INTO source VALUES (8, 3, 4);
SELECT * FROM copy ORDER BY k;
--> 2	3	0
--> 3	4	8
-- A mutation may qualify its columns.
ALTER TABLE copy UPDATE v = copy.v + 1 WHERE copy.k = 2;
DELETE FROM copy WHERE test.copy.k = 3;
SELECT * FROM copy;
--> 2	4	0
