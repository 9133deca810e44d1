package dev.pando.internal.definition;

import dev.pando.core.internal.setting.Setting;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The settings of ClickHouse's MergeTree that Pando takes, so that its definitions run, and does not act on. */
final class InertSettings {
    /** These tune ClickHouse's insides, or allow what Pando always does. No result depends on them. */
    private static final String NUMBERS = """
            adaptive_write_buffer_initial_size add_implicit_sign_column_constraint_for_collapsing_engine
            add_minmax_index_for_numeric_columns add_minmax_index_for_string_columns
            add_minmax_index_for_temporal_columns allow_dimensions_outside_sorting_key
            allow_reduce_blocking_parts_task allow_suspicious_indices allow_vertical_merges_from_compact_to_wide_parts
            always_use_copy_instead_of_hardlinks async_block_ids_cache_update_wait_ms
            async_insert background_task_preferred_step_execution_time_ms check_delay_period cleanup_delay_period
            cleanup_delay_period_random_add cleanup_thread_preferred_points_per_iteration
            clone_replica_zookeeper_create_get_part_batch_size columns_and_secondary_indices_sizes_lazy_calculation
            compact_parts_max_bytes_to_buffer compact_parts_max_granules_to_buffer
            compact_parts_merge_max_bytes_to_prefetch_part compress_marks compress_per_column_in_compact_parts
            compress_primary_key compute_exact_num_defaults_for_sparse_columns concurrent_part_removal_threshold
            deduplication_hashes_cache_update_wait_ms detach_not_byte_identical_parts
            detach_old_local_parts_when_cloning_replica enable_index_granularity_compression
            enable_max_bytes_limit_for_min_age_to_force_merge enable_mixed_granularity_parts
            enable_the_endpoint_id_with_zookeeper_name_prefix enable_vertical_merge_algorithm escape_index_filenames
            exclude_deleted_rows_for_part_size_in_merge execute_merges_on_single_replica_time_threshold
            fsync_after_insert fsync_part_directory in_memory_parts_enable_wal inactive_parts_to_delay_insert
            inactive_parts_to_throw_insert initialization_retry_period load_existing_rows_count_for_old_parts
            lock_acquire_timeout_for_background_operations marks_compress_block_size materialize_skip_indexes_on_merge
            materialize_statistics_on_merge max_avg_part_size_for_too_many_parts
            max_bytes_to_merge_at_min_space_in_pool max_cleanup_delay_period max_compress_block_size
            max_delay_to_insert max_delay_to_mutate_ms max_file_name_length max_files_to_modify_in_alter_columns
            max_files_to_remove_in_alter_columns max_merge_delayed_streams_for_parallel_write
            max_merge_selecting_sleep_ms max_number_of_merges_with_ttl_in_pool max_number_of_mutations_for_replica
            max_parts_to_merge_at_once max_postpone_time_for_failed_mutations_ms
            max_postpone_time_for_failed_replicated_fetches_ms max_postpone_time_for_failed_replicated_merges_ms
            max_postpone_time_for_failed_replicated_tasks_ms
            max_replicated_merges_in_queue max_replicated_merges_with_ttl_in_queue
            max_replicated_mutations_in_queue max_suspicious_broken_parts
            max_suspicious_broken_parts_bytes merge_max_block_size merge_max_block_size_bytes
            merge_max_bytes_to_prewarm_cache merge_selecting_sleep_ms merge_selecting_sleep_slowdown_factor
            merge_selector_base merge_selector_blurry_base_scale_factor
            merge_selector_enable_heuristic_to_lower_max_parts_to_merge_at_once
            merge_selector_enable_heuristic_to_remove_small_parts_at_right
            merge_selector_heuristic_to_lower_max_parts_to_merge_at_once_exponent merge_selector_window_size
            merge_total_max_bytes_to_prewarm_cache merge_tree_clear_old_parts_interval_seconds
            merge_tree_clear_old_temporary_directories_interval_seconds merge_with_recompression_ttl_timeout
            min_absolute_delay_to_close min_age_to_force_merge_on_partition_only min_bytes_for_compact_part
            min_bytes_for_full_part_storage min_bytes_for_wide_part min_bytes_to_prewarm_caches
            min_bytes_to_rebalance_partition_over_jbod min_columns_to_activate_adaptive_write_buffer
            min_compress_block_size min_compressed_bytes_to_fsync_after_fetch
            min_compressed_bytes_to_fsync_after_merge min_delay_to_insert_ms min_delay_to_mutate_ms
            min_index_granularity_bytes min_level_for_full_part_storage min_level_for_wide_part
            min_marks_to_honor_max_concurrent_queries min_merge_bytes_to_use_direct_io min_parts_to_merge_at_once
            min_relative_delay_to_close min_relative_delay_to_measure min_replicated_logs_to_keep
            min_rows_for_compact_part min_rows_for_full_part_storage min_rows_for_wide_part
            min_rows_to_fsync_after_merge number_of_free_entries_in_pool_to_execute_mutation
            number_of_free_entries_in_pool_to_execute_optimize_entire_partition
            number_of_free_entries_in_pool_to_lower_max_size_of_merge number_of_mutations_to_delay
            number_of_mutations_to_throw number_of_partitions_to_consider_for_merge old_parts_lifetime
            optimize_row_order packed_skip_index_max_bytes prefer_fetch_merged_part_size_threshold
            prefer_fetch_merged_part_time_threshold prewarm_mark_cache prewarm_primary_key_cache
            primary_key_compress_block_size primary_key_lazy_load
            primary_key_ratio_of_unique_prefix_values_to_skip_suffix_columns
            propagate_types_serialization_versions_to_nested_types ratio_of_defaults_for_sparse_serialization
            reduce_blocking_parts_sleep_ms refresh_statistics_interval remove_empty_parts
            remove_rolled_back_parts_immediately replace_long_file_name_to_hash replicated_can_become_leader
            replicated_deduplication_window_for_async_inserts
            replicated_deduplication_window_seconds_for_async_inserts replicated_fetches_min_part_level
            replicated_fetches_min_part_level_timeout_seconds replicated_max_mutations_in_one_entry
            replicated_max_ratio_of_wrong_parts share_nested_offsets simultaneous_parts_removal_limit
            temporary_directories_lifetime try_fetch_recompressed_part_timeout use_const_adaptive_granularity
            use_minimalistic_checksums_in_zookeeper use_minimalistic_part_header_in_zookeeper use_primary_key_cache
            vertical_merge_algorithm_min_bytes_to_activate vertical_merge_algorithm_min_columns_to_activate
            vertical_merge_algorithm_min_rows_to_activate vertical_merge_optimize_lightweight_delete
            vertical_merge_optimize_ttl_delete wait_for_unique_parts_send_before_shutdown_ms write_final_mark
            write_marks_for_substreams_in_compact_parts zookeeper_session_expiration_check_period
            """;

