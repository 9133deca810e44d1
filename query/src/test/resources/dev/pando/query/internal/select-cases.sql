-- Queries with the answers of ClickHouse 26.7: rows after "-->", an error after "--!".
TABLE book AS SELECT toUInt16(number + 1) AS id, ['sea', 'war', 'sea', 'art', 'war', 'sea', 'law'][id] AS topic, [30, 12, 30, 7, 45, 9, 12][id] AS pages, [1, 2, NULL, 1, 5, NULL, 2][id] AS writer, [['a', 'b'], [], ['c'], ['a'], [], ['d', 'e', 'f'], ['b']][id] AS tags FROM numbers(7)
TABLE writer AS SELECT [1, 2, 2, 4, NULL][number + 1] AS id, ['ida', 'joe', 'joe', 'kim', 'lee'][number + 1] AS name, toInt32(number * 10) AS age FROM numbers(5)
TABLE big AS SELECT number AS n, intHash32(number) AS hash, toString(hash % 5000) AS word, if(n % 9 = 0, NULL, toInt16(hash % 100) - 50) AS small, if(n % 1000 = 0, nan, hash / 7) AS ratio FROM numbers(150000)

-- Literals and names.
SELECT toTypeName(255), toTypeName(256), toTypeName(-128), toTypeName(-129), toTypeName(4294967296), toTypeName(1e3), toTypeName(NULL), toTypeName(true), toTypeName(-0)
--> UInt8	UInt16	Int8	Int16	UInt64	Float64	Nullable(Nothing)	Bool	UInt8
SELECT b.id, b.pages + 1, upper(topic) AS loud, loud, 1.5, 1.5 FROM book AS b WHERE id = 2 FORMAT TSVWithNames
--> id	plus(pages, 1)	loud	loud	1.5	1.5
--> 2	13	WAR	WAR	1.5	1.5
SELECT half * 2, pages / 2 AS half FROM book WHERE half > 15 ORDER BY half
--> 45	22.5
SELECT pages + 1 AS pages, book.pages FROM book WHERE pages = 8
--> 8	7
SELECT a + 1 AS b, b + 1 AS a FROM (SELECT 10 AS a, 20 AS b)
--> 22	12
SELECT * EXCEPT (tags, writer) REPLACE (-pages AS pages) FROM book WHERE id = 1 FORMAT TSVWithNames
--> id	topic	pages
--> 1	sea	-30
SELECT tuple(*) FROM writer WHERE age = 0
--> (1,'ida',0)
SELECT p.x, t.p.y FROM (SELECT CAST((1, 'a') AS Tuple(x UInt8, y String)) AS p) AS t
--> 1	a
SELECT id + 1 AS x, arrayMap(id -> id + x, [10, 20]), arrayMap(a -> arrayMap(b -> a + b, [id]), [5]) FROM book WHERE id = 3
--> 4	[21,41]	[[8]]
WITH x -> x * 2 AS twice SELECT arrayMap(twice, [1, 2])
--> [2,4]
SELECT dummy, getSetting('join_use_nulls'), (SELECT getSetting('max_threads') SETTINGS max_threads = 7)
--> 0	false	7
SELECT nothing FROM book
--! UNKNOWN_IDENTIFIER
SELECT id AS a, topic AS a FROM book
--! MULTIPLE_EXPRESSIONS_FOR_ALIAS
SELECT id FROM book ORDER BY 2
--! BAD_ARGUMENTS

-- IN.
SELECT id, writer IN (1, NULL), writer NOT IN (1), pages IN (-1, 7, 30.0, 70000), topic IN ['art'], id IN (pages - 3, 1) FROM book ORDER BY id
--> 1	1	0	1	0	1
--> 2	0	1	0	0	0
--> 3	\N	\N	1	0	0
--> 4	1	0	1	1	1
--> 5	0	1	0	0	0
--> 6	\N	\N	0	0	1
--> 7	0	1	0	0	0
SELECT (1, 2) IN (1, 2), (1, 2) IN ((2, 1), (1, 2)), [1] IN ([1], [2]), toDate('2024-01-01') IN ('2024-01-01'), 1 IN []
--> 1	1	1	1	0
WITH (2, 3) AS wanted, [4] AS others SELECT id FROM book WHERE id IN wanted OR id IN others ORDER BY id
--> 2
--> 3
--> 4
SELECT id FROM book WHERE writer IN (SELECT id FROM writer) AND (topic, pages) NOT IN (SELECT topic, max(pages) FROM book GROUP BY topic) ORDER BY id
--> 2
WITH ids AS (SELECT id FROM writer) SELECT id IN ids AS known, count(), sumIf(pages, id IN (SELECT age / 10 FROM writer)) FROM book GROUP BY known ORDER BY known
--> 0	4	30
--> 1	3	49
SELECT arrayFilter(x -> x IN (SELECT id FROM writer), [1, 3, 4])
--> [1,4]
SELECT 1 IN (SELECT 1, 2)
--! NUMBER_OF_COLUMNS_DOESNT_MATCH

