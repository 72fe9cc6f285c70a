/* A few threads that help callers with their tasks. A caller never waits for one to be free. */
#ifndef CVT_RT_WORKERS_H
#define CVT_RT_WORKERS_H

#include "core/memory/tuning.h"

typedef struct cvt_rt_task {
    /* Runs on each worker that comes in time, so the task must share out its own work. */
    void (*run)(void *argument);
    void *argument;
    /* How many more workers may join. */
    size_t vacancies;
    size_t busy;
    struct cvt_rt_task *next;
} cvt_rt_task;

void cvt_rt_task_post(cvt_rt_task *task);

/* Lets no more workers join, and returns when those that did are done. */
void cvt_rt_task_finish(cvt_rt_task *task);

void cvt_rt_workers_shutdown(void);

#endif
