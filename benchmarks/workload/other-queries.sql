-- wide_screens
SELECT Device, count(), max(DurationSec) FROM visits WHERE ScreenWidth >= 1920 AND TrafficSource IN (0, 3) GROUP BY Device ORDER BY Device;
-- weekday_profile
SELECT toDayOfWeek(EventDate) AS day, toHour(EventDate) AS hour, count(), round(avg(IsBounce), 4) FROM visits GROUP BY day, hour ORDER BY day, hour;
-- campaign_return
SELECT Campaign, Country, sum(Revenue) AS revenue, countIf(Revenue > 0) FROM visits WHERE Campaign != '' GROUP BY Campaign, Country ORDER BY revenue DESC, Campaign, Country LIMIT 25;
-- age_bands
SELECT multiIf(Age IS NULL, 'unknown', Age < 25, 'young', Age < 55, 'middle', 'senior') AS band, count(), sum(DurationSec) FROM visits GROUP BY band ORDER BY band;
-- subnets
SELECT bitShiftRight(ClientIP, 12) AS subnet, count() AS visits, min(EventDate) FROM visits GROUP BY subnet HAVING visits > 20 ORDER BY visits DESC, subnet LIMIT 15;
-- loyal_users
SELECT count(), max(days) FROM (SELECT UserID, dateDiff('day', min(EventDate), max(EventDate)) AS days FROM visits GROUP BY UserID) WHERE days >= 30;
-- phrase_audiences
SELECT SearchPhrase, uniqExact(UserID) AS users FROM visits WHERE SearchPhrase != '' AND Device != 'desktop' GROUP BY SearchPhrase ORDER BY users DESC, SearchPhrase LIMIT 10;
-- error_pages
SELECT path(URL) AS page, count() AS errors FROM visits WHERE HttpStatus >= 500 GROUP BY page ORDER BY errors DESC, page LIMIT 10;
-- search_terms
SELECT word, count() AS uses FROM visits ARRAY JOIN splitByChar(' ', SearchPhrase) AS word WHERE SearchPhrase != '' GROUP BY word ORDER BY uses DESC, word LIMIT 10;
-- secure_referers
SELECT countIf(startsWith(Referer, 'https://')), countIf(Referer ILIKE '%VIDEO%'), max(length(Referer)) FROM visits WHERE TrafficSource > 0;
-- latest_orders
SELECT EventDate, UserID, Country, Revenue, URL FROM visits WHERE Revenue > 5 ORDER BY EventDate DESC, VisitID LIMIT 50;
-- slow_browsers
SELECT Browser, Device, quantilesExact(0.5, 0.99)(LoadTime), min(LoadTime) FROM visits WHERE toMonth(EventDate) = 2 GROUP BY Browser, Device ORDER BY Browser, Device;
-- rollup_sources
SELECT Device, TrafficSource, count() AS visits, sum(DurationSec) FROM visits GROUP BY Device, TrafficSource WITH ROLLUP ORDER BY Device, TrafficSource, visits;
-- above_own_average
SELECT v.Browser AS browser, count() FROM visits AS v INNER JOIN (SELECT CounterID, avg(DurationSec) AS usual FROM visits GROUP BY CounterID) AS c ON v.CounterID = c.CounterID WHERE v.DurationSec > 3 * c.usual GROUP BY browser ORDER BY browser;
-- never_failed
SELECT count(), uniqExact(RegionID) FROM visits WHERE EventDate >= '2025-03-01 00:00:00' AND ClientIP NOT IN (SELECT ClientIP FROM visits WHERE HttpStatus = 404);
