-- Columns are told from the data.
SET print_pretty_type_names = 0;
DESCRIBE format(CSV, '1,2.5,a,"1",true,2024-01-02,"2024-01-02 03:04:05",2024-01-02 03:04:05.1,,1e5,"[1,NULL]","{\'a\':1}",1950-01-01');
--> c1	Nullable(Int64)					
--> c2	Nullable(Float64)					
--> c3	Nullable(String)					
--> c4	Nullable(String)					
--> c5	Nullable(Bool)					
--> c6	Nullable(Date)					
--> c7	Nullable(DateTime)					
--> c8	Nullable(DateTime64(9))					
--> c9	Nullable(String)					
--> c10	Nullable(String)					
--> c11	Array(Nullable(Int64))					
--> c12	Map(String, Nullable(Int64))					
--> c13	Nullable(DateTime64(9))					
DESCRIBE format(CSV, 'id,when,mixed,big\n1,2024-01-02,1,1\n2.5,2024-01-02 03:04:05,x,18446744073709551615');
--> id	Nullable(Float64)					
--> when	Nullable(DateTime)					
--> mixed	Nullable(String)					
--> big	Nullable(UInt64)					
SELECT * FROM format(CSV, 'a,b\nc,d') FORMAT TSVWithNamesAndTypes;
--> c1	c2
--> Nullable(String)	Nullable(String)
--> a	b
--> c	d
SELECT * FROM format(CSV, 'a,b\nUInt8,Date\n1,2024-01-02') FORMAT TSVWithNamesAndTypes;
--> a	b
--> UInt8	Date
--> 1	2024-01-02
SELECT * FROM format(CSVWithNames, 'a,b\nc,d') FORMAT TSVWithNamesAndTypes;
--> a	b
--> Nullable(String)	Nullable(String)
--> c	d
SELECT * FROM format(TSV, '[[1],[]]\t(1,\'a\')\t[1,2.5]\t[1,\'a\']\t[]\t\\N\t007') FORMAT TSVWithNamesAndTypes;
--> c1	c2	c3	c4	c5	c6	c7
--> Array(Array(Nullable(Int64)))	Tuple(Nullable(Int64), Nullable(String))	Array(Nullable(Float64))	Nullable(String)	Nullable(String)	Nullable(String)	Nullable(String)
--> [[1],[]]	(1,'a')	[1,2.5]	[1,\'a\']	[]	\N	007
SELECT * FROM format(Values, '(1,\'a\',[\'2024-01-01\']), (NULL,\'b\',[])') FORMAT TSVWithNamesAndTypes;
--> c1	c2	c3
--> Nullable(Int64)	Nullable(String)	Array(Nullable(Date))
--> 1	a	['2024-01-01']
--> \N	b	[]
SELECT * FROM format(JSONEachRow, '{"b":1,"s":"1","o":{"z":1,"a":{"k":"x"}},"l":[{"p":1},{"q":2.5}],"e":[],"n":null} {"b":true,"s":2,"late":1e3}') FORMAT TSVWithNamesAndTypes;
--> b	s	o	l	e	n	late
--> Nullable(Int64)	Nullable(String)	Tuple(a Tuple(k Nullable(String)), z Nullable(Int64))	Array(Tuple(p Nullable(Int64), q Nullable(Float64)))	Array(Nullable(String))	Nullable(String)	Nullable(Float64)
--> 1	1	(('x'),1)	[(1,NULL),(NULL,2.5)]	[]	\N	\N
--> 1	2	((NULL),NULL)	[]	[]	\N	1000
SELECT * FROM format(JSON, '[{"a":1},{"a":2}]') FORMAT TSVWithNamesAndTypes;
--> a
--> Nullable(Int64)
--> 1
--> 2
SELECT * FROM format(JSON, '{"meta":[{"name":"a","type":"UInt8"}],"data":[{"a":1}],"rows":1}') FORMAT TSVWithNamesAndTypes;
--> a
--> UInt8
--> 1
SELECT * FROM format(JSONCompactEachRow, '[1,"a"]') FORMAT TSVWithNamesAndTypes;
--> c1	c2
--> Nullable(Int64)	Nullable(String)
--> 1	a
SELECT * FROM format(JSONColumns, '{"a":[1,2],"b":["x",null]}') FORMAT TSVWithNamesAndTypes;
--> a	b
--> Nullable(Int64)	Nullable(String)
--> 1	x
--> 2	\N
SELECT * FROM format(JSONAsString, '[{"a": 1}, {"b": [2]}]') FORMAT TSVWithNamesAndTypes;
--> json
--> String
--> {"a": 1}
--> {"b": [2]}
SELECT * FROM format(LineAsString, 'a,b\n\nc\td') FORMAT TSVWithNamesAndTypes;
--> line
--> String
--> a,b
-->
--> c\td
SELECT * FROM format('{"a": 1}') FORMAT TSVWithNamesAndTypes;
--> a
--> Nullable(Int64)
--> 1
SELECT * FROM format(CSV, 'a,b\nx,y\n1,z') FORMAT TSVWithNamesAndTypes;
--> c1	c2
--> Nullable(String)	Nullable(String)
--> a	b
--> x	y
--> 1	z
SELECT a FROM format(CSV, 'a,b\nx,007\ny,z');
--> x
--> y
-- Settings steer it.
SELECT * FROM format(CSV, '1,2024-01-02,3') SETTINGS schema_inference_make_columns_nullable = 0, input_format_try_infer_dates = 0, input_format_try_infer_datetimes = 0, column_names_for_schema_inference = 'x,y,z', schema_inference_hints = 'z UInt8' FORMAT TSVWithNamesAndTypes;
--> x	y	z
--> Int64	String	UInt8
--> 1	2024-01-02	3
SELECT * FROM format(CSV, '1,"2",1e2') SETTINGS input_format_try_infer_integers = 0, input_format_csv_try_infer_numbers_from_strings = 1, input_format_try_infer_exponent_floats = 1 FORMAT TSVWithNamesAndTypes;
--> c1	c2	c3
--> Nullable(Float64)	Nullable(Float64)	Nullable(Float64)
--> 1	2	100
SELECT * FROM format(JSONEachRow, '{"a":"1"} {"a":"2"} {"b":2}') SETTINGS input_format_json_try_infer_numbers_from_strings = 1, input_format_max_rows_to_read_for_schema_inference = 1 FORMAT TSVWithNamesAndTypes;
--> a
--> Nullable(Int64)
--> 1
--> 2
--> \N
SELECT * FROM format(JSONEachRow, '`n.a` Array(UInt8), k UInt8', '{"n":{"a":[1],"b":2},"k":3}') SETTINGS input_format_import_nested_json = 1;
--> [1]	3
SELECT * FROM format(CSV, '');
--! 636 CANNOT_EXTRACT_TABLE_STRUCTURE
SELECT * FROM format(CSV, '1,2\n1,2,3');
--! 636 CANNOT_EXTRACT_TABLE_STRUCTURE
SELECT * FROM format(CSV, 'a,a\n1,2');
--! 636 CANNOT_EXTRACT_TABLE_STRUCTURE
