/* Calling any function of any container with arguments that suit it.
 *
 * list_calls.py makes `subjects` from the generated headers, so a new function is tested as soon as
 * it exists. This folder is compiled once for each library, with its prefix for the placeholder. */
#ifndef FIXTURE_H
#define FIXTURE_H

#include "cvt/api/common.h"
#include "effects.h"

#include <criterion/criterion.h>
#include <string.h>

CVT_RT_BEGIN_C

typedef struct fixture fixture;

typedef struct call {
    /* The operation is the verb, with FIELD for a field's name. */
    const char *verb, *operation;
    cvt_status (*make)(const fixture *f);
    waits_claim waits;
    allocates_claim allocates;
    captured_claim captured;
    bool takes_array;
} call;

typedef struct subject {
    const char *name, *kind;
    size_t bytes;
    const call *calls;
    size_t call_count;
} subject;

extern const subject subjects[];
extern const size_t subject_count;

#define FOR_EVERY_CALL(s, c)                                             \
    for (const subject *s = subjects; s < subjects + subject_count; s++) \
        for (const call *c = s->calls; c < s->calls + s->call_count; c++)

/* The size of a filled container. Functions that can grow it are given GROWN. */
enum { FILLED = 12, GROWN = 50, ARRAY_BYTES = 8192 };

typedef struct arrays {
    CVT_RT_ALIGNAS(256) unsigned char array[ARRAY_BYTES], second_array[ARRAY_BYTES];
    size_t offsets[GROWN + 1], indices[GROWN];
    bool flags[GROWN], found[GROWN];
} arrays;

struct fixture {
    const subject *subject;
    void *self, *other;
    const cvt_place *place;
    cvt_stream stream;
    size_t n, first, part, room;
    cvt_side side;
    FILE *file;
    void *array, *second_array, *offsets, *indices, *flags, *found;
    const void *value;
    void *result;
};

/* Valid contents, which differ with the seed. */
void arrays_fill(arrays *a, unsigned seed);

/* Two filled containers in the place; `self` is left empty for `create`. Arguments point into
 * `a`, which may be device memory. With `grow`, sizes are larger than what `self` holds. */
fixture fixture_for(
    const subject *s, const call *c, const cvt_place *place, cvt_stream stream, arrays *a,
    bool grow);

/* The same, with both containers empty. `a` may be NULL. */
fixture fixture_of_empties(
    const subject *s, const cvt_place *place, cvt_stream stream, arrays *a, bool grow);

/* Destroys both containers. */
void fixture_end(fixture *f);

/* Fails the test if there is none. */
const call *call_named(const subject *s, const char *verb);

void tune(size_t grow_in_place_bytes, size_t staging_bytes, size_t staging_threads);

/* What `self` prints, in memory that the caller frees. */
char *contents_of(const fixture *f);

static inline bool is(const char *text, const char *other)
{
    return strcmp(text, other) == 0;
}

typedef enum verb_trait {
    /* It leaves elements that nobody has initialized. */
    LEAVES_GARBAGE = 1,
    /* It allocates for n elements, and reads no array. */
    GROWS_TO_N = 2,
    NEEDS_AN_ELEMENT = 4,
    RUNS_A_TABLE_LOOP = 8,
    IS_AN_ALGORITHM = 16
} verb_trait;

typedef struct kind_facts {
    const char *name;
    /* The calls that fill a container, in order. */
    const char *filling[4];
    bool is_unordered;
} kind_facts;

/* These two fail the test for a verb or a kind that verbs.c does not list. */
bool has_trait(const call *c, verb_trait trait);
const kind_facts *facts_of(const subject *s);

static inline bool leaves_garbage(const call *c)
{
    return has_trait(c, LEAVES_GARBAGE);
}

#define ABOUT(s, c) "%s_%s: %s", (s)->name, (c)->verb, cvt_error_message()

CVT_RT_END_C

#endif
