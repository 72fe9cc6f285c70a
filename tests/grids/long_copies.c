/* Copies that are cut into pieces, which end in the middle of rows and planes. */
#define _POSIX_C_SOURCE 200809L /* NOLINT: for open_memstream */
#include "checks.h"

#include <odd/byte_grid.h>
#include <odd/rgb_grid.h>
#include <odd/sample_grid.h>
#include <odd/sample_soa_grid.h>

static const odd_place host = {.memory = ODD_MEMORY_HOST};

static void stage_from(size_t bytes)
{
    odd_tuning tuning = odd_get_tuning();
    tuning.staging_bytes = bytes;
    tuning.staging_threads = 2;
    OK(odd_set_tuning(&tuning));
}

/* Each is a little over the 32 MiB that a copy borrows. A cell is looked up by itself too, since an
 * upload and a download could make the same mistake. */
static void send_colours(void)
{
    enum { NX = 3345, NY = 3351 };
    const size_t bytes = sizeof(odd_rgb) * NX * NY;
    uint8_t *sent = pattern(bytes, 1);
    uint8_t *back = calloc(bytes, 1);
    odd_rgb_grid c = ODD_INIT;
    OK(odd_rgb_grid_create(&c, NX, NY, 2, NULL, NULL));
    OK(odd_rgb_grid_upload(&c, NULL, (odd_rgb *)sent, NULL));
    OK(odd_rgb_grid_download(&c, NULL, (odd_rgb *)back, NULL));
    cr_assert(memcmp(sent, back, bytes) == 0);
    OK(odd_rgb_grid_get(&c, NX - 1, NY - 1, (odd_rgb *)back, NULL));
    cr_assert(memcmp(back, sent + bytes - sizeof(odd_rgb), sizeof(odd_rgb)) == 0);
    OK(odd_rgb_grid_destroy(&c, NULL));
    free(sent);
    free(back);
}

enum { SIDE = 103, CELLS = SIDE * SIDE * SIDE };

static odd_sample *samples(void)
{
    odd_sample *all = calloc(CELLS, sizeof *all);
    for (size_t i = 0; i < CELLS; i++) {
        all[i].mass = (double)i;
        all[i].history[1][0] = (float)(i % 1000);
        all[i].colour.g = (uint8_t)i;
    }
    return all;
}

/* Byte by byte, since a download zeroes the padding of split elements. */
static void expect_samples(const odd_sample_soa_grid *c, const odd_sample *wanted)
{
    const size_t bytes = CELLS * sizeof *wanted;
    void *back = memset(malloc(bytes), 1, bytes);
    odd_sample last;
    OK(odd_sample_soa_grid_download(c, NULL, back, NULL));
    cr_assert(memcmp(back, (const void *)wanted, bytes) == 0);
    OK(odd_sample_soa_grid_download_mass(c, NULL, back, NULL));
    size_t wrong = 0;
    for (size_t i = 0; i < CELLS; i++) wrong += ((double *)back)[i] != (double)i;
    OK(odd_sample_soa_grid_get(c, SIDE - 1, SIDE - 1, SIDE - 1, &last, NULL));
    cr_assert(wrong == 0 && last.mass == CELLS - 1);
    free(back);
}

static void send_samples(void)
{
    odd_sample *sent = samples();
    odd_sample_soa_grid c = ODD_INIT;
    OK(odd_sample_soa_grid_create(&c, SIDE, SIDE, SIDE, 1, NULL, NULL));
    OK(odd_sample_soa_grid_upload(&c, NULL, sent, NULL));
    expect_samples(&c, sent);
    OK(odd_sample_soa_grid_destroy(&c, NULL));
    free(sent);
}

Test(long_copies, through_borrowed_memory)
{
    stage_from(SIZE_MAX);
    send_colours();
    send_samples();
}

Test(long_copies, through_the_staging_threads)
{
    stage_from(1);
    send_colours();
    send_samples();
}

Test(long_copies, of_a_box_between_places)
{
    odd_sample *sent = samples();
    odd_sample *back = calloc(CELLS, sizeof *back);
    odd_sample_grid grids[3] = {0};
    for (size_t i = 0; i < 3; i++)
        OK(odd_sample_grid_create(&grids[i], SIDE, SIDE, SIDE, i + 1, i == 1 ? NULL : &host, NULL));
    OK(odd_sample_grid_upload(&grids[0], NULL, sent, NULL));
    OK(odd_sample_grid_copy_box(&grids[1], NULL, &grids[0], NULL, NULL));
    OK(odd_sample_grid_copy_box(&grids[2], NULL, &grids[1], NULL, NULL));
    OK(odd_sample_grid_download(&grids[2], NULL, back, NULL));
    cr_assert(memcmp((void *)sent, (void *)back, CELLS * sizeof *sent) == 0);
    for (size_t i = 0; i < 3; i++) OK(odd_sample_grid_destroy(&grids[i], NULL));
    free(sent);
    free(back);
}

static char *printed(size_t nx, size_t nz)
{
    const size_t cells = nx * 2 * nz * 2;
    uint8_t *values = malloc(cells);
    for (size_t i = 0; i < cells; i++) values[i] = (uint8_t)(i % 7);
    char *text = NULL;
    size_t length = 0;
    FILE *file = open_memstream(&text, &length);
    odd_byte_grid c = ODD_INIT;
    OK(odd_byte_grid_create(&c, nx, 2, nz, 2, 1, NULL, NULL));
    OK(odd_byte_grid_upload(&c, NULL, values, NULL));
    OK(odd_byte_grid_print(&c, file, NULL));
    OK(odd_byte_grid_destroy(&c, NULL));
    fclose(file);
    free(values);
    return text;
}

Test(long_copies, for_printing_rows_and_planes)
{
    char *text = printed(2, 2);
    cr_assert_str_eq(
        text,
        "odd_byte_grid: 16 elements, 2 x 2 x 2 x 2, halo 1\n"
        "  z 0, w 0:\n    y 0: [0, 1]\n    y 1: [2, 3]\n"
        "  z 1, w 0:\n    y 0: [4, 5]\n    y 1: [6, 0]\n"
        "  z 0, w 1:\n    y 0: [1, 2]\n    y 1: [3, 4]\n"
        "  z 1, w 1:\n    y 0: [5, 6]\n    y 1: [0, 1]\n");
    free(text);

    /* Over 1 MiB, so it is fetched in two pieces. Its last cell has the number 1,079,999. */
    text = printed(270000, 1);
    cr_assert_str_eq(text + strlen(text) - 9, "2, 3, 4]\n");
    free(text);
}