-- Aggregation.
SELECT count(), COUNT(*), count(DISTINCT topic), count(writer), quantileExact(0.5)(pages), sum(pages) / count() FROM book
--> 7	7	4	5	12	20.714285714285715
SELECT count(), max(topic), sum(writer) FROM book WHERE id > 99
--> 0		\N
SELECT 'x', count() FROM book WHERE id > 99 GROUP BY 1
SELECT writer, pages % 2 + 1, sum(pages) AS total FROM book GROUP BY writer, pages % 2 HAVING total > 7 ORDER BY writer DESC NULLS FIRST, 2
--> \N	1	30
--> \N	2	9
--> 5	2	45
--> 2	1	24
--> 1	1	30
SELECT upper(topic), length(topic) + count(), 5 FROM book GROUP BY ALL ORDER BY ALL
--> ART	4	5
--> LAW	4	5
--> SEA	6	5
--> WAR	5	5
SELECT topic, pages FROM book GROUP BY (topic, pages) ORDER BY max(id) DESC LIMIT 2
--> law	12
--> sea	9
SELECT arrayMap(x -> upper(x), tags) AS loud, count() FROM book GROUP BY loud ORDER BY loud LIMIT 2
--> []	2
--> ['A']	1
SELECT topic, pages > 10 AS thick, count() FROM book GROUP BY topic, thick WITH ROLLUP ORDER BY ALL
--> 	0	7
--> art	0	1
--> art	0	1
--> law	0	1
--> law	1	1
--> sea	0	1
--> sea	0	3
--> sea	1	2
--> war	0	2
--> war	1	2
SELECT topic, pages > 10 AS thick, count() FROM book WHERE topic < 't' GROUP BY topic, thick WITH CUBE ORDER BY ALL
--> 	0	2
--> 	0	5
--> 	1	3
--> art	0	1
--> art	0	1
--> law	0	1
--> law	1	1
--> sea	0	1
--> sea	0	3
--> sea	1	2
SELECT finalizeAggregation(state), toTypeName(state) FROM (SELECT topic, avgState(pages) AS state FROM book GROUP BY topic) ORDER BY 1
--> 7	AggregateFunction(avg, UInt8)
--> 12	AggregateFunction(avg, UInt8)
--> 23	AggregateFunction(avg, UInt8)
--> 28.5	AggregateFunction(avg, UInt8)
SELECT * FROM (SELECT topic, count() AS n FROM book GROUP BY topic) WHERE n > 1 AND topic != 'war'
--> sea	3
SELECT * FROM (SELECT count() AS n FROM book) WHERE 0
SELECT id FROM book HAVING id = 3
--> 3
SELECT count(), sum(c), max(c) FROM (SELECT hash, count() AS c FROM big GROUP BY hash)
--> 149997	150000	2
SELECT word, count() AS c, min(small) FROM big GROUP BY word ORDER BY c DESC, word LIMIT 3
--> 75	53	25
--> 311	52	-39
--> 4793	51	43
SELECT topic, count() FROM book
--! NOT_AN_AGGREGATE
SELECT count() AS c FROM book WHERE c > 1
--! ILLEGAL_AGGREGATION
SELECT count() FROM book GROUP BY 1
--! ILLEGAL_AGGREGATION
SELECT max(count()) FROM book
--! ILLEGAL_AGGREGATION
SELECT id FROM book WHERE topic
--! ILLEGAL_TYPE_OF_COLUMN_FOR_FILTER

