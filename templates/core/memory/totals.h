/* The bytes in use on each device, as cvt_memory_stats gives them. */
#ifndef CVT_RT_TOTALS_H
#define CVT_RT_TOTALS_H

#include "cvt/api/common.h"

void cvt_rt_totals_add(int device, size_t bytes);
void cvt_rt_totals_remove(int device, size_t bytes);

/* All but `cached`. */
cvt_memory_totals cvt_rt_totals_of(int device);

#endif
