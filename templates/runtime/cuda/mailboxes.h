/* Pinned memory for small downloads. The host sees the data arrive there about two microseconds
 * before CUDA would tell it that the copy is done. */
#ifndef CVT_RT_CUDA_MAILBOXES_H
#define CVT_RT_CUDA_MAILBOXES_H

#include "driver.h"

typedef struct cvt_rt_mailboxes cvt_rt_mailboxes;

/* In the current context. NULL where there can be none, which is no error. */
cvt_rt_mailboxes *cvt_rt_mailboxes_create(int device, bool early_mail);

/* Returns false, with nothing done, if no mailbox suits or is free. Otherwise the download is over,
 * with *result. */
bool cvt_rt_try_mailbox(
    const cvt_rt_call *call, cvt_rt_mailboxes *boxes, void *dst, cvt_rt_address src, size_t bytes,
    CUresult *result);

#endif