-- Order and limits.
SELECT DISTINCT topic FROM book ORDER BY topic DESC LIMIT 1, 2
--> sea
--> law
SELECT count() FROM (SELECT DISTINCT word, small > 0 FROM big)
--> 9799
SELECT topic, id FROM book ORDER BY pages DESC, id LIMIT 1 BY topic LIMIT 3
--> war	5
--> sea	1
--> law	7
SELECT topic, id FROM book ORDER BY id LIMIT 1, 1 BY topic LIMIT 1
--> sea	3
SELECT pages FROM book ORDER BY pages DESC LIMIT 2 WITH TIES
--> 45
--> 30
--> 30
SELECT count() FROM (SELECT n FROM big ORDER BY small LIMIT 10 WITH TIES)
--> 1359
SELECT id FROM book ORDER BY -1 DESC OFFSET 5
--> 2
--> 1
SELECT id FROM book ORDER BY id LIMIT 0
SELECT id FROM book ORDER BY id LIMIT (SELECT 1) + 1 OFFSET 18446744073709551615 - 18446744073709551610
--> 6
--> 7
SELECT n FROM big ORDER BY hash DESC LIMIT 700, 2
--> 68229
--> 3112
SELECT n FROM big ORDER BY bitShiftLeft(toUInt64(hash), 32), n LIMIT 2
--> 43751
--> 33844
SELECT n FROM big ORDER BY ratio DESC, n LIMIT 2
--> 9096
--> 101373
SELECT n FROM big ORDER BY ratio + 0 NULLS FIRST, n DESC LIMIT 149, 3
--> 0
--> 43751
--> 33844
SELECT n FROM big ORDER BY small DESC NULLS FIRST, word, n LIMIT 2
--> 8469
--> 56484
SELECT n FROM big ORDER BY word, n LIMIT 149998, 5
--> 144147
--> 145804
SELECT * FROM (SELECT id FROM book ORDER BY id LIMIT 3) WHERE id > 2
--> 3
SELECT number FROM system.numbers WHERE number % 100000 = 7 LIMIT 1, 2
--> 100007
--> 200007
SELECT count(), sum(number) FROM numbers(5, 1e5)
--> 100000	5000450000
SELECT count() FROM system.numbers WHERE number < 70000
--> 70000
SELECT number FROM numbers(100) SETTINGS max_result_rows = 10
--! TOO_MANY_ROWS_OR_BYTES
SELECT id FROM book PREWHERE pages = 12 WHERE id > 2
--> 7
SELECT number FROM numbers(3) PREWHERE number = 1
--! ILLEGAL_PREWHERE
SELECT max(r) FROM (SELECT rand() % 10 AS r FROM big WHERE r < 3)
--> 2
SELECT max(r) FROM (SELECT rand() % 10 AS r FROM big) WHERE r < 3
--> 2
SELECT sum(intDiv(1, n - 140000)) FROM big
--! ILLEGAL_DIVISION

-- Subqueries and set operations.
SELECT (SELECT id FROM book WHERE 0), (SELECT min(id), max(id) FROM book), toTypeName((SELECT 1)), EXISTS (SELECT 1 FROM book WHERE id = 8), EXISTS (SELECT * FROM book)
--> \N	(1,7)	Nullable(UInt8)	0	1
SELECT id FROM book WHERE pages = (SELECT max(pages) FROM book)
--> 5
SELECT (SELECT id FROM book)
--! INCORRECT_RESULT_OF_SCALAR_SUBQUERY
WITH 20 AS least, thick AS (SELECT * FROM book WHERE pages > least) SELECT count() FROM (SELECT id FROM thick WHERE id < least / 4)
--> 2
WITH book AS (SELECT id FROM book WHERE id < 3) SELECT sum(id) FROM book
--> 3
SELECT x, toTypeName(x) FROM (WITH 5 AS five SELECT id AS x FROM book WHERE id = 1 UNION ALL SELECT -five UNION ALL SELECT NULL) WHERE x != 7 OR x IS NULL ORDER BY x
--> -5	Nullable(Int32)
--> 1	Nullable(Int32)
--> \N	Nullable(Int32)
SELECT * FROM (SELECT topic FROM book UNION DISTINCT SELECT name FROM writer) ORDER BY 1 LIMIT 4
--> art
--> ida
--> joe
--> kim
SELECT * FROM (SELECT topic FROM book INTERSECT SELECT arrayJoin(['sea', 'sea', 'law'])) ORDER BY 1
--> law
--> sea
--> sea
SELECT * FROM (SELECT topic FROM book EXCEPT SELECT arrayJoin(['sea', 'sea', 'law'])) ORDER BY 1
--> art
--> sea
--> war
--> war
SELECT * FROM (SELECT topic FROM book EXCEPT DISTINCT SELECT 'sea') ORDER BY 1
--> art
--> law
--> war
SELECT count() FROM (SELECT n, word FROM big UNION ALL SELECT id, topic FROM book)
--> 150007
SELECT 1 UNION SELECT 2
--! EXPECTED_ALL_OR_DISTINCT

