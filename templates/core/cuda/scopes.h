/* Choosing the context for a call, and giving the caller's back. See also backend.h. */
#ifndef CVT_RT_CUDA_SCOPES_H
#define CVT_RT_CUDA_SCOPES_H

#include "contexts.h"

/* Visits the context that the call's stream belongs to, whatever its device. */
cvt_status cvt_rt_stream_visit(const cvt_rt_call *call, cvt_rt_scope *scope);

/* Visits the owner behind a record. Returns false, with no scope to leave, if that has ended. */
bool cvt_rt_owner_visit(cvt_rt_context *context, cvt_rt_scope *scope);

/* Opens a scope for calls that need no context, such as a pool's. */
void cvt_rt_relax(cvt_rt_scope *scope);

/* The device's primary context, or NULL unless it is active. */
CUcontext cvt_rt_active_primary(int device);

#endif
