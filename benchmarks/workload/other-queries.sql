-- wide_screens
SELECT count(), max(DurationSec) FROM visits WHERE ScreenWidth >= 1920 AND TrafficSource = 0;
-- statuses
SELECT HttpStatus, count(), sum(IsBounce) FROM visits GROUP BY HttpStatus ORDER BY HttpStatus;
