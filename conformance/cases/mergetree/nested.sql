-- A Nested is one array for each element, and all are equally long.
SET mutations_sync = 2;
CREATE TABLE v (k UInt8, goals Nested(id UInt8, name LowCardinality(String), price Nullable(Float64)), z UInt8) ENGINE = MergeTree ORDER BY k;
SELECT name, type FROM system.columns WHERE database = currentDatabase() AND table = 'v' ORDER BY position;
--> k	UInt8
--> goals.id	Array(UInt8)
--> goals.name	Array(LowCardinality(String))
--> goals.price	Array(Nullable(Float64))
--> z	UInt8
INSERT INTO v VALUES (1, [1, 2], ['a', 'b'], [0.5, NULL], 0), (2, [], [], [], 0);
INSERT INTO v VALUES (3, [1], ['a'], [1], 0), (4, [1, 2], ['a'], [1, 2], 0);
--! 190 SIZES_OF_ARRAYS_DONT_MATCH
-- An array that is left out, added later or cleared has defaults.
INSERT INTO v (k, goals.name) VALUES (5, ['x', 'y', 'z']);
ALTER TABLE v ADD COLUMN goals.day Array(Date) AFTER goals.price;
SELECT * FROM v ORDER BY k;
--> 1	[1,2]	['a','b']	[0.5,NULL]	['1970-01-01','1970-01-01']	0
--> 2	[]	[]	[]	[]	0
--> 5	[0,0,0]	['x','y','z']	[NULL,NULL,NULL]	['1970-01-01','1970-01-01','1970-01-01']	0
OPTIMIZE TABLE v FINAL;
SELECT k, goals.id, goals.name, goals.day FROM v ARRAY JOIN goals ORDER BY k, goals.name;
--> 1	1	a	1970-01-01
--> 1	2	b	1970-01-01
--> 5	0	x	1970-01-01
--> 5	0	y	1970-01-01
--> 5	0	z	1970-01-01
SELECT k, g.name FROM v LEFT ARRAY JOIN goals AS g WHERE k < 3 ORDER BY k, g.name;
--> 1	a
--> 1	b
--> 2	
ALTER TABLE v CLEAR COLUMN goals.id;
SELECT goals.id FROM v ORDER BY k;
--> [0,0]
--> []
--> [0,0,0]
ALTER TABLE v ADD COLUMN tags Nested(key String, value String) AFTER k;
ALTER TABLE v DROP COLUMN goals;
SELECT * FROM v ORDER BY k LIMIT 1 FORMAT TabSeparatedWithNames;
--> k	tags.key	tags.value	z
--> 1	[]	[]	0
-- SummingMergeTree sums a Nested whose name ends in Map by its keys, and drops the entries that come to zero.
CREATE TABLE s (k UInt8, n Int8, hitsMap Nested(page String, hits Int32, cost Float64), other Nested(a UInt8, b UInt8)) ENGINE = SummingMergeTree ORDER BY k;
SYSTEM STOP MERGES s;
INSERT INTO s VALUES (1, 1, ['b', 'a'], [1, 2], [0.5, 0], [1], [1]), (2, 1, ['a'], [1], [1], [], []), (3, 1, ['z', 'y', 'z'], [1, 0, 2], [0, 0, 0], [], []), (4, 1, [], [], [], [], []);
INSERT INTO s VALUES (1, 1, ['c', 'a'], [5, -2], [1, 0], [1], [2]), (2, -1, ['a'], [-1], [-1], [], []), (1, 0, ['b'], [-1], [0], [], []);
SELECT * FROM s FINAL ORDER BY k;
--> 1	2	['b','c']	[0,5]	[0.5,1]	[1]	[1]
--> 2	0	[]	[]	[]	[]	[]
--> 3	1	['z']	[3]	[0]	[]	[]
--> 4	1	[]	[]	[]	[]	[]
SELECT hitsMap.page, hitsMap.hits, hitsMap.cost FROM s FINAL ORDER BY k;
--> ['b','c']	[0,5]	[0.5,1]
--> []	[]	[]
--> ['z']	[3]	[0]
--> []	[]	[]
SELECT count() FROM s FINAL;
--> 4
SYSTEM START MERGES s;
OPTIMIZE TABLE s FINAL;
SELECT * FROM s ORDER BY k;
--> 1	2	['b','c']	[0,5]	[0.5,1]	[1]	[1]
--> 2	0	[]	[]	[]	[]	[]
--> 3	1	['z']	[3]	[0]	[]	[]
--> 4	1	[]	[]	[]	[]	[]
-- Elements whose names end in ID, Key or Type are keys too.
CREATE TABLE c (k UInt8, statMap Nested(day Date, siteID UInt8, hits UInt32)) ENGINE = SummingMergeTree ORDER BY k;
INSERT INTO c VALUES (1, ['2020-01-01', '2020-01-01'], [1, 2], [1, 1]);
INSERT INTO c VALUES (1, ['2020-01-01', '2020-01-02'], [2, 2], [5, 7]);
SELECT * FROM c FINAL;
--> 1	['2020-01-01','2020-01-01','2020-01-02']	[1,2,2]	[1,6,7]
-- Groups that span blocks.
CREATE TABLE big (k UInt32, sumsMap Nested(id UInt8, total UInt64)) ENGINE = SummingMergeTree ORDER BY k;
SET optimize_on_insert = 0;
INSERT INTO big SELECT intDiv(number, 30000), [number % 3, 7], [number, 1] FROM numbers(70000);
INSERT INTO big SELECT number % 3, [number % 2], [1] FROM numbers(100);
SELECT * FROM big FINAL ORDER BY k;
--> 0	[0,1,2,7]	[149985017,149995017,150005000,30000]
--> 1	[0,1,2,7]	[449985016,449995017,450005000,30000]
--> 2	[0,1,2,7]	[216708350,216641683,216645000,10000]
OPTIMIZE TABLE big FINAL;
SELECT * FROM big ORDER BY k;
--> 0	[0,1,2,7]	[149985017,149995017,150005000,30000]
--> 1	[0,1,2,7]	[449985016,449995017,450005000,30000]
--> 2	[0,1,2,7]	[216708350,216641683,216645000,10000]
-- AFTER a Nested is after its last array.
ALTER TABLE v ADD COLUMN note String AFTER tags;
SELECT name FROM system.columns WHERE database = currentDatabase() AND table = 'v' ORDER BY position;
--> k
--> tags.key
--> tags.value
--> note
--> z
