/* The settings behind cvt_get_tuning. */
#ifndef CVT_RT_TUNING_H
#define CVT_RT_TUNING_H

#include "cvt/api/common.h"

#define CVT_RT_MAX_STAGING_THREADS 12

void cvt_rt_store_tuning(const cvt_tuning *tuning);

#endif
