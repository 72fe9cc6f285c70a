/* What loads the kernels of the library's parts into a context, ahead of their first launch.
 *
 * Libraries of one name in several shared objects may share this runtime and differ in their parts.
 * So each part adds its own loader, for as long as its code is in the process. */
#ifndef CVT_RT_CUDA_LOADERS_H
#define CVT_RT_CUDA_LOADERS_H

#include "core/status/status.h"

CVT_RT_BEGIN_C

typedef struct cvt_rt_loader {
    /* Works on the current context. */
    cvt_status (*load)(const cvt_rt_call *call);
    struct cvt_rt_loader *next;
} cvt_rt_loader;

void cvt_rt_loader_add(cvt_rt_loader *loader);
void cvt_rt_loader_remove(cvt_rt_loader *loader);

/* Grows with each loader that is added, and is never 0. */
unsigned cvt_rt_loaders_version(void);

cvt_status cvt_rt_loaders_run(const cvt_rt_call *call);

CVT_RT_END_C

#endif
