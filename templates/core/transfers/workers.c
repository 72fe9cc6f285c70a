#ifndef _GNU_SOURCE
#define _GNU_SOURCE /* NOLINT: for pthread_sigmask */
#endif
#include "workers.h"

#include <pthread.h>
#include <signal.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t task_posted = PTHREAD_COND_INITIALIZER;
static pthread_cond_t worker_done = PTHREAD_COND_INITIALIZER;

static pthread_t workers[CVT_RT_MAX_STAGING_THREADS - 1];
static size_t worker_count;
static bool shutting_down;
/* Oldest first. */
static cvt_rt_task *tasks;

static void *work(void *unused)
{
    pthread_mutex_lock(&lock);
    while (!shutting_down) {
        cvt_rt_task *task = tasks;
        while (task && task->vacancies == 0) task = task->next;
        if (!task) {
            pthread_cond_wait(&task_posted, &lock);
            continue;
        }
        task->vacancies--;
        task->busy++;
        pthread_mutex_unlock(&lock);
        task->run(task->argument);
        pthread_mutex_lock(&lock);
        task->vacancies = 0;
        if (--task->busy == 0) pthread_cond_broadcast(&worker_done);
    }
    pthread_mutex_unlock(&lock);
    return unused;
}

/* The child of a fork has none of the threads, and so none of their tasks or locks. */
static void start_over(void)
{
    pthread_mutex_init(&lock, NULL);
    pthread_cond_init(&task_posted, NULL);
    pthread_cond_init(&worker_done, NULL);
    worker_count = 0;
    shutting_down = false;
    tasks = NULL;
}

static void watch_for_forks(void)
{
    pthread_atfork(NULL, NULL, start_over);
}

static void lock_workers(void)
{
    static pthread_once_t watching = PTHREAD_ONCE_INIT;
    pthread_once(&watching, watch_for_forks);
    pthread_mutex_lock(&lock);
}

/* Workers inherit the caller's CPU affinity, and take none of the program's signals. */
static void start_workers(size_t wanted)
{
    sigset_t all;
    sigset_t callers;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &callers);
    while (worker_count < wanted && pthread_create(&workers[worker_count], NULL, work, NULL) == 0)
        worker_count++;
    pthread_sigmask(SIG_SETMASK, &callers, NULL);
}

void cvt_rt_task_post(cvt_rt_task *task)
{
    lock_workers();
    if (worker_count < task->vacancies) start_workers(task->vacancies);
    cvt_rt_task **link = &tasks;
    while (*link) link = &(*link)->next;
    *link = task;
    pthread_mutex_unlock(&lock);
    pthread_cond_broadcast(&task_posted);
}

void cvt_rt_task_finish(cvt_rt_task *task)
{
    lock_workers();
    cvt_rt_task **link = &tasks;
    while (*link != task) link = &(*link)->next;
    *link = task->next;
    while (task->busy > 0) pthread_cond_wait(&worker_done, &lock);
    pthread_mutex_unlock(&lock);
}

void cvt_rt_workers_shutdown(void)
{
    lock_workers();
    shutting_down = true;
    pthread_cond_broadcast(&task_posted);
    pthread_mutex_unlock(&lock);
    while (worker_count > 0) pthread_join(workers[--worker_count], NULL);
    shutting_down = false;
}
