-- Totals, and the layout of each format.
SET output_format_write_statistics = 0;
CREATE TABLE t (k UInt8, s String) ENGINE = MergeTree ORDER BY k;
INSERT INTO t VALUES (1, '中文'), (2, 'b/c'), (2, 'd');
SELECT k, max(s) AS s FROM t GROUP BY k WITH TOTALS ORDER BY k FORMAT TSV;
--> 1	中文
--> 2	d
-->
--> 0	中文
SELECT k, max(s) AS s FROM t GROUP BY k WITH TOTALS ORDER BY k FORMAT CSVWithNames;
--> "k","s"
--> 1,"中文"
--> 2,"d"
-->
--> 0,"中文"
SELECT k, max(s) AS s FROM t GROUP BY k WITH TOTALS ORDER BY k FORMAT Values;
--> (1,'中文'),(2,'d')
SELECT k, max(s) AS s FROM t GROUP BY k WITH TOTALS ORDER BY k FORMAT JSON;
--> {
--> 	"meta":
--> 	[
--> 		{
--> 			"name": "k",
--> 			"type": "UInt8"
--> 		},
--> 		{
--> 			"name": "s",
--> 			"type": "String"
--> 		}
--> 	],
-->
--> 	"data":
--> 	[
--> 		{
--> 			"k": 1,
--> 			"s": "中文"
--> 		},
--> 		{
--> 			"k": 2,
--> 			"s": "d"
--> 		}
--> 	],
-->
--> 	"totals":
--> 	{
--> 		"k": 0,
--> 		"s": "中文"
--> 	},
-->
--> 	"rows": 2
--> }
SELECT k, max(s) AS s FROM t GROUP BY k WITH TOTALS ORDER BY k FORMAT JSONCompact;
--> {
--> 	"meta":
--> 	[
--> 		{
--> 			"name": "k",
--> 			"type": "UInt8"
--> 		},
--> 		{
--> 			"name": "s",
--> 			"type": "String"
--> 		}
--> 	],
-->
--> 	"data":
--> 	[
--> 		[1, "中文"],
--> 		[2, "d"]
--> 	],
-->
--> 	"totals": [0, "中文"],
-->
--> 	"rows": 2
--> }
SELECT k, max(s) AS s FROM t GROUP BY k WITH TOTALS ORDER BY k FORMAT JSONColumnsWithMetadata;
--> {
--> 	"meta":
--> 	[
--> 		{
--> 			"name": "k",
--> 			"type": "UInt8"
--> 		},
--> 		{
--> 			"name": "s",
--> 			"type": "String"
--> 		}
--> 	],
-->
--> 	"data":
--> 	{
--> 		"k": [1, 2],
--> 		"s": ["中文", "d"]
--> 	},
-->
--> 	"totals":
--> 	{
--> 		"k": 0,
--> 		"s": "中文"
--> 	},
-->
--> 	"rows": 2
--> }
SELECT k, max(s) AS s FROM t GROUP BY k WITH TOTALS ORDER BY k FORMAT JSONObjectEachRow;
--> {
--> 	"row_1": {"k":1,"s":"中文"},
--> 	"row_2": {"k":2,"s":"d"}
--> }
SELECT k, max(s) AS s FROM t GROUP BY k WITH TOTALS ORDER BY k FORMAT JSONEachRow;
--> {"k":1,"s":"中文"}
--> {"k":2,"s":"d"}
SELECT k, max(s) AS s FROM t GROUP BY k WITH TOTALS ORDER BY k FORMAT PrettyJSONEachRow;
--> {
-->     "k": 1,
-->     "s": "中文"
--> }
--> {
-->     "k": 2,
-->     "s": "d"
--> }
SELECT k, max(s) AS s FROM t GROUP BY k WITH TOTALS ORDER BY k FORMAT Pretty;
-->    ┏━━━┳━━━━━━┓
-->    ┃ k ┃ s    ┃
-->    ┡━━━╇━━━━━━┩
--> 1. │ 1 │ 中文 │
-->    ├───┼──────┤
--> 2. │ 2 │ d    │
-->    └───┴──────┘
-->
--> Totals:
-->    ┏━━━┳━━━━━━┓
-->    ┃ k ┃ s    ┃
-->    ┡━━━╇━━━━━━┩
--> 1. │ 0 │ 中文 │
-->    └───┴──────┘
SELECT k, max(s) AS s FROM t GROUP BY k WITH TOTALS ORDER BY k FORMAT PrettyCompact;
-->    ┌─k─┬─s────┐
--> 1. │ 1 │ 中文 │
--> 2. │ 2 │ d    │
-->    └───┴──────┘
-->
--> Totals:
-->    ┌─k─┬─s────┐
--> 1. │ 0 │ 中文 │
-->    └───┴──────┘
SELECT k, max(s) AS s FROM t GROUP BY k WITH TOTALS ORDER BY k FORMAT Vertical;
--> Row 1:
--> ──────
--> k: 1
--> s: 中文
-->
--> Row 2:
--> ──────
--> k: 2
--> s: d
-->
-->
--> Totals:
--> ───────
--> k: 0
--> s: 中文
SELECT k, max(s) AS s FROM t GROUP BY k WITH TOTALS ORDER BY k FORMAT Markdown;
--> | k | s |
--> |-:|:-|
--> | 1 | 中文 |
--> | 2 | d |
SELECT k FROM t WHERE k = 0 FORMAT JSONCompact;
--> {
--> 	"meta":
--> 	[
--> 		{
--> 			"name": "k",
--> 			"type": "UInt8"
--> 		}
--> 	],
-->
--> 	"data":
--> 	[
-->
--> 	],
-->
--> 	"rows": 0
--> }
SELECT k FROM t WHERE k = 0 FORMAT PrettyCompact;
SELECT 12345678 AS n FORMAT PrettyCompact;
-->    ┌────────n─┐
--> 1. │ 12345678 │ -- 12.35 million
-->    └──────────┘
SELECT 'one\ntwo' AS s, true AS b FORMAT PrettyCompact SETTINGS output_format_pretty_row_numbers = 0;
--> ┌─s───┬─b────┐
--> │ one↴│ true │
--> │↳two │      │
--> └─────┴──────┘
SELECT k FROM t ORDER BY k FORMAT Vertical SETTINGS output_format_pretty_max_rows = 1;
--> Row 1:
--> ──────
--> k: 1
-->
--> Showed first 1.
SELECT '*a*' AS s FORMAT Markdown SETTINGS output_format_markdown_escape_special_characters = 1;
--> | s |
--> |:-|
--> | \*a\* |
SELECT 'a/' AS s, toDecimal32(1.5, 2) AS d, 0.5 AS f, CAST((1, 2), 'Tuple(x UInt8, y UInt8)') AS t FORMAT JSONEachRow SETTINGS output_format_json_array_of_rows = 1, output_format_json_escape_forward_slashes = 0, output_format_json_quote_decimals = 1, output_format_decimal_trailing_zeros = 1, output_format_json_quote_64bit_floats = 1, output_format_json_named_tuples_as_objects = 0;
--> [
--> {"s":"a/","d":"1.50","f":"0.5","t":[1,2]}
--> ]
SELECT 'a\xFFb\xE2\x80\xA8' AS s FORMAT JSONEachRow SETTINGS output_format_json_validate_utf8 = 1;
--> {"s":"a�b\u2028"}
SELECT NULL AS n, toDateTime(86400) AS t FORMAT TSV SETTINGS format_tsv_null_representation = 'nil', date_time_output_format = 'unix_timestamp';
--> nil	86400