-- Arrays as rows.
SELECT id, tags FROM book ARRAY JOIN tags WHERE id < 4 AND tags != 'b' ORDER BY ALL
--> 1	a
--> 3	c
SELECT id, tag, i, tags FROM book LEFT ARRAY JOIN tags AS tag, arrayEnumerate(tags) AS i WHERE id < 3 ORDER BY ALL
--> 1	a	1	['a','b']
--> 1	b	2	['a','b']
--> 2		0	[]
SELECT arrayJoin(tags) AS tag, count() FROM book WHERE tag < 'c' GROUP BY tag ORDER BY tag
--> a	2
--> b	2
SELECT arrayJoin([min(id), max(id)]) FROM book
--> 1
--> 7
SELECT arrayJoin(arrayJoin([[1, 2], [3]]))
--> 1
--> 2
--> 3
SELECT toTypeName(arrayJoin([1, 2]))
--> UInt8
--> UInt8
SELECT count(), sum(x) FROM numbers(3) ARRAY JOIN range(number * 70000) AS x
--> 210000	12249895000
SELECT a, b FROM book ARRAY JOIN tags AS a, [1] AS b
--! SIZES_OF_ARRAYS_DONT_MATCH

-- Joins.
SELECT * FROM book JOIN writer AS w ON writer = w.id WHERE book.id = 1 FORMAT TSVWithNames
--> id	topic	pages	writer	tags	w.id	name	age
--> 1	sea	30	1	['a','b']	1	ida	0
SELECT b.id, name, age FROM book AS b LEFT JOIN writer AS w ON b.writer = w.id ORDER BY ALL
--> 1	ida	0
--> 2	joe	10
--> 2	joe	20
--> 3		0
--> 4	ida	0
--> 5		0
--> 6		0
--> 7	joe	10
--> 7	joe	20
SELECT b.id, age FROM book AS b RIGHT JOIN writer AS w ON w.id = b.writer AND pages > age ORDER BY ALL
--> 0	20
--> 0	30
--> 0	40
--> 1	0
--> 2	10
--> 4	0
--> 7	10
SELECT b.id, age, toTypeName(age) FROM book AS b FULL JOIN writer AS w ON b.writer = w.id AND age < 20 ORDER BY ALL SETTINGS join_use_nulls = 1
--> 1	0	Nullable(Int32)
--> 2	10	Nullable(Int32)
--> 3	\N	Nullable(Int32)
--> 4	0	Nullable(Int32)
--> 5	\N	Nullable(Int32)
--> 6	\N	Nullable(Int32)
--> 7	10	Nullable(Int32)
--> \N	20	Nullable(Int32)
--> \N	30	Nullable(Int32)
--> \N	40	Nullable(Int32)
SELECT b.id FROM book AS b LEFT JOIN writer AS w ON b.writer = w.id WHERE name = '' ORDER BY 1
--> 3
--> 5
--> 6
SELECT * EXCEPT (tags, writer) FROM book FULL JOIN writer USING (id) ORDER BY id, age FORMAT TSVWithNames
--> id	topic	pages	name	age
--> 1	sea	30	ida	0
--> 2	war	12	joe	10
--> 2	war	12	joe	20
--> 3	sea	30		0
--> 4	art	7	kim	30
--> 5	war	45		0
--> 6	sea	9		0
--> 7	law	12		0
--> \N		0	lee	40
SELECT b.id, name FROM book AS b ANY LEFT JOIN writer AS w ON b.writer = w.id ORDER BY 1
--> 1	ida
--> 2	joe
--> 3
--> 4	ida
--> 5
--> 6
--> 7	joe
SELECT name FROM book AS b ANY INNER JOIN writer AS w ON b.writer = w.id ORDER BY 1
--> ida
--> joe
SELECT age, b.writer FROM book AS b ANY RIGHT JOIN writer AS w ON b.writer = w.id ORDER BY 1
--> 0	1
--> 10	2
--> 20	2
--> 30	\N
--> 40	\N
SELECT b.id FROM book AS b LEFT SEMI JOIN writer AS w ON b.writer = w.id ORDER BY 1
--> 1
--> 2
--> 4
--> 7
SELECT b.id FROM book AS b LEFT ANTI JOIN writer AS w ON b.writer = w.id ORDER BY 1
--> 3
--> 5
--> 6
SELECT age FROM book AS b RIGHT SEMI JOIN writer AS w ON b.writer = w.id ORDER BY 1
--> 0
--> 10
--> 20
SELECT age FROM book AS b RIGHT ANTI JOIN writer AS w ON b.writer = w.id ORDER BY 1
--> 30
--> 40
SELECT count(), sum(pages * age) FROM book CROSS JOIN writer
--> 35	14500
SELECT count() FROM book AS b JOIN writer AS w ON b.id = w.id OR pages = age
--> 6
SELECT a.id, name, c.id FROM book AS a, writer AS w, book AS c WHERE a.writer = w.id AND c.id = a.id + 1 AND age < 20 ORDER BY ALL
--> 1	ida	2
--> 2	joe	3
--> 4	ida	5
SELECT count(), sum(a.n), sum(b.n) FROM big AS a FULL JOIN big AS b ON a.word = b.word AND a.small = b.small AND a.n < b.n
--> 1820078	90809337663	178988671911
SELECT count(), sum(b.n) FROM book LEFT JOIN big AS b ON pages = b.small
--> 9392	705408271
SELECT count() FROM big, writer WHERE n = age
--> 5
SELECT count(), sum(age) FROM book LEFT JOIN (SELECT * FROM writer WHERE 0) AS w USING id
--> 7	0
SELECT * FROM book JOIN writer USING (topic)
--! UNKNOWN_IDENTIFIER

