/* The ranges that profilers show. NVTX is only headers, and does nothing unless one is attached. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE /* NOLINT: NVTX needs more than C11 */
#endif
#include "status.h"

#ifdef CVT_NVTX
#include <nvtx3/nvToolsExt.h>

void cvt_rt_range_begin(const char *name)
{
    nvtxRangePushA(name);
}

cvt_status cvt_rt_range_end(cvt_status status)
{
    nvtxRangePop();
    return status;
}
#endif
