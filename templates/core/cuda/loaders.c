#include "loaders.h"

#include <pthread.h>
#include <stdatomic.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static cvt_rt_loader *newest;
static _Atomic unsigned version = 1;

void cvt_rt_loader_add(cvt_rt_loader *loader)
{
    pthread_mutex_lock(&lock);
    loader->next = newest;
    newest = loader;
    version++;
    pthread_mutex_unlock(&lock);
}

void cvt_rt_loader_remove(cvt_rt_loader *loader)
{
    pthread_mutex_lock(&lock);
    cvt_rt_loader **link = &newest;
    while (*link != loader) link = &(*link)->next;
    *link = loader->next;
    pthread_mutex_unlock(&lock);
}

unsigned cvt_rt_loaders_version(void)
{
    return version;
}

/* Loading may wait for the device, so the lock is held only to follow a link. */
static cvt_rt_loader *follow(cvt_rt_loader *const *link)
{
    pthread_mutex_lock(&lock);
    cvt_rt_loader *loader = *link;
    pthread_mutex_unlock(&lock);
    return loader;
}

cvt_status cvt_rt_loaders_run(const cvt_rt_call *call)
{
    for (cvt_rt_loader *loader = follow(&newest); loader; loader = follow(&loader->next))
        CVT_RT_TRY(loader->load(call));
    return CVT_OK;
}
