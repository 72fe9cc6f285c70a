/* The kernels of neighbours.c, and the potential that its serial reference shares with them. */
#ifndef NEIGHBOURS_H
#define NEIGHBOURS_H

#include <demo.h>

/* Lennard-Jones, in reduced units and not shifted. */
DEMO_FUNCTION double pair_energy(double distance2)
{
    const double inverse6 = 1 / (distance2 * distance2 * distance2);
    return 4 * inverse6 * (inverse6 - 1);
}

/* Each pair is met from both ends. */
DEMO_FUNCTION void add_pair_energies(
    size_t i, demo_near_atoms_cview near, demo_atom_positions_cview positions, double *energy)
{
    DEMO_FOR_NEAR (demo_near_atoms, near, demo_atom_positions_cview_load(positions, i), other) {
        if (other.index == i) continue;
        *energy += pair_energy(other.distance2) / 2;
    }
}

DEMO_FUNCTION void count_neighbours(
    size_t i, demo_near_vertices_cview near, demo_positions_cview positions, uint32_t *counts,
    size_t *total)
{
    uint32_t count = 0;
    DEMO_FOR_NEAR (demo_near_vertices, near, demo_positions_cview_load(positions, i), other)
        count += other.index != i;
    counts[i] = count;
    *total = count;
}

#endif
