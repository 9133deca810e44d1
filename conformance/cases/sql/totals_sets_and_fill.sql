-- WITH TOTALS, grouping sets and WITH FILL.
CREATE TABLE s (a String, b UInt8, v Int32) ENGINE = MergeTree ORDER BY a;
INSERT INTO s VALUES ('x', 1, 10), ('x', 2, 20), ('y', 1, 5), ('', 0, 1), ('z', 4, 100);
SELECT a, sum(v), avg(v) + 1 FROM s GROUP BY a WITH TOTALS ORDER BY a LIMIT 1;
--> 	1	2
-->
--> 	136	28.2
SELECT a, count() FROM s WHERE v < 0 GROUP BY a WITH TOTALS;
-->
--> 	0
SELECT sum(v) FROM s WITH TOTALS;
--> 136
-->
--> 136
SELECT a, sum(v) AS q, uniqExact(b) FROM s GROUP BY a WITH TOTALS HAVING q < 50 AND a != '' ORDER BY a;
--> x	30	2
--> y	5	1
-->
--> 	35	2
SELECT a, sum(v) AS q FROM s GROUP BY a WITH TOTALS HAVING q < 50 ORDER BY a SETTINGS totals_mode = 'before_having';
--> 	1
--> x	30
--> y	5
-->
--> 	136
SELECT a, b, sum(v) FROM s GROUP BY a, b WITH ROLLUP WITH TOTALS ORDER BY a, b, 3;
--> 	0	1
--> 	0	1
--> 	0	136
--> x	0	30
--> x	1	10
--> x	2	20
--> y	0	5
--> y	1	5
--> z	0	100
--> z	4	100
-->
--> 	0	136
SELECT DISTINCT b FROM s GROUP BY a, b WITH TOTALS ORDER BY b;
--> 0
--> 1
--> 2
--> 4
-->
--> 0
SELECT a, b, grouping(a, b) AS g, sum(v) FROM s GROUP BY CUBE(a, b) ORDER BY g, a, b;
--> 	0	0	1
--> x	1	0	10
--> x	2	0	20
--> y	1	0	5
--> z	4	0	100
--> 	0	1	1
--> x	0	1	30
--> y	0	1	5
--> z	0	1	100
--> 	0	2	1
--> 	1	2	15
--> 	2	2	20
--> 	4	2	100
--> 	0	3	136
SELECT a, b, grouping(a), GROUPING(b), count() FROM s GROUP BY GROUPING SETS ((a), b, (), (a, b)) HAVING count() > 1 ORDER BY ALL;
--> 	0	1	1	5
--> 	1	1	0	2
--> x	0	0	1	2
SELECT a, grouping(a) FROM s GROUP BY a ORDER BY a;
--> 	0
--> x	0
--> y	0
--> z	0
SELECT grouping(v) FROM s GROUP BY a;
--! 36 BAD_ARGUMENTS
-- Filling.
SELECT b, v FROM s ORDER BY b WITH FILL, v;
--> 0	1
--> 1	5
--> 1	10
--> 2	20
--> 3	0
--> 4	100
SELECT b, v FROM s WHERE a != 'y' ORDER BY b DESC WITH FILL FROM 6 TO 0 STEP -2;
--> 6	0
--> 4	100
--> 2	20
--> 1	10
--> 0	1
SELECT a, b, v FROM s ORDER BY a, b WITH FILL FROM 1 TO 4;
--> 	0	1
--> 	1	0
--> 	2	0
--> 	3	0
--> x	1	10
--> x	2	20
--> x	3	0
--> y	1	5
--> y	2	0
--> y	3	0
--> z	1	0
--> z	2	0
--> z	3	0
--> z	4	100
SELECT b FROM s WHERE 0 ORDER BY b WITH FILL FROM 1 TO 3;
--> 1
--> 2
SELECT b FROM s ORDER BY b WITH FILL TO 200 LIMIT 3, 4;
--> 2
--> 3
--> 4
--> 5
SELECT b / 2 AS f FROM s WHERE b > 1 ORDER BY f WITH FILL STEP 0.25;
--> 1
--> 1.25
--> 1.5
--> 1.75
--> 2
SELECT nullIf(b, 1) AS n FROM s ORDER BY n WITH FILL;
--> 0
--> 1
--> 2
--> 3
--> 4
--> \N
--> \N
SELECT toDate('2024-01-01') + v AS d, a FROM s WHERE v IN (1, 100) ORDER BY d WITH FILL STEP INTERVAL 1 MONTH;
--> 2024-01-02	
--> 2024-02-02	
--> 2024-03-02	
--> 2024-04-02	
--> 2024-04-10	z
SELECT toDate('2024-01-01') + b AS d FROM s ORDER BY d WITH FILL TO toDate('2024-01-07');
--> 2024-01-01
--> 2024-01-02
--> 2024-01-02
--> 2024-01-03
--> 2024-01-04
--> 2024-01-05
--> 2024-01-06
SELECT toDateTime64(b, 3) AS t FROM s WHERE b > 1 ORDER BY t WITH FILL;
--> 1970-01-01 00:00:02.000
--> 1970-01-01 00:00:03.000
--> 1970-01-01 00:00:04.000
SELECT count(), sum(n) FROM (SELECT number * 200000 AS n FROM numbers(2) ORDER BY n WITH FILL);
--> 200001	20000100000
SELECT a FROM s ORDER BY a WITH FILL;
--! 475 INVALID_WITH_FILL_EXPRESSION
SELECT b FROM s ORDER BY b WITH FILL STEP 0;
--! 475 INVALID_WITH_FILL_EXPRESSION
SELECT b FROM s ORDER BY b DESC WITH FILL STEP 1;
--! 475 INVALID_WITH_FILL_EXPRESSION
SELECT b FROM s ORDER BY b WITH FILL FROM 5 TO 1;
--! 475 INVALID_WITH_FILL_EXPRESSION
