// Data that looks random, and that either side can write or check from a seed.
#pragma once

#include "harness/cuda.h"

__host__ __device__ inline uint32_t scramble(uint32_t x)
{
    x *= 0x9e3779b1U;
    x = (x ^ (x >> 15)) * 0x85ebca6bU;
    return x ^ (x >> 13);
}

// An endless sequence of words.
struct pattern {
    uint32_t seed;
    // A power of two, after which the words repeat.
    size_t period = size_t(1) << 32;
    size_t first = 0;

    __host__ __device__ uint32_t operator[](size_t i) const
    {
        return scramble(uint32_t((first + i) & (period - 1)) + seed);
    }
    pattern from(size_t i) const { return {seed, period, first + i}; }
    pattern repeating(size_t n) const { return {seed, n, first}; }
};

// Differs in every word from each pattern before it.
pattern new_pattern();

void write_on_host(uint32_t *data, size_t n, pattern words);
void write_on_device(uint32_t *data, size_t n, pattern words);

// These throw if a word is wrong, naming `what` was checked.
void check_on_host(const uint32_t *data, size_t n, pattern words, const std::string &what);
void check_on_device(const uint32_t *data, size_t n, pattern words, const std::string &what);

// The elements' size must divide fill_period.
constexpr size_t fill_period = 96;
void check_filled(
    const void *data, size_t bytes, const void *element, size_t size, const std::string &what);

// For checks of other shapes: a kernel adds what it finds wrong to this device counter, and
// check_no_mismatches waits for it and throws.
unsigned long long *mismatches();
void check_no_mismatches(const std::string &what);

// Launches one thread, which stores the value.
void launch_store(uint32_t *target, uint32_t value, cudaStream_t on);
