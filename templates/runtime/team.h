/* A few threads that help the caller with one task at a time. Callers take turns by themselves. */
#ifndef CVT_RT_TEAM_H
#define CVT_RT_TEAM_H

#include "tuning.h"

/* Calls run(argument, 0) here, and run(argument, k) for 0 < k < threads on each helper that
 * starts and wakes in time. So the task must share out its own work. Returns when all are done. */
void cvt_rt_team_run(size_t threads, void (*run)(void *argument, size_t thread), void *argument);

void cvt_rt_team_disband(void);

#endif
