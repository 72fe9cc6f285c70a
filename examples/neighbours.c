/* Two neighbour searches: neighbours [ATOMS.xyz | MESH.obj]
 *
 * Of atoms in a periodic box, it sums the Lennard-Jones energy at two cutoffs. Of a mesh, it counts
 * the pairs of vertices that are close. Each is a cell list's build and one kernel over it, whose
 * body is in kernels/neighbours.h. */
#include "kernels/neighbours.h"
#include "support/example.h"
#include "support/inputs.h"
#include "support/points.h"

#include <math.h>

#define CLOSE 0.1f

static double energy_of(const host_points *atoms, double cutoff)
{
    demo_atom_positions positions = DEMO_INIT;
    demo_near_atoms near = DEMO_INIT;
    double energy = 0;
    check(demo_atom_positions_assign(&positions, atoms->at, atoms->size, NULL));
    check(demo_near_atoms_build(
        &near, demo_atom_positions_data(&positions), 0, atoms->size, cutoff, &atoms->box, NULL));
    check(demo_add_pair_energies(&near, &positions, &energy, NULL));
    check(demo_near_atoms_destroy(&near, NULL));
    check(demo_atom_positions_destroy(&positions, NULL));
    return energy;
}

static double nearest(double delta, double period)
{
    return delta - period * round(delta / period);
}

static bool agrees_with_all_pairs(const host_points *atoms, double cutoff, double energy)
{
    double sum = 0;
    double magnitude = 0;
    for (const demo_double3 *a = atoms->at; a < atoms->at + atoms->size; a++) {
        for (const demo_double3 *b = atoms->at; b < a; b++) {
            const double x = nearest(a->x - b->x, atoms->box.x);
            const double y = nearest(a->y - b->y, atoms->box.y);
            const double z = nearest(a->z - b->z, atoms->box.z);
            const double distance2 = x * x + y * y + z * z;
            if (distance2 >= cutoff * cutoff) continue;
            sum += pair_energy(distance2);
            magnitude += fabs(pair_energy(distance2));
        }
    }
    return fabs(energy - sum) <= 1e-10 * magnitude;
}

static bool show_energies(const host_points *atoms)
{
    size_t matches = 0;
    printf("%zu atoms\n", atoms->size);
    for (int cutoff = 3; cutoff <= 4; cutoff++) {
        const double energy = energy_of(atoms, cutoff);
        printf("energy with a cutoff of %d: %.6f\n", cutoff, energy);
        matches += agrees_with_all_pairs(atoms, cutoff, energy);
    }
    return all_match("energies", matches, 2);
}

/* Fills each vertex's count, and returns the number of pairs. */
static size_t count_pairs(const demo_float3 *vertices, size_t n, uint32_t *counts)
{
    demo_positions positions = DEMO_INIT;
    demo_counts found = DEMO_INIT;
    demo_near_vertices near = DEMO_INIT;
    size_t total = 0;
    check(demo_positions_assign(&positions, vertices, n, NULL));
    check(demo_counts_reset(&found, n, NULL));
    check(
        demo_near_vertices_build(&near, demo_positions_data(&positions), 0, n, CLOSE, NULL, NULL));
    check(demo_count_neighbours(&near, &positions, demo_counts_data(&found), &total, NULL));
    check(demo_counts_download(&found, 0, counts, n, NULL));
    check(demo_near_vertices_destroy(&near, NULL));
    check(demo_counts_destroy(&found, NULL));
    check(demo_positions_destroy(&positions, NULL));
    return total / 2;
}

/* A vertex that is within rounding of the limit may count or not. */
static bool is_count_of(const demo_float3 *vertices, size_t n, size_t i, uint32_t count)
{
    size_t surely = 0;
    size_t possibly = 0;
    for (size_t j = 0; j < n; j++) {
        const double x = (double)vertices[j].x - vertices[i].x;
        const double y = (double)vertices[j].y - vertices[i].y;
        const double z = (double)vertices[j].z - vertices[i].z;
        const double ratio = (x * x + y * y + z * z) / (CLOSE * CLOSE);
        surely += j != i && ratio < 1 - 1e-6;
        possibly += j != i && ratio < 1 + 1e-6;
    }
    return surely <= count && count <= possibly;
}

static bool show_pairs(const host_points *mesh)
{
    const size_t n = mesh->size;
    demo_float3 *vertices = zeros(n, sizeof *vertices);
    uint32_t *counts = zeros(n, sizeof *counts);
    for (size_t i = 0; i < n; i++)
        vertices[i] =
            (demo_float3){(float)mesh->at[i].x, (float)mesh->at[i].y, (float)mesh->at[i].z};
    const size_t pairs = count_pairs(vertices, n, counts);
    printf("%zu vertices, %zu pairs within %g\n", n, pairs, CLOSE);

    size_t matches = 0;
    for (size_t i = 0; i < n; i++) matches += is_count_of(vertices, n, i, counts[i]);
    free(counts);
    free(vertices);
    return all_match("counts", matches, n);
}

static bool show(host_points points)
{
    const bool right = points.box.x > 0 ? show_energies(&points) : show_pairs(&points);
    free(points.at);
    return right;
}

int main(int argc, char **argv)
{
    const char *path = optional_path(argc, argv);
    host_points points;
    if (path) return points_read(&points, path) && show(points) ? EXIT_SUCCESS : EXIT_FAILURE;
    const bool energies_match = show(points_make_up_atoms(INPUT_SIZE(16, 10)));
    const bool counts_match = show(points_make_up_vertices(INPUT_SIZE(12000, 2000)));
    return energies_match && counts_match ? EXIT_SUCCESS : EXIT_FAILURE;
}
