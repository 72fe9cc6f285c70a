#include "table_survey.h"

#include "core/transfers/copy.h"

cvt_status cvt_rt_take_survey(
    const cvt_rt_call *call, const cvt_rt_table *table, cvt_rt_table_job job, cvt_rt_batch batch,
    cvt_rt_survey *survey)
{
    cvt_rt_table placed = *table;
    if (!table->block.data) CVT_RT_TRY(cvt_rt_block_prepare(call, &table->block, &placed.block));
    cvt_rt_block sums;
    CVT_RT_TRY(cvt_rt_table_borrow_zeros(call, &placed, sizeof *survey, &sums));
    job.workspace = sums.data;
    cvt_status status = cvt_rt_run_batch(
        call, &placed, cvt_rt_loops_for(table, job.type)->survey, job,
        (cvt_rt_batch){.keys = batch.keys});
    if (status == CVT_OK)
        status =
            cvt_rt_copy(call, cvt_rt_pageable(survey), cvt_rt_block_address(&sums), sizeof *survey);
    cvt_rt_block_release(call, &sums);
    return status;
}

size_t cvt_rt_estimate_distinct(const cvt_rt_survey *survey)
{
    const double ranks = CVT_RT_SURVEY_RANKS;
    double sum = 0;
    double unused = 0;
    for (size_t i = 0; i < CVT_RT_SURVEY_RANKS; i++) {
        sum += 1 / (double)((uint64_t)1 << survey->ranks[i]);
        unused += survey->ranks[i] == 0;
    }
    size_t estimate = (size_t)(0.72 * ranks * ranks / sum);
    if (unused > 0 && estimate < (size_t)3 * CVT_RT_SURVEY_RANKS) {
        /* For few keys: how many it takes to leave that many ranks unused. */
        double expected = ranks;
        for (estimate = 0; expected > unused + 0.5; estimate++) expected -= expected / ranks;
    }
    return cvt_rt_min(estimate, survey->absent);
}
