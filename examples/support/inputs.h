/* Memory and random numbers, for making up inputs in C. */
#ifndef INPUTS_H
#define INPUTS_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static inline void *or_exit(void *memory)
{
    if (memory) return memory;
    fputs("out of memory\n", stderr);
    exit(EXIT_FAILURE);
}

static inline void *zeros(size_t n, size_t size)
{
    return or_exit(calloc(n ? n : 1, size));
}

/* Every run makes the same numbers. */
static inline uint32_t random_word(uint64_t *state)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*state >> 32);
}

static inline double random_between(uint64_t *state, double low, double high)
{
    return low + (high - low) * random_word(state) / 0x1p32;
}

#endif
