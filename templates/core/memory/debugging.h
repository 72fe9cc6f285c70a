/* What CVT_DEBUG_MEMORY in the environment turns on. It is read once, when it first matters. */
#ifndef CVT_RT_DEBUGGING_H
#define CVT_RT_DEBUGGING_H

#include "core/status/status.h"

typedef enum cvt_rt_debug_mode { CVT_RT_UNREAD, CVT_RT_NORMAL, CVT_RT_DEBUG } cvt_rt_debug_mode;

extern _Atomic cvt_rt_debug_mode cvt_rt_memory_mode;

__attribute__((cold)) bool cvt_rt_read_debug_mode(void);

static inline bool cvt_rt_debugs_memory(void)
{
    return cvt_rt_memory_mode != CVT_RT_NORMAL && cvt_rt_read_debug_mode();
}

/* Each type of container has an account of its allocations. What is left in it at exit is printed.
 * This gives the number of the call's account, which is never 0. */
cvt_status cvt_rt_account_open(const cvt_rt_call *call, unsigned *account);
void cvt_rt_account_charge(unsigned account, size_t bytes);
void cvt_rt_account_refund(unsigned account, size_t bytes);

/* Prints that the block's container is destroyed with refusals, which the format describes. */
__attribute__((cold, format(printf, 2, 3))) void cvt_rt_report_refusals(
    const cvt_rt_block *block, const char *format, ...);

#endif
