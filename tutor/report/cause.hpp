// Why a finding was made: finer than its kind. Scripts see these names, so none is renamed.
#pragma once

#include "tutor/base/named.hpp"

namespace tutor {

NAMED_ENUM(Cause, unknown,
           known_mistake,  // One that an exercise's spec describes and names.
           // Building.
           undefined_reference, missing_semicolon, source_not_terminated, source_too_long,
           source_too_short, address_space, newer_api, vector_conversion,
           // Failed calls.
           argument_index, argument_size, argument_value, argument_not_set, global_not_multiple,
           group_too_large, group_size, dimensions, empty_range, image_region, image_format,
           image_size, null_pointer, transfer_too_large, host_pointer, not_built, no_profiling,
           bad_event, wait_list, bad_handle, device_type_fixed, kernel_name, build_options,
           buffer_size, no_room, answer_too_large, empty_list, out_of_resources, after_kernel_fault,
           misaligned_origin,
           // Objects' lifetimes, and the order of commands.
           released_twice, used_after_release, context_leaked, queue_leaked, program_leaked,
           kernel_leaked, buffer_leaked, image_leaked, sampler_leaked, event_leaked,
           queues_not_ordered, not_waited_for, not_flushed, source_freed, source_changed,
           // How a run ended.
           open_todo, host_crash, crash_in_call, kernel_crash, resource_limit, exit_code,
           kernel_never_ends, host_never_ends, output_flood, no_output_file, user_event_not_set,
           deadlock, endless_wait,
           // What a kernel did.
           writes_read_only, reads_write_only, still_mapped, wrong_image_function,
           linear_integer_read, missing_barrier, same_destination, read_while_written,
           missing_guard, before_start, past_end, private_array, local_array, array_index,
           misaligned, size_in_elements, three_component_pointer, vector_offset, range_too_large,
           uninitialised_variable, wrong_fence, skipped_barrier, unsuited_sampler, unwritten_local,
           overflow, not_a_number, scatter, rows_overlap, copy_not_awaited,
           // Patterns in a wrong output.
           unchanged, constant, flipped, transposed, shifted, channels_swapped, sheared, rounding,
           one_channel, first_channel_right, wrapped, beyond_roi, last_rows, last_columns,
           wrong_size, bits_as_integers, negative_inputs,
           // Why an output is wrong.
           never_written, reads_unwritten_memory, wrong_upload_pointer, not_launched, not_read_back,
           read_before_launch, upload_too_small, not_uploaded, read_too_small, wrong_buffer_read,
           result_not_used, range_is_1d, timed_case, wrong_argument, aliased_arguments,
           wrong_read_pointer, host_at_fault, wrong_weights, struct_layout, depends_on_schedule,
           wrong_prefix,
           // A right output, got the wrong way.
           no_launch, kernel_only_copies, result_uploaded, launch_has_no_effect, no_images,
           no_local_memory, one_work_item, no_overlap, data_travels, no_look_back, over_limit,
           over_count_limit,
           // Warnings.
           status_ignored, build_log_not_shown, double_literal, fixed_group_size,
           assumes_group_size, optional_image_format, host_pointer_not_mapped, much_local_memory,
           needless_slice_pitch,
           // Why a check could not run.
           missing_requirement, memory_not_checked, calls_not_recorded, counts_not_checked,
           too_large_for_images, no_room_to_time, no_time_to_time, not_replayed, faster_than_memory,
           machine_busy, check_prevented, unknown_call, partly_simulated, broken_plugin,
           other_oclgrind, no_cpu_device)

// A wrong result that was found by running the work-groups in several orders.
inline bool is_wrong_look_back(Cause cause) {
  return cause == Cause::depends_on_schedule || cause == Cause::wrong_prefix;
}

inline bool is_read_before_write(Cause cause) {
  return cause == Cause::unwritten_local || cause == Cause::uninitialised_variable;
}

}  // namespace tutor
