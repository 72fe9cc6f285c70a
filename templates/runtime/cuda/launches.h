/* What kernels.cu offers to the rest of the back end, besides cvt_rt_device_kernels. */
#ifndef CVT_RT_CUDA_LAUNCHES_H
#define CVT_RT_CUDA_LAUNCHES_H

#include "../status.h"

CVT_RT_BEGIN_C

/* Loads every kernel on the current device. */
cvt_status cvt_rt_load_kernels(const cvt_rt_call *call);

CVT_RT_END_C

#endif
