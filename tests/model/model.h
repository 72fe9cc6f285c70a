/* A container beside what it should hold, and the rules that keep the two in step. */
#ifndef MODEL_H
#define MODEL_H

#include "rt/configs.h"
#include "rt/indexed.h"
#include "rt/pushes.h"

#define MOST_ELEMENTS ((size_t)600)
#define MOST_ROWS ((size_t)50)
#define SEEDS ((size_t)60)
#define WIDEST_ROW (MOST_ELEMENTS / MOST_ROWS)

typedef struct contents {
    /* Elements, or a ragged's rows. */
    size_t size;
    /* A ragged's element j of row r is at r * WIDEST_ROW + j. */
    unsigned char *elements;
    size_t row_capacity, counts[MOST_ROWS];
    /* Pushes turned away since the last clear, for each row. A list is row 0. */
    size_t refused[MOST_ROWS];
    /* The largest capacity that a refusal has asked for since the last count. */
    size_t unreported;
    /* A grid's. Its elements are all its cells, with the halo. */
    size_t sizes[4], halo;
} contents;

typedef struct model {
    void *c;
    contents is;
} model;

typedef void operation(model *m);

typedef struct rules {
    /* Creates m->c, which is empty, as are its contents. */
    void (*create)(model *m, const odd_place *place);
    /* Compares everything, which waits for the stream. */
    operation *check;
    /* Up to a NULL. Each changes the container and its contents alike. */
    operation *operations[20];
} rules;

extern const rules var_rules, scratch_rules, vector_rules, mirror_rules, ragged_rules, csr_rules,
    grid_rules, list_rules;

void play_episodes(const odd_rt_test_subject *subject, const rules *of_kind, bool on_device);

/* A random number from 0 up to and including `most`; and one that favours small numbers. */
size_t up_to(size_t most);
size_t size_up_to(size_t most);
odd_rt_test_space any_space(void);

/* MOST_ELEMENTS samples that never change, so that queued work may read them at any time. */
const unsigned char *lasting_samples(odd_rt_test_space space, size_t seed);

/* Records that `pushes` were offered to a row, and returns how many fit. */
size_t offer(contents *is, size_t row, size_t size, size_t capacity, size_t pushes);

/* Checks `count`, which reports a refusal once. `longest` counts refused pushes too. */
void check_count(model *m, size_t size, size_t longest);

#endif
