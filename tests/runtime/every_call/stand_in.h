/* A stand-in for the CUDA runtime and driver, with two devices in host memory. Each thread has its
 * own stack of contexts, but only one may call at a time. */
#ifndef STAND_IN_H
#define STAND_IN_H

#include "cvt/api/common.h"

#include <cuda.h>
#include <cuda_runtime_api.h>
#include <stdbool.h>

typedef struct stand_in_state {
    bool lacks_pools, lacks_virtual_memory, lacks_concurrent_managed_access;
    /* As under `ulimit -v`: making a pool fails, or allocating from one does. */
    bool denies_pools, denies_pooled_memory;
    bool initialized;
    /* Every stream is being captured. Its work is still done at once, and counted. */
    bool capturing;
    long nodes;
    /* Allocations and mappings on each device, and the contexts that it has ever had. */
    long held[2], contexts_made[2];
    long peer_copies, stream_waits;
    /* The first call that CUDA would have refused or crashed in, or NULL. */
    const char *misuse;
    /* Waits for each whole device, and what those for the first return. */
    long waits[2];
    CUresult first_devices_error;
} stand_in_state;

extern stand_in_state stand_in;

struct CUctx_st {
    unsigned long long id;
    int device;
    bool alive;
    /* Itself, or a green context's primary. */
    CUcontext owner;
};

/* These make a context and leave it current, as cuCtxCreate does. */
CUcontext stand_in_create_context(int device);
CUcontext stand_in_create_green_context(int device);
/* It takes its memory, streams and events with it. */
void stand_in_destroy_context(CUcontext context);
void stand_in_set_current(CUcontext context);
CUcontext stand_in_current(void);

/* Checks that a kernel of the call could reach both addresses. */
void stand_in_launch(const cvt_rt_call *call, const void *first, const void *second);

/* What the stand-in's own files share. */

typedef void (*stand_in_function)(void);
typedef struct stand_in_entry {
    const char *name;
    stand_in_function function;
} stand_in_entry;

/* Up to one with no name. */
extern const stand_in_entry stand_in_memory_entries[];

/* Notes a misuse unless it is right. */
void stand_in_expect(bool right, const char *what);
/* A live context is current, on that device unless it is negative. */
void stand_in_needs(int device, const char *what);
void stand_in_needs_stream(CUstream stream, const char *what);
CUresult stand_in_wait_for_context(void);
void stand_in_free_memory_of(CUcontext context);

#endif
