/* How many new keys a batch would bring to a table. */
#ifndef CVT_RT_TABLE_SURVEY_H
#define CVT_RT_TABLE_SURVEY_H

#include "table_batch.h"

/* Waits. */
cvt_status cvt_rt_take_survey(
    const cvt_rt_call *call, const cvt_rt_table *table, cvt_rt_table_job job, cvt_rt_batch batch,
    cvt_rt_survey *survey);

/* Its standard error is about 3%. */
size_t cvt_rt_estimate_distinct(const cvt_rt_survey *survey);

#endif
