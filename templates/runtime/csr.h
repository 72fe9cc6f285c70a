/* A ragged as compressed sparse rows: offsets, and all rows' elements one after another. */
#ifndef CVT_RT_CSR_H
#define CVT_RT_CSR_H

#include "cvt/rt/ragged.h"

/* The elements in all rows, and in the longest. It writes nothing to the ragged. */
cvt_status cvt_rt_ragged_survey(
    const cvt_rt_call *call, const cvt_rt_ragged *ragged, size_t *total, size_t *longest);

#endif
