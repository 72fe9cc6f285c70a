/* The kernels of heat.c. The grid covers the unit cube, and a cell's value is that at its centre.
 */
#ifndef HEAT_H
#define HEAT_H

#include <demo.h>
#include <math.h>

#define PI 3.14159265358979323846

/* The wave's half periods along each axis. x and z wrap around, and the walls of y insulate. */
enum { HALF_PERIODS_X = 4, HALF_PERIODS_Y = 3, HALF_PERIODS_Z = 2 };

DEMO_FUNCTION double phase(int half_periods, ptrdiff_t i, size_t size)
{
    return half_periods * PI * ((double)i + 0.5) / (double)size;
}

DEMO_FUNCTION double wave(ptrdiff_t x, ptrdiff_t y, ptrdiff_t z, size_t side)
{
    return sin(phase(HALF_PERIODS_X, x, side)) * cos(phase(HALF_PERIODS_Y, y, side)) *
        sin(phase(HALF_PERIODS_Z, z, side));
}

DEMO_FUNCTION void start_wave(ptrdiff_t x, ptrdiff_t y, ptrdiff_t z, demo_temperature_view u)
{
    demo_temperature_view_store(u, x, y, z, (float)wave(x, y, z, demo_temperature_view_size_x(u)));
}

/* At a face, one neighbour is in the halo. */
DEMO_FUNCTION void diffuse(
    ptrdiff_t x, ptrdiff_t y, ptrdiff_t z, demo_temperature_cview u, demo_temperature_view next,
    float rate)
{
    const float here = demo_temperature_cview_load(u, x, y, z);
    float around = 0;
    for (ptrdiff_t side = -1; side <= 1; side += 2)
        around += demo_temperature_cview_load(u, x + side, y, z) +
            demo_temperature_cview_load(u, x, y + side, z) +
            demo_temperature_cview_load(u, x, y, z + side);
    demo_temperature_view_store(next, x, y, z, here + rate * (around - 6 * here));
}

DEMO_FUNCTION void compare_with_wave(
    ptrdiff_t x, ptrdiff_t y, ptrdiff_t z, demo_temperature_cview u, double amplitude,
    double *overlap, double *error)
{
    const double shape = wave(x, y, z, demo_temperature_cview_size_x(u));
    const double value = demo_temperature_cview_load(u, x, y, z);
    *overlap = value * shape;
    *error = fabs(value - amplitude * shape);
}

#endif
