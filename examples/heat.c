/* The heat equation in a cube, from a sine wave, which keeps its shape and decays exponentially.
 *
 * A step fills the halo and runs a stencil, whose body is in kernels/heat.h. On a GPU the steps are
 * captured once, and replayed as a graph. Given a file, it writes one plane there as an image. */
#include "kernels/heat.h"
#include "support/example.h"

#ifndef DEMO_BACKEND_CPU
#include <cuda_runtime_api.h>
#endif

#define SIDE INPUT_SIZE(128, 32)
/* The time step, over the square of a cell's width. Above 1/6 it would be unstable. */
#define RATE 0.125F
/* Each is two steps. The wave falls to about a third. */
#define ROUNDS (SIDE * SIDE / 64)

static const demo_grid_boundary boundaries[] = {DEMO_PERIODIC, DEMO_PERIODIC, DEMO_REFLECT,
                                                DEMO_REFLECT,  DEMO_PERIODIC, DEMO_PERIODIC};

/* There and back, since a graph would not see the two grids being swapped. */
static void queue_round(demo_temperature *u, demo_temperature *spare, demo_stream stream)
{
    check(demo_temperature_fill_halo(u, boundaries, stream));
    check(demo_diffuse(u, spare, RATE, stream));
    check(demo_temperature_fill_halo(spare, boundaries, stream));
    check(demo_diffuse(spare, u, RATE, stream));
}

#ifdef DEMO_BACKEND_CPU
static void solve(demo_temperature *u, demo_temperature *spare, demo_stream stream)
{
    for (size_t round = 0; round < ROUNDS; round++) queue_round(u, spare, stream);
}
#else
static void check_cuda(cudaError_t error)
{
    if (error == cudaSuccess) return;
    fprintf(stderr, "%s\n", cudaGetErrorString(error));
    exit(EXIT_FAILURE);
}

static void solve(demo_temperature *u, demo_temperature *spare, demo_stream stream)
{
    cudaGraph_t graph = NULL;
    cudaGraphExec_t replay = NULL;
    size_t nodes = 0;
    check_cuda(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    queue_round(u, spare, stream);
    check_cuda(cudaStreamEndCapture(stream, &graph));
    check_cuda(cudaGraphGetNodes(graph, NULL, &nodes));
    check_cuda(cudaGraphInstantiate(&replay, graph, 0));
    for (size_t round = 0; round < ROUNDS; round++) check_cuda(cudaGraphLaunch(replay, stream));
    check_cuda(cudaGraphExecDestroy(replay));
    check_cuda(cudaGraphDestroy(graph));
    printf("replayed a graph of %zu kernels %zu times\n", nodes, ROUNDS);
}
#endif

static bool decays_as_it_should(const demo_temperature *u, double *amplitude, demo_stream stream)
{
    const double cells_in_a_face = (double)(SIDE * SIDE);
    const size_t steps = 2 * ROUNDS;
    const double time = (double)steps * RATE / cells_in_a_face;
    const double wavenumber2 = PI * PI *
        (HALF_PERIODS_X * HALF_PERIODS_X + HALF_PERIODS_Y * HALF_PERIODS_Y +
         HALF_PERIODS_Z * HALF_PERIODS_Z);
    const double analytic = exp(-wavenumber2 * time);
    double overlap = 0;
    double error = 0;
    check(demo_compare_with_wave(u, analytic, &overlap, &error, stream));
    /* The wave's square has a mean of 1/8. */
    *amplitude = 8 * overlap / (cells_in_a_face * (double)SIDE);

    /* The scheme is of second order in a cell's width. */
    const double tolerance = 4 / cells_in_a_face;
    printf("at time %g the amplitude is %.6f, and analytically %.6f\n", time, *amplitude, analytic);
    printf("the largest error in a cell is %.2g, of %.2g allowed\n", error, tolerance);
    return error <= tolerance && fabs(*amplitude - analytic) <= tolerance;
}

/* From blue at -1, through white, to red at 1. */
static void put_pixel(double heat, FILE *file)
{
    const int pale = (int)(255 * (1 - fmin(fabs(heat), 1)));
    fputc(heat > 0 ? 255 : pale, file);
    fputc(pale, file);
    fputc(heat > 0 ? pale : 255, file);
}

static bool write_plane(
    const char *path, const demo_temperature *u, double amplitude, demo_stream stream)
{
    static float plane[SIDE * SIDE];
    const demo_grid_box at_a_crest = {{0, 0, SIDE / 4}, {SIDE, SIDE, 1}};
    check(demo_temperature_download(u, &at_a_crest, plane, stream));
    FILE *file = fopen(path, "wb");
    if (!file) return false;
    fprintf(file, "P6\n%zu %zu\n255\n", SIDE, SIDE);
    for (size_t i = 0; i < SIDE * SIDE; i++) put_pixel(plane[i] / amplitude, file);
    const bool written = !ferror(file);
    return fclose(file) == 0 && written;
}

int main(int argc, char **argv)
{
    const char *image = optional_path(argc, argv);
    demo_stream stream = NULL;
    demo_temperature u = DEMO_INIT;
    demo_temperature spare = DEMO_INIT;
    check(demo_stream_create(&stream));
    check(demo_temperature_create(&u, SIDE, SIDE, SIDE, 1, NULL, stream));
    check(demo_temperature_create(&spare, SIDE, SIDE, SIDE, 1, NULL, stream));
    printf("%zu x %zu x %zu cells, %zu steps\n", SIDE, SIDE, SIDE, 2 * ROUNDS);

    check(demo_start_wave(&u, stream));
    solve(&u, &spare, stream);
    double amplitude = 0;
    bool succeeded = decays_as_it_should(&u, &amplitude, stream);
    if (image && !write_plane(image, &u, amplitude, stream)) {
        perror(image);
        succeeded = false;
    }

    check(demo_temperature_destroy(&spare, stream));
    check(demo_temperature_destroy(&u, stream));
    check(demo_stream_destroy(stream));
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
