/* What the bounds checks let through, and what they say when they stop the program. */
#define _POSIX_C_SOURCE 200809L /* NOLINT: for fork */
#define ODD_CHECK_BOUNDS
#include "checks.h"

#include <odd/byte_grid.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

typedef odd_byte_grid_view view;

/* Of 4 x 3 x 2 x 1 cells, and a halo of 1. */
static view sample_view(void)
{
    static uint8_t cells[3][4][5][6];
    return odd_byte_grid_view_wrap(&cells[1][1][1][1], 4, 3, 2, 1, 1, 6, 30, 120);
}

static void load_first(odd_grid_box box)
{
    odd_byte_grid_view_load(sample_view(), box.first[0], box.first[1], box.first[2], box.first[3]);
}

static void slice(odd_grid_box box)
{
    odd_byte_grid_view_slice(sample_view(), box);
}

static void load_before_slice(odd_grid_box box)
{
    odd_byte_grid_view_load(odd_byte_grid_view_slice(sample_view(), box), -1, 0, 0, 0);
}

/* An empty message stands for no mistake. */
static void expect_message(void (*access)(odd_grid_box), odd_grid_box box, const char *wanted)
{
    int ends[2];
    int status = 0;
    char text[256] = "";
    cr_assert(pipe(ends) == 0);
    const pid_t child = fork();
    if (child == 0) {
        dup2(ends[1], STDERR_FILENO);
        access(box);
        _exit(0);
    }
    close(ends[1]);
    cr_assert(child > 0 && waitpid(child, &status, 0) == child);
    cr_assert(read(ends[0], text, sizeof text - 1) >= 0 && close(ends[0]) == 0);
    cr_expect_str_eq(text, wanted);
    cr_expect(*wanted ? WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT : status == 0);
}

Test(bounds, allow_the_halo_and_name_the_axis)
{
    expect_message(load_first, (odd_grid_box){.first = {-1, -1, -1, -1}}, "");
    expect_message(load_first, (odd_grid_box){.first = {4, 3, 2, 1}}, "");
    expect_message(
        load_first, (odd_grid_box){.first = {5, 0, 0, 0}},
        "odd_byte_grid: x 5 is out of bounds (size 4, halo 1)\n");
    expect_message(
        load_first, (odd_grid_box){.first = {0, -2, 0, 0}},
        "odd_byte_grid: y -2 is out of bounds (size 3, halo 1)\n");
    expect_message(
        load_first, (odd_grid_box){.first = {0, 0, 3, 0}},
        "odd_byte_grid: z 3 is out of bounds (size 2, halo 1)\n");
    expect_message(
        load_first, (odd_grid_box){.first = {0, 0, 0, 2}},
        "odd_byte_grid: w 2 is out of bounds (size 1, halo 1)\n");
}

Test(bounds, of_a_slice_are_its_box_and_the_halo_that_fits)
{
    expect_message(slice, (odd_grid_box){{-1, -1, -1, -1}, {6, 5, 4, 3}}, "");
    expect_message(
        slice, (odd_grid_box){{0, 1, 0, 0}, {1, 4, 1, 1}},
        "odd_byte_grid: slice 1 + 4 is out of bounds along y (size 3, halo 1)\n");
    expect_message(load_before_slice, (odd_grid_box){{0, 1, 0, 0}, {2, 2, 2, 1}}, "");
    expect_message(
        load_before_slice, (odd_grid_box){{0, 1, 0, 0}, {2, 3, 2, 1}},
        "odd_byte_grid: x -1 is out of bounds (size 2, halo 0)\n");
}
