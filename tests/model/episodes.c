/* An episode is a run of random operations on two containers, with a seed of its own.
 *
 * A test makes CUVETTE_MODEL_OPERATIONS operations, from CUVETTE_MODEL_SEED on, but starts no
 * episode after CUVETTE_MODEL_SECONDS. It prints how many it made. On average, it makes
 * CUVETTE_MODEL_UNSTALLED operations for each one that it queues behind a stall. */
#include "model.h"
#include "pseudorandom.h"
#include "rt/configs.h"
#include "rt/scenario.h"
#include "streams.h"

#include <criterion/criterion.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define STEPS ((size_t)250)

static const rules *kind;
static operation *extra_operation;
static uint64_t random_state;
static size_t episode_seed, unstalled;

size_t up_to(size_t most)
{
    CHECK(most < UINT32_MAX);
    return random_below(&random_state, most + 1);
}

size_t size_up_to(size_t most)
{
    const size_t halvings = up_to(5);
    return up_to(halvings < 3 ? most : most >> halvings);
}

cvt_rt_test_space any_space(void)
{
    return (cvt_rt_test_space)up_to(FARTHEST);
}

/* Half of all containers are in the episode's own config, and the others in any. */
static void start_over(model *m)
{
    size_t configs = 0;
    while (NOW.configs[configs].name) configs++;
    m->is = (contents){.elements = m->is.elements};
    kind->create(m, up_to(1) ? &NOW.config->place : &NOW.configs[up_to(configs - 1)].place);
}

static void exchange(contents *a, contents *b)
{
    const contents held = *a;
    *a = *b;
    *b = held;
}

static void between_containers(model *m)
{
    model *other = m->other;
    unsigned char *elements = m->is.elements;
    switch (up_to(5)) {
    case 0:
        OK(m->c, "destroy");
        start_over(m);
        break;
    case 1:
        OK(m->c, "move", .other = other->c);
        exchange(&m->is, &other->is);
        start_over(other);
        break;
    case 2:
        OK(m->c, "swap", .other = other->c);
        exchange(&m->is, &other->is);
        break;
    default:
        OK(m->c, "copy", .other = other->c);
        m->is = other->is;
        m->is.elements = memcpy(elements, other->is.elements, BYTES(MOST_ELEMENTS));
    }
}

static void episode(size_t steps)
{
    static char detail[96];
    size_t operations = 0;
    while (kind->operations[operations]) operations++;
    model models[2];
    for (size_t i = 0; i < 2; i++) {
        models[i].c = cvt_rt_test_blank();
        models[i].other = &models[1 - i];
        models[i].is.elements = cvt_rt_test_allocate(BYTES(MOST_ELEMENTS));
        start_over(&models[i]);
    }
    NOW.detail = detail;
    for (size_t step = 0; step < steps; step++) {
        snprintf(
            detail, sizeof detail, "at step %zu of CUVETTE_MODEL_SEED=%zu", step, episode_seed);
        if (up_to(3) == 0) switch_stream();
        if (up_to(unstalled) == 0) cvt_rt_test_stall(FOR_ONE_CALL);
        const size_t i = up_to(1);
        if (up_to(11) == 0)
            between_containers(&models[i]);
        else if (extra_operation && up_to(2) == 0)
            extra_operation(&models[i]);
        else
            kind->operations[up_to(operations - 1)](&models[i]);
        /* Not every time, so that work piles up in the streams. */
        if (up_to(5) == 0) kind->check(&models[i]);
    }
    for (size_t i = 0; i < 2; i++) kind->check(&models[i]);
}

static size_t setting(const char *name, size_t usual)
{
    const char *text = getenv(name);
    if (!text) return usual;
    char *end = NULL;
    errno = 0;
    const size_t number = strtoul(text, &end, 10);
    cr_assert(
        *text >= '0' && *text <= '9' && *end == '\0' && errno == 0,
        "%s is '%s', not a whole number", name, text);
    return number;
}

static double seconds_now(void)
{
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static const cvt_rt_test_config *config_for(size_t seed, bool on_device)
{
    if (!on_device) return &NOW.configs[seed % 2];
    return seed % 8 == 0 ? &cvt_rt_test_mapped_config : &NOW.configs[0];
}

void play_episodes(
    const cvt_rt_test_subject *subject, const rules *of_kind, operation *extra, bool on_device)
{
    static const cvt_rt_test_scenario scenario = {"random operations", episode, ONCE};
    const size_t operations = setting("CUVETTE_MODEL_OPERATIONS", 8 * STEPS);
    const double limit = (double)setting("CUVETTE_MODEL_SECONDS", SIZE_MAX);
    episode_seed = setting("CUVETTE_MODEL_SEED", 1);
    unstalled = setting("CUVETTE_MODEL_UNSTALLED", 11);
    kind = of_kind;
    extra_operation = extra;
    cvt_rt_test_begin(subject, on_device);
    open_streams();
    make_arrays();

    const double start = seconds_now();
    size_t done = 0;
    do {
        const size_t steps = operations - done < STEPS ? operations - done : STEPS;
        random_state = episode_seed * 0x9e3779b97f4a7c15U;
        cvt_rt_test_play(&scenario, config_for(episode_seed, on_device), steps);
        done += steps;
        episode_seed++;
    } while (done < operations && seconds_now() - start < limit);
    printf("%zu operations on %s in %.1f s\n", done, SCHEMA->name, seconds_now() - start);

    close_streams();
    free_arrays();
    cvt_rt_test_end();
}
