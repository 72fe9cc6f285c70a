/* A stand-in for the CUDA runtime and driver, with two devices in host memory. */
#ifndef STAND_IN_H
#define STAND_IN_H

#include <cuda_runtime_api.h>
#include <stdbool.h>

typedef struct stand_in_state {
    bool has_pools, has_virtual_memory;
    /* Allocations and mappings on each device. */
    long held[2];
    long peer_copies;
    /* The first call that needed another device to be current, or NULL. */
    const char *misplaced;
} stand_in_state;

extern stand_in_state stand_in;

#endif
