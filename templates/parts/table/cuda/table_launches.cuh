// The loops over a table in device memory, as the C code sees them.
#ifndef CVT_RT_CUDA_TABLE_LAUNCHES_CUH
#define CVT_RT_CUDA_TABLE_LAUNCHES_CUH

#include "core/cuda/load_ahead.cuh"
#include "core/cuda/readback.h"
#include "table_partitions.cuh"

namespace cvt_rt_cuda {

template <class Table>
struct table_launches {
    static constexpr bool can_bin = item_words<Table> <= max_item_words;

    static cvt_status settle(const cvt_rt_call *call, const cvt_rt_table_job *job)
    {
        return launch(call, settle_tickets, {dim3(1), CVT_RT_SHARDS}, job->table.counters);
    }

    static size_t workspace_for(const cvt_rt_call *call, const cvt_rt_table_job *job)
    {
        if constexpr (can_bin) {
            const bin_plan plan = plan_bins<Table>(call, job);
            const size_t items = size_t(plan.partitions) * plan.room;
            if (items > 0) return sizeof(bin_counters) + items * sizeof(bin_item<Table>);
        }
        return 0;
    }

    static cvt_status insert_keys(const cvt_rt_call *call, const cvt_rt_table_job *job)
    {
        if constexpr (Table::has_integers)
            if (job->merging == CVT_RT_NUMBER_KEYS) {
                CVT_RT_TRY(launch(call, number_new_keys<Table>, {blocks_for(job->n)}, *job));
                return find(call, job);
            }
        if constexpr (can_bin)
            if (job->workspace) return insert_large<Table>(call, job);
        const auto kernel =
            job->sure_of_room ? insert_each<Table, true> : insert_each<Table, false>;
        return launch(call, kernel, {blocks_for(job->n)}, *job);
    }

    static cvt_status insert(const cvt_rt_call *call, const cvt_rt_table_job *job)
    {
        CVT_RT_TRY(insert_keys(call, job));
        return settle(call, job);
    }

    static cvt_status insert_and_await(
        const cvt_rt_call *call, const cvt_rt_table_job *job, cvt_rt_readback *buffers)
    {
        uint32_t answer = lacks_room;
        unsigned buffer = 0;
        uint32_t *for_host = cvt_rt_readback_take(buffers, sizeof answer, &buffer);
        if (!for_host) return CVT_ERROR_FULL;
        const unsigned spacing = spacing_for(job->n);
        const shape size = {blocks_for(job->n << spacing)};
        cvt_status status = launch(call, check_and_insert<Table>, size, *job, spacing, for_host);
        if (status == CVT_OK)
            status = cvt_rt_driver_status(
                call, "the kernel", cvt_rt_readback_await(call, for_host, &answer, sizeof answer));
        cvt_rt_readback_give_back(buffers, buffer);
        return status == CVT_OK && answer == lacks_room ? CVT_ERROR_FULL : status;
    }

    static cvt_status insert_if_room(const cvt_rt_call *call, const cvt_rt_table_job *job)
    {
        if (job->n >= finished_block) return CVT_ERROR_FULL;
        cvt_rt_scope scope;
        CVT_RT_TRY(cvt_rt_device_enter(call, &scope));
        return cvt_rt_leave_with(&scope, insert_and_await(call, job, cvt_rt_readback_of(&scope)));
    }

    static cvt_status find(const cvt_rt_call *call, const cvt_rt_table_job *job)
    {
        return launch(call, find_each<Table>, {blocks_for(job->n)}, *job);
    }

    static cvt_status erase(const cvt_rt_call *call, const cvt_rt_table_job *job)
    {
        return launch(call, erase_each<Table>, {blocks_for(job->n)}, *job);
    }

    // Each block ends by merging its own sketch, so it takes many keys.
    static cvt_status survey(const cvt_rt_call *call, const cvt_rt_table_job *job)
    {
        return launch(call, survey_each<Table>, {blocks_for(job->n, 32 * block_threads)}, *job);
    }

    static cvt_status gather(const cvt_rt_call *call, const cvt_rt_table_job *job)
    {
        return launch(call, gather_each<Table>, {blocks_for(job->end - job->first)}, *job);
    }

    static cvt_status rehash(const cvt_rt_call *call, const cvt_rt_table_job *job)
    {
        const size_t slots = cvt_rt_slot_count(Table::shape(), job->source);
        CVT_RT_TRY(launch(call, rehash_each<Table>, {blocks_for(slots)}, *job));
        return settle(call, job);
    }

    static cvt_status load(const cvt_rt_call *call)
    {
        cvt_rt_scope scope;
        CVT_RT_TRY(cvt_rt_device_enter(call, &scope));
        cvt_status status = load_each(
            call, insert_each<Table, true>, insert_each<Table, false>, check_and_insert<Table>,
            find_each<Table>, erase_each<Table>, survey_each<Table>, gather_each<Table>,
            rehash_each<Table>, settle_tickets);
        if constexpr (Table::has_integers)
            if (status == CVT_OK) status = load_each(call, number_new_keys<Table>);
        if constexpr (can_bin)
            if (status == CVT_OK)
                status = load_each(
                    call, count_repeats<Table>, sort_into_bins<Table>, insert_bins<Table>);
        return cvt_rt_leave_with(&scope, status);
    }

    static constexpr cvt_rt_table_loops loops()
    {
        return {workspace_for, insert, insert_if_room, find, erase, survey, gather, rehash, load};
    }
};

} // namespace cvt_rt_cuda

#endif
