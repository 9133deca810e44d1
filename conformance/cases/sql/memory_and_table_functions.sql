-- The Memory engine, table functions and untuple.
CREATE TABLE m (k UInt32, s String DEFAULT 'none', d UInt64 MATERIALIZED k * 2) ENGINE = Memory;
INSERT INTO m (k) VALUES (3), (1);
INSERT INTO m VALUES (2, 'two');
SELECT *, d FROM m ORDER BY k;
--> 1	none	2
--> 2	two	4
--> 3	none	6
ALTER TABLE m UPDATE s = concat(s, toString(k)) WHERE k > 1 SETTINGS mutations_sync = 1;
ALTER TABLE m DELETE WHERE k = 1 SETTINGS mutations_sync = 1;
SELECT * FROM m ORDER BY k;
--> 2	two2
--> 3	none3
ALTER TABLE m ADD COLUMN z Int8;
SELECT * FROM m ORDER BY k;
--> 2	two2	0
--> 3	none3	0
CREATE MATERIALIZED VIEW v ENGINE = Memory AS SELECT k + 1 AS n FROM m;
INSERT INTO m (k) SELECT number FROM numbers(3);
SELECT sum(n) FROM v;
--> 6
CREATE TABLE copy ENGINE = Memory AS SELECT k FROM m;
RENAME TABLE copy TO renamed;
SELECT count() FROM renamed;
--> 5
SELECT engine FROM system.tables WHERE database = currentDatabase() AND name = 'm';
--> Memory
TRUNCATE TABLE m;
SELECT count() FROM m;
--> 0
DETACH TABLE renamed;
ATTACH TABLE renamed;
SELECT count() FROM renamed;
--> 0
CREATE TABLE bad (k UInt8) ENGINE = Memory ORDER BY k;
--! 36 BAD_ARGUMENTS
SELECT * FROM values('a UInt8, b Nullable(String), c Date', (1, 'x', '2024-01-01'), (2, NULL, '2024-02-03'));
--> 1	x	2024-01-01
--> 2	\N	2024-02-03
SELECT *, toTypeName(c1) FROM values((1, 'a'), (300, 'b'));
--> 1	a	UInt16
--> 300	b	UInt16
SELECT * FROM VALUES('x Float64', 1, 2.5);
--> 1
--> 2.5
SELECT * FROM values('one', 'two');
--> one
--> two
SELECT * FROM values('a UInt8', 300);
--! 69 ARGUMENT_OUT_OF_BOUND
SELECT * FROM values('a UInt8, b UInt8', (1, 2, 3));
--! 36 BAD_ARGUMENTS
DESCRIBE values('a UInt8, b Array(String)', (1, []));
--> a	UInt8					
--> b	Array(String)					
SELECT groupArray(number) FROM numbers(5, 10, 3);
--> [5,8,11,14]
SELECT groupArray(generate_series) FROM generate_series(2, 10, 4);
--> [2,6,10]
SELECT count(), sum(zero) FROM zeros(70000);
--> 70000	0
SELECT untuple((1, 'a')), 2;
--> 1	a	2
SELECT untuple(CAST((1, 'a'), 'Tuple(n UInt8, s String)')) AS t FORMAT TSVWithNames;
--> t.n	t.s
--> 1	a
SELECT plus(untuple((1, 2)));
--> 3
SELECT untuple(1);
--! 1 UNSUPPORTED_METHOD
SELECT number FROM numbers(10) LIMIT 6 SETTINGS limit = 2, offset = 3;
--> 3
--> 4
SET param_n = 2, param_s = 'it''s';
SELECT {n:UInt8} + 1, {s:String}, count() FROM v;
--> 3	it\'s	3
SHOW COLUMNS FROM m;
--> d	UInt64	NO		k * 2	
--> k	UInt32	NO		\N	
--> s	String	NO		\'none\'	
--> z	Int8	NO		\N	
