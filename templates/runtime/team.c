#ifndef _GNU_SOURCE
#define _GNU_SOURCE /* NOLINT: for pthread_sigmask */
#endif
#include "team.h"

#include <pthread.h>
#include <signal.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t task_posted = PTHREAD_COND_INITIALIZER;
static pthread_cond_t helper_done = PTHREAD_COND_INITIALIZER;

static pthread_t helpers[CVT_RT_MAX_STAGING_THREADS - 1];
static size_t helper_count;
static bool disbanding;

static struct {
    void (*run)(void *argument, size_t thread);
    void *argument;
    /* Numbers from next_thread up to threads are still free. */
    size_t next_thread, threads;
    size_t busy_helpers;
} task;

static void *help(void *unused)
{
    pthread_mutex_lock(&lock);
    while (!disbanding) {
        if (task.next_thread >= task.threads) {
            pthread_cond_wait(&task_posted, &lock);
            continue;
        }
        const size_t thread = task.next_thread++;
        task.busy_helpers++;
        pthread_mutex_unlock(&lock);
        task.run(task.argument, thread);
        pthread_mutex_lock(&lock);
        if (--task.busy_helpers == 0) pthread_cond_signal(&helper_done);
    }
    pthread_mutex_unlock(&lock);
    return unused;
}

/* Helpers inherit the caller's CPU affinity, and take none of the program's signals. */
static void recruit(size_t wanted)
{
    sigset_t all;
    sigset_t callers;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &callers);
    while (helper_count < wanted && pthread_create(&helpers[helper_count], NULL, help, NULL) == 0)
        helper_count++;
    pthread_sigmask(SIG_SETMASK, &callers, NULL);
}

void cvt_rt_team_run(size_t threads, void (*run)(void *argument, size_t thread), void *argument)
{
    if (helper_count < threads - 1) recruit(threads - 1);
    pthread_mutex_lock(&lock);
    task.run = run;
    task.argument = argument;
    task.next_thread = 1;
    task.threads = threads;
    pthread_mutex_unlock(&lock);
    pthread_cond_broadcast(&task_posted);

    run(argument, 0);

    pthread_mutex_lock(&lock);
    task.threads = 0;
    while (task.busy_helpers > 0) pthread_cond_wait(&helper_done, &lock);
    pthread_mutex_unlock(&lock);
}

void cvt_rt_team_disband(void)
{
    pthread_mutex_lock(&lock);
    disbanding = true;
    pthread_cond_broadcast(&task_posted);
    pthread_mutex_unlock(&lock);
    while (helper_count > 0) pthread_join(helpers[--helper_count], NULL);
    disbanding = false;
}
