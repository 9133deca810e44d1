-- States of sketches and combinators, stored in a table, merged with its parts and finished later.
CREATE TABLE events (day Date, user UInt64, page String, ms UInt32, ok Bool, tags Map(String, UInt8)) ENGINE = MergeTree ORDER BY day;
INSERT INTO events SELECT toDate('2024-01-01') + number % 2, intHash64(number % 90000), concat('/p', toString(length(toString(number)))), number % 997, number % 7 != 0, map(toString(number % 3), 1) FROM numbers(100000);
CREATE TABLE daily (day Date, users AggregateFunction(uniq, UInt64), failed AggregateFunction(sum, UInt32), times AggregateFunction(quantilesExact(0.5, 0.9), UInt32), pages AggregateFunction(topK(2), String), tags AggregateFunction(sumMap, Map(String, UInt8)), slowest SimpleAggregateFunction(max, UInt32), spread AggregateFunction(varPop, UInt32)) ENGINE = AggregatingMergeTree ORDER BY day;
INSERT INTO daily SELECT day, uniqState(user), sumStateIf(ms, NOT ok), quantilesExactState(0.5, 0.9)(ms), topKState(2)(page), sumMapState(tags), maxSimpleState(ms), varPopState(ms) FROM events WHERE ms < 500 GROUP BY day;
INSERT INTO daily SELECT day, uniqState(user), sumIfState(ms, NOT ok), quantilesExactState(0.5, 0.9)(ms), topKState(2)(page), sumMapState(tags), maxSimpleState(ms), varPopState(ms) FROM events WHERE ms >= 500 GROUP BY day;
OPTIMIZE TABLE daily FINAL;
SELECT day, finalizeAggregation(users), finalizeAggregation(failed), finalizeAggregation(times), finalizeAggregation(pages), finalizeAggregation(tags), slowest, round(finalizeAggregation(spread), 3) FROM daily ORDER BY day;
--> 2024-01-01	45000	3550005	[497,897]	['/p5','/p4']	{'0':16667,'1':16666,'2':16667}	996	82972.304
--> 2024-01-02	45000	3549159	[497,897]	['/p5','/p4']	{'0':16667,'1':16667,'2':16666}	996	82970.219
SELECT uniqMerge(users), quantileExactMerge(0.25)(times), topKMerge(2)(pages), uniqMergeIf(users, day = '2024-01-01') FROM daily;
--> 89682	247	['/p5','/p4']	45000
SELECT uniqMerge(users) FROM (SELECT uniqMergeState(users) AS users FROM daily);
--> 89682
SELECT uniq(user), uniq(page), countResample(0, 1000, 250)(ms), groupArraySorted(2)(ms), sumMap([ok], [ms]) FROM events;
--> 89682	5	[25250,25050,25000,24700]	[0,0]	([false,true],[7099164,42596286])
SELECT name, is_aggregate, case_insensitive, alias_to FROM system.functions WHERE name IN ('lcase', 'medianExact', 'splitByRegexp', 'sum') ORDER BY name;
--> lcase	0	1	lower
--> medianExact	1	0	quantileExact
--> splitByRegexp	0	0	
--> sum	1	1	
CREATE TABLE small (n LowCardinality(UInt8)) ENGINE = MergeTree ORDER BY n SETTINGS index_granularity = 8;
--! 455 SUSPICIOUS_TYPE_FOR_LOW_CARDINALITY
SET allow_suspicious_low_cardinality_types = 1;
CREATE TABLE small (n LowCardinality(UInt8)) ENGINE = MergeTree ORDER BY n;
SELECT a FROM (SELECT arrayJoin([[1], [NULL], [2]]) AS a) ORDER BY a DESC;
--> [2]
--> [1]
--> [NULL]
