/* Assertions on statuses, and test data, for the odd library. */
#ifndef CHECKS_H
#define CHECKS_H

#include <criterion/criterion.h>
#include <odd/byte_scratch.h>
#include <stdlib.h>
#include <string.h>

#define GIVES(expected, call)                                                                      \
    do {                                                                                           \
        const odd_status given = (call);                                                           \
        cr_assert(given == (expected), "%s gave %d (%s)", #call, (int)given, odd_error_message()); \
    } while (0)

#define OK(call) GIVES(ODD_OK, call)

/* Bytes with no short period, so that a shifted or repeated chunk shows. The caller frees them. */
static inline uint8_t *pattern(size_t bytes, uint64_t seed)
{
    uint8_t *data = (uint8_t *)aligned_alloc(256, bytes / 256 * 256 + 256);
    cr_assert(data != NULL);
    for (size_t i = 0; i < bytes; i++) {
        seed = seed * 6364136223846793005U + 1442695040888963407U;
        data[i] = (uint8_t)(seed >> 56);
    }
    return data;
}

/* Frees enough small blocks on the stream for the next ones to be held back for it. */
static inline bool become_a_regular(odd_stream stream)
{
    bool ok = true;
    for (int i = 0; ok && i < 16; i++) {
        odd_byte_scratch scratch = ODD_INIT;
        ok = odd_byte_scratch_reset(&scratch, 77, stream) == ODD_OK &&
            odd_byte_scratch_destroy(&scratch, stream) == ODD_OK;
    }
    return ok;
}

static inline odd_memory_totals totals(void)
{
    odd_memory_totals now;
    OK(odd_memory_stats(0, &now));
    return now;
}

#endif