    private static final String TEXTS = """
            auto_statistics_types columns_to_prewarm_mark_cache default_compression_codec
            exclude_materialize_skip_indexes_on_merge marks_compression_codec max_part_loading_threads
            max_part_removal_threads merge_selector_algorithm nullable_serialization_version part_minmax_index_columns
            primary_key_compression_codec serialization_info_version string_serialization_version
            """;

    /** These change what a user sees, so only ClickHouse's default is taken. */
    private static final String FIXED = """
            allow_summing_columns_in_partition_or_order_key=0 allow_tuple_element_aggregation=0
            check_sample_column_is_correct=1 compatibility_allow_sampling_expression_not_in_primary_key=0
            enable_block_number_column=0 enable_block_offset_column=0
            enable_replacing_merge_with_cleanup_for_min_age_to_force_merge=0
            enforce_index_structure_match_on_partition_manipulation=0 materialize_ttl_recalculate_only=0
            max_concurrent_queries=0 max_partitions_to_read=-1 min_age_to_force_merge_seconds=0
            min_free_disk_bytes_to_perform_insert=0 min_free_disk_ratio_to_perform_insert=0 table_readonly=0
            storage_policy=default
            """;

    static final List<Setting<?>> ALL = Stream.of(
                    words(NUMBERS).map(InertSettings::number),
                    words(TEXTS).map(name -> Setting.text(name, "")),
                    words(FIXED).map(InertSettings::fixed))
            .<Setting<?>>flatMap(settings -> settings)
            .toList();

    private InertSettings() {}

    private static Setting<String> number(String name) {
        return new Setting<>(name, List.of(), "0", text -> {
            if (!text.matches("(?i)[0-9]+(\\.[0-9]*)?(e[-+]?[0-9]+)?|[0-9]+[kmgt]i?|true|false")) {
                throw new IllegalArgumentException("a number");
            }
            return text;
        });
    }

    private static Setting<String> fixed(String assignment) {
        String name = assignment.substring(0, assignment.indexOf('='));
        String value = assignment.substring(name.length() + 1);
        return new Setting<>(name, List.of(), value, text -> {
            Unsupported.refuseIf(
                    !text.replaceFirst("^false$", "0")
                            .replaceFirst("^true$", "1")
                            .equals(value),
                    "The setting %s with another value than %s".formatted(name, value));
            return text;
        });
    }

    private static Stream<String> words(String text) {
        return Pattern.compile("\\s+").splitAsStream(text);
    }
}
