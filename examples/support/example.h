/* What the C examples share: checks, the command line and an exit status. */
#ifndef EXAMPLE_H
#define EXAMPLE_H

#include <demo.h>
#include <stdio.h>
#include <stdlib.h>

enum { EXIT_USAGE = 2, EXIT_SKIPPED = 77 };

/* A made-up input is smaller where there is no GPU to fill. */
#ifdef DEMO_BACKEND_CPU
#define INPUT_SIZE(for_cuda, for_cpu) ((size_t)(for_cpu))
#else
#define INPUT_SIZE(for_cuda, for_cpu) ((size_t)(for_cuda))
#endif

static inline void check(demo_status status)
{
    if (status == DEMO_OK) return;
    fprintf(stderr, "%s\n", demo_error_message());
    exit(status == DEMO_ERROR_NO_DEVICE ? EXIT_SKIPPED : EXIT_FAILURE);
}

static inline void take_no_arguments(int argc, char **argv)
{
    if (argc <= 1) return;
    fprintf(stderr, "usage: %s (it takes no arguments)\n", argv[0]);
    exit(EXIT_USAGE);
}

/* The one file on the command line, or NULL for none. */
static inline const char *optional_path(int argc, char **argv)
{
    if (argc <= 1) return NULL;
    if (argc == 2 && argv[1][0] != '-') return argv[1];
    fprintf(stderr, "usage: %s [FILE]\n", argv[0]);
    exit(EXIT_USAGE);
}

/* Says how many of n results were right, and returns whether all were. */
static inline bool all_match(const char *what, size_t matches, size_t n)
{
    printf("%s: %zu of %zu match the serial reference\n", what, matches, n);
    return matches == n;
}

#endif