-- Queries that need no column of their input.
SELECT count() FROM (SELECT count() FROM book)
--> 1
SELECT count() FROM (SELECT id FROM book LIMIT 5)
--> 5
SELECT count() FROM (SELECT topic, sum(pages) FROM book GROUP BY topic)
--> 4
SELECT count() FROM (SELECT * FROM book ORDER BY pages)
--> 7
SELECT DISTINCT 1 FROM book
--> 1

-- Steps that move or share work must not change the answer.
WITH (SELECT sum(pages) FROM book) AS total SELECT topic, round(sum(pages) / total, 2) FROM book GROUP BY topic HAVING topic IN (SELECT topic FROM book WHERE id < 3) ORDER BY 1
--> sea	0.48
--> war	0.39
SELECT * FROM (SELECT topic, count() AS n FROM book GROUP BY topic WITH ROLLUP) WHERE topic = ''
--> 	7
SELECT * FROM (SELECT id, '2024-01-0' || toString(id) AS day, 2 AS two FROM book) WHERE toDate(day) > '2024-01-06' AND two = 2
--> 7	2024-01-07	2
SELECT id, age FROM book RIGHT JOIN writer USING (id) ORDER BY age SETTINGS join_use_nulls = 1
--> 1	0
--> 2	10
--> 2	20
--> 4	30
--> \N	40
SELECT toLowCardinality(topic) AS t, toTypeName(t), t IN (SELECT 'sea'), count() FROM book GROUP BY t ORDER BY t LIMIT 2, 1
--> sea	LowCardinality(String)	1	3
SELECT arrayJoin(map('k', 1)).1, NULL IN (SELECT 1), id FROM book WHERE NULL OR id = 1
--> k	\N	1

-- The later clauses see the values of REPLACE, unless a name is qualified or inside a lambda.
SELECT * EXCEPT (tags, writer) REPLACE (id + 1 AS id, id * 10 AS pages) FROM book WHERE id = 2 OR pages = 30 ORDER BY pages
--> 2	sea	10
--> 4	sea	30
SELECT * EXCEPT (tags, writer) REPLACE (-pages AS pages) FROM book ORDER BY pages, id LIMIT 2
--> 5	war	-45
--> 1	sea	-30
SELECT * EXCEPT (tags, writer) REPLACE (id + 1 AS id) FROM book AS b WHERE b.id = 2 AND arrayExists(id -> id = 9, [9]) AND arrayExists(x -> x = id, [2])
--> 3	war	12
SELECT * EXCEPT (tags, writer, id) REPLACE (upper(topic) AS topic, sum(pages) AS pages) FROM book GROUP BY topic HAVING pages > 50 ORDER BY topic
--> SEA	69
--> WAR	57

-- A constant key has no subtotals, and the empty one of GROUPING SETS has a group even of no rows.
SELECT 'all' AS label, topic, count() FROM book WHERE id < 4 GROUP BY label, topic WITH ROLLUP ORDER BY topic
--> all		3
--> all	sea	2
--> all	war	1
SELECT upper('all') AS label, topic, count() FROM book WHERE id < 4 GROUP BY CUBE(topic, label) ORDER BY topic
--> ALL		3
--> ALL	sea	2
--> ALL	war	1
SELECT 'all' AS label, count() FROM book GROUP BY ROLLUP(label)
--> all	7
SELECT topic, count(), sum(pages), uniq(id), grouping(topic) FROM book WHERE id > 9 GROUP BY GROUPING SETS ((topic), ())
--> 	0	0	0	1
SELECT topic, count(), min(pages) FROM book WHERE id < 3 GROUP BY GROUPING SETS ((topic), ()) ORDER BY topic
--> 	2	12
--> sea	1	30
--> war	1	12
SELECT topic, count() FROM book WHERE id > 9 GROUP BY ROLLUP(topic)
