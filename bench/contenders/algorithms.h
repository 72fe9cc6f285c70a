// Thrust's and CUB's algorithms, on stream().
#pragma once

#include "harness/cuda.h"

// The layout of alg_particle, without its header.
struct peer_particle {
    float position[3], velocity[3], mass;
    uint32_t cell;
};

// thrust::stable_sort, with a comparator.
void thrust_sort_by_cell(peer_particle *particles, size_t n);

// Extracts the keys, and calls stable_sort_by_key and gather. The result is left in `sorted`.
void thrust_sort_keys_and_gather(
    const peer_particle *particles, size_t n, uint32_t *keys, uint32_t *indices,
    peer_particle *sorted);

// thrust::transform_reduce.
float thrust_sum_of_mass(const peer_particle *particles, size_t n);

// CUB's temporary memory. Given no data, a call only sets the bytes.
struct cub_workspace {
    void *data = nullptr;
    size_t bytes = 0;
};

// Returns the buffer that holds the result.
uint32_t *cub_sort(cub_workspace &workspace, uint32_t *words, uint32_t *spare, int n);
void cub_sum(cub_workspace &workspace, const uint32_t *words, int n, uint64_t *sum);
void cub_inclusive_sum(cub_workspace &workspace, uint32_t *words, int n);
