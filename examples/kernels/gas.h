/* The kernels of time_step.c, and the physics that its serial reference shares with them. */
#ifndef GAS_H
#define GAS_H

#include <demo.h>
#include <math.h>

#define HEAT_CAPACITY_RATIO (5.0 / 3.0)
#define COOLING_TIME 0.01

DEMO_FUNCTION double kinetic_energy(demo_cell cell)
{
    const demo_double3 p = cell.momentum;
    return (p.x * p.x + p.y * p.y + p.z * p.z) / (2 * cell.density);
}

/* Sound, carried by the flow along its fastest axis. */
DEMO_FUNCTION double signal_speed(demo_cell cell)
{
    const demo_double3 p = cell.momentum;
    const double flow = fmax(fabs(p.x), fmax(fabs(p.y), fabs(p.z))) / cell.density;
    const double pressure = (HEAT_CAPACITY_RATIO - 1) * (cell.energy - kinetic_energy(cell));
    return flow + sqrt(HEAT_CAPACITY_RATIO * pressure / cell.density);
}

DEMO_FUNCTION double energy_after_cooling(demo_cell cell, double dt)
{
    const double kinetic = kinetic_energy(cell);
    return kinetic + (cell.energy - kinetic) / (1 + dt / COOLING_TIME);
}

/* `fastest` is this cell's own. The launch combines those of all cells. */
DEMO_FUNCTION void find_fastest(size_t i, demo_cells_cview cells, double *fastest)
{
    *fastest = signal_speed(demo_cells_cview_load(cells, i));
}

/* It stands in for the solver. Sound slows down, so a maximum from the last step would show. */
DEMO_FUNCTION void cool(size_t i, demo_cells_view cells, double dt)
{
    *demo_cells_view_at_energy(cells, i) = energy_after_cooling(demo_cells_view_load(cells, i), dt);
}

#endif
