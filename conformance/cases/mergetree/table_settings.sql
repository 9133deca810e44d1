-- Settings that only tune ClickHouse's insides are kept in the definition.
CREATE TABLE t (k UInt8) ENGINE = MergeTree ORDER BY k SETTINGS min_bytes_for_wide_part = 0, old_parts_lifetime = 60, ratio_of_defaults_for_sparse_serialization = 0.5, storage_policy = 'default', marks_compression_codec = 'LZ4', write_final_mark = 1;
SHOW CREATE TABLE t;
--> CREATE TABLE test.t\n(\n    `k` UInt8\n)\nENGINE = MergeTree\nORDER BY k\nSETTINGS min_bytes_for_wide_part = 0, old_parts_lifetime = 60, ratio_of_defaults_for_sparse_serialization = 0.5, storage_policy = \'default\', marks_compression_codec = \'LZ4\', write_final_mark = 1, index_granularity = 8192
INSERT INTO t VALUES (1);
ALTER TABLE t MODIFY SETTING min_rows_for_wide_part = '10M', fsync_after_insert = 1, enable_block_number_column = 0;
ALTER TABLE t RESET SETTING old_parts_lifetime, marks_compression_codec, min_rows_for_wide_part;
SELECT engine_full, total_rows, parts, active_parts, storage_policy, is_temporary FROM system.tables WHERE database = currentDatabase();
--> MergeTree ORDER BY k SETTINGS min_bytes_for_wide_part = 0, ratio_of_defaults_for_sparse_serialization = 0.5, storage_policy = \'default\', write_final_mark = 1, index_granularity = 8192, fsync_after_insert = 1, enable_block_number_column = 0	1	1	1	default	0
SELECT bytes = bytes_on_disk FROM system.parts WHERE database = currentDatabase();
--> 1
ALTER TABLE t MODIFY SETTING old_parts_lifetime = 'soon';
--! any
ALTER TABLE t MODIFY SETTING min_bytes_for_wider_part = 1;
--! 115 UNKNOWN_SETTING
CREATE TABLE cold (k UInt8) ENGINE = MergeTree ORDER BY k SETTINGS storage_policy = 'cold';
--! any
