-- The structure of values() is not read in part.
SELECT * FROM values('a Int8, a Int8', (1, 2));
--! any
SELECT * FROM values('a Int8, b Int8 ALIAS a', (1, 2));
--! any
SELECT * FROM values('a Int8, b String', (1, NULL));
--! 53 TYPE_MISMATCH
SELECT * FROM values('a LowCardinality(Nullable(String))', NULL, 'x');
--> \N
--> x
SELECT * FROM values('two words', 'a b', NULL);
--> two words
--> a b
--> \N

-- A map unfolds into named pairs, and an array needs no name to repeat rows.
SELECT m.keys, m.values FROM (SELECT map('a', 1, 'b', 2) AS m) ARRAY JOIN m;
--> a	1
--> b	2
SELECT pair.keys, pair.2, m FROM (SELECT CAST(map(), 'Map(String, UInt8)') AS m) LEFT ARRAY JOIN m AS pair;
--> 	0	{}
SELECT arrayJoin(map('a', 1)) AS pair, pair.values FORMAT JSONEachRow;
--> {"pair":{"keys":"a","values":1},"pair.values":1}
SELECT x, range(x) FROM (SELECT 2 AS x) ARRAY JOIN range(x);
--> 2	[0,1]
--> 2	[0,1]

SELECT entropy(number % 2, toLowCardinality(toString(number % 4)), 'x'), entropy(number % 2) FROM numbers(8);
--> 2	1
SELECT entropyMerge(state) FROM (SELECT entropyState(number % 2, nullIf(number, 8)) AS state FROM numbers(9) GROUP BY number % 3);
--> 3

SELECT count() FROM numbers(0) GROUP BY ();
SELECT count() FROM numbers(3) GROUP BY ();
--> 3
SELECT OVERLAY('abc' PLACING 'x' FROM 2), overlay('abcd' PLACING 'x' FROM 2 FOR 2), overlayUTF8('äbc' PLACING 'x' FROM 1);
--> axc	axd	xbc

-- Among three tables, a name that two of them have keeps its table.
SELECT * FROM (SELECT 1 AS a, 2 AS b) AS x JOIN (SELECT 1 AS a, 3 AS c) AS y ON x.a = y.a JOIN (SELECT 1 AS d, 4 AS c) AS z ON y.a = z.d FORMAT TSVWithNames;
--> x.a	b	y.a	y.c	d	z.c
--> 1	2	1	3	1	4
SELECT x.a, x.b, x.a + 1 FROM (SELECT 1 AS a, 2 AS b) AS x, (SELECT 1 AS a) AS y, (SELECT 1 AS d) AS z FORMAT TSVWithNames;
--> x.a	b	plus(x.a, 1)
--> 1	2	2
SELECT * FROM (SELECT 1 AS a, 2 AS b) AS x JOIN (SELECT 1 AS a, 3 AS c) AS y USING a JOIN (SELECT 1 AS a, 4 AS c) AS z USING a FORMAT TSVWithNames;
--> a	b	y.c	z.c
--> 1	2	3	4
SELECT x.a, y.a FROM (SELECT 1 AS a) AS x, (SELECT 2 AS a) AS y FORMAT TSVWithNames;
--> a	y.a
--> 1	2
