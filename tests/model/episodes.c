/* An episode is a run of random operations on two containers, with a seed of its own. */
#include "model.h"
#include "streams.h"

#include <criterion/criterion.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define STEPS ((size_t)250)

static const rules *kind;
static uint64_t random_state;
static size_t episode_seed;
static unsigned char *lasting[DEVICE + 1];

size_t up_to(size_t most)
{
    CHECK(most < UINT32_MAX);
    random_state = random_state * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(random_state >> 33) % (most + 1);
}

size_t size_up_to(size_t most)
{
    const size_t halvings = up_to(5);
    return up_to(halvings < 3 ? most : most >> halvings);
}

odd_rt_test_space any_space(void)
{
    return (odd_rt_test_space)up_to(FARTHEST);
}

const unsigned char *lasting_samples(odd_rt_test_space space, size_t seed)
{
    return space == PAGEABLE ? odd_rt_test_samples(seed) : AT(lasting[space], seed);
}

size_t offer(contents *is, size_t row, size_t size, size_t capacity, size_t pushes)
{
    const size_t fitting = pushes < capacity - size ? pushes : capacity - size;
    is->refused[row] += pushes - fitting;
    if (fitting < pushes && capacity + is->refused[row] > is->unreported)
        is->unreported = capacity + is->refused[row];
    return fitting;
}

void check_count(model *m, size_t size, size_t longest)
{
    const size_t unreported = m->is.unreported;
    COUNTS(
        m->c, unreported > 0 ? ODD_ERROR_FULL : ODD_OK, size,
        longest > unreported ? longest : unreported);
    m->is.unreported = 0;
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

static void between_containers(model *m, model *other)
{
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
        models[i].c = odd_rt_test_blank();
        models[i].is.elements = odd_rt_test_allocate(BYTES(MOST_ELEMENTS));
        start_over(&models[i]);
    }
    NOW.detail = detail;
    for (size_t step = 0; step < steps; step++) {
        snprintf(
            detail, sizeof detail, "at step %zu of CUVETTE_MODEL_SEED=%zu", step, episode_seed);
        if (up_to(3) == 0) switch_stream();
        if (up_to(11) == 0) odd_rt_test_stall(FOR_ONE_CALL);
        const size_t i = up_to(1);
        if (up_to(11) == 0)
            between_containers(&models[i], &models[1 - i]);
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

void play_episodes(const odd_rt_test_subject *subject, const rules *of_kind, bool on_device)
{
    static const odd_rt_test_scenario scenario = {"random operations", episode, ONCE};
    const size_t operations = setting("CUVETTE_MODEL_OPERATIONS", 16 * STEPS);
    const size_t lasting_bytes = (SEEDS + MOST_ELEMENTS) * subject->schema->element->size;
    episode_seed = setting("CUVETTE_MODEL_SEED", 1);
    kind = of_kind;
    odd_rt_test_begin(subject, on_device);
    open_streams();
    for (odd_rt_test_space space = PINNED; space <= FARTHEST; space++) {
        lasting[space] = odd_rt_test_device_take(space, lasting_bytes, NOW.stream);
        odd_rt_test_transfer(lasting[space], odd_rt_test_samples(0), lasting_bytes);
    }

    for (size_t done = 0; done < operations; done += STEPS, episode_seed++) {
        const odd_rt_test_config *config = &NOW.configs[on_device ? 0 : episode_seed % 2];
        random_state = episode_seed * 0x9e3779b97f4a7c15U;
        odd_rt_test_play(
            &scenario, on_device && episode_seed % 8 == 0 ? &odd_rt_test_mapped_config : config,
            operations - done < STEPS ? operations - done : STEPS);
    }

    close_streams();
    for (odd_rt_test_space space = PINNED; space <= FARTHEST; space++)
        odd_rt_test_device_give(space, lasting[space], NOW.stream);
    odd_rt_test_end();
}
