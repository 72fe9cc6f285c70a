/* What the consumer programs share. They use no test framework, so that they start and end as an
 * application does. */
#ifndef CONSUMER_CHECK_H
#define CONSUMER_CHECK_H

#include <odd.h>
#include <sim.h>

#include <stdio.h>
#include <stdlib.h>

static int failures;

static inline void check(bool passed, const char *what, const char *file, int line)
{
    if (passed) return;
    failures++;
    fprintf(
        stderr, "%s:%d: failed: %s\n    last errors: sim '%s', odd '%s'\n", file, line, what,
        sim_error_message(), odd_error_message());
}

#define CHECK(...) check(__VA_ARGS__, #__VA_ARGS__, __FILE__, __LINE__)

/* Exits with the code that CTest reports as a skip. */
static inline void skip_without_gpu(void)
{
    sim_dt probe = SIM_INIT;
    if (sim_dt_create(&probe, 0, NULL, NULL) == SIM_ERROR_NO_DEVICE) {
        printf("skipped: %s\n", sim_error_message());
        exit(77);
    }
    CHECK(sim_dt_destroy(&probe, NULL) == SIM_OK);
}

#endif
