/* Assertions on statuses, for the alg library. */
#ifndef ALGORITHMS_CHECKS_H
#define ALGORITHMS_CHECKS_H

#include <alg.h>
#include <criterion/criterion.h>

#define GIVES(expected, call)                                                                      \
    do {                                                                                           \
        const alg_status given = (call);                                                           \
        cr_assert(given == (expected), "%s gave %d (%s)", #call, (int)given, alg_error_message()); \
    } while (0)

#define OK(call) GIVES(ALG_OK, call)

#endif
