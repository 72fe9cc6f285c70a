/* What kernels.cu offers to the rest of the back end, besides cvt_rt_device_kernels. */
#ifndef CVT_RT_CUDA_LAUNCHES_H
#define CVT_RT_CUDA_LAUNCHES_H

#include "../status.h"

CVT_RT_BEGIN_C

#define CVT_RT_MAILBOX_WORDS 128

/* Writes each 4 bytes of `src` to the low half of a word, and sets its high half. An 8-byte store
 * arrives whole, so each word says by itself that it is there, and no fence is needed. */
cvt_status cvt_rt_launch_mail(
    const cvt_rt_call *call, uint64_t *words, const void *src, size_t bytes);

/* Loads every kernel on the current device. */
cvt_status cvt_rt_load_kernels(const cvt_rt_call *call);

CVT_RT_END_C

#endif
