/* What a search relies on, for tables of every length: no cell comes twice in a walk, and a
 * scattered layout crowds no shape into a few keys. */
#include "rt/cell_list/binning.h"

#include <criterion/criterion.h>
#include <stdlib.h>

static void check_rows_are_apart(alg_rt_cell_layout layout, unsigned axes, uint32_t mask)
{
    const uint32_t longest_run = (2U << (ALG_RT_CELL_BITS - layout.x_shift)) + 1;
    for (int dz = 0; dz <= (axes == 3 ? 2 : 0); dz++) {
        for (int dy = dz == 0 ? 1 : -2; dy <= 2; dy++) {
            const uint32_t apart = (uint32_t)dy * layout.y_step + (uint32_t)dz * layout.z_step;
            if ((apart & mask) < longest_run || ((0 - apart) & mask) < longest_run)
                cr_assert_fail("rows %d, %d apart overlap among %u keys", dy, dz, mask + 1);
        }
    }
}

Test(layouts, keep_the_rows_of_a_walk_apart)
{
    const int64_t lengths[] = {0, 1, 2, 5, 20, 60, 110, 339, 1000, 1 << 20, (int64_t)1 << 45};
    const size_t count = sizeof lengths / sizeof *lengths;
    size_t dense = 0;
    for (size_t keys = ALG_RT_FEWEST_KEYS; keys <= ALG_RT_MOST_KEYS; keys *= 2) {
        for (size_t k = 0; k < 2 * count * count * count; k++) {
            const unsigned axes = 2 + k % 2;
            alg_rt_cell_box box = {{{-1, -1, -1}}, {{0, 0, 0}}};
            for (size_t a = 0, rest = k / 2; a < 3; a++, rest /= count)
                box.high.along[a] = lengths[rest % count] * ALG_RT_CELL_WIDTH - 1;
            const alg_rt_cell_layout layout = alg_rt_choose_layout(&box, axes, (uint32_t)keys - 1);
            check_rows_are_apart(layout, axes, (uint32_t)keys - 1);
            dense += layout.origin != 0;
        }
    }
    cr_assert(dense > 0);
}

Test(layouts, spread_lines_sheets_and_cubes)
{
    enum { KEYS = 1 << 16 };
    const int64_t shapes[][3] = {{KEYS, 1, 1},  {1, KEYS, 1},  {1, 1, KEYS}, {256, 256, 1},
                                 {256, 1, 256}, {1, 256, 256}, {64, 32, 32}};
    const alg_rt_cell_box none = alg_rt_empty_box();
    const alg_rt_cell_layout layout = alg_rt_choose_layout(&none, 3, KEYS - 1);
    for (size_t s = 0; s < sizeof shapes / sizeof *shapes; s++) {
        const int64_t *cells = shapes[s];
        unsigned *sharing = calloc(KEYS, sizeof *sharing);
        size_t pairs = 0;
        for (int64_t k = 0; k < KEYS; k++) {
            const alg_rt_cell_position at = {
                {k % cells[0] << layout.x_shift, k / cells[0] % cells[1] << ALG_RT_CELL_BITS,
                 k / cells[0] / cells[1] << ALG_RT_CELL_BITS}};
            pairs += sharing[alg_rt_cell_key(layout, at) % KEYS]++;
        }
        /* Random keys would give half as many pairs as cells. */
        cr_assert(pairs < KEYS, "shape %zu has %zu pairs of cells with one key", s, pairs);
        free(sharing);
    }
}

Test(layouts, clip_no_row_too_short)
{
    for (int k = 0; k <= 4096; k++) {
        const float root = (float)k / 4096;
        const float bound = alg_rt_root_bound(root * root);
        if (bound < root - 1e-6f || bound > 1) cr_assert_fail("%g bounds %g", bound, root);
    }
}
