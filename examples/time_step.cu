// A fluid code's time step: the fastest signal in any cell decides how far the gas may advance.
//
// The reduction goes into a function-static var, which is allocated at the first step and freed
// as the program exits.
#include "support/example.cuh"

#include <demo.hpp>

#include <cmath>
#include <random>

constexpr size_t cells_per_side = 128;
constexpr double cell_width = 1.0 / cells_per_side;
constexpr double heat_capacity_ratio = 5.0 / 3.0;
constexpr double courant_number = 0.3;
constexpr double cooling_time = 0.01;
constexpr int steps = 5;

__host__ __device__ double kinetic_energy(const demo_cell &cell)
{
    const double3 p = cell.momentum;
    return (p.x * p.x + p.y * p.y + p.z * p.z) / (2 * cell.density);
}

// Sound, carried by the flow along its fastest axis.
__host__ __device__ double signal_speed(const demo_cell &cell)
{
    const double3 p = cell.momentum;
    const double flow = fmax(fabs(p.x), fmax(fabs(p.y), fabs(p.z))) / cell.density;
    const double pressure = (heat_capacity_ratio - 1) * (cell.energy - kinetic_energy(cell));
    return flow + sqrt(heat_capacity_ratio * pressure / cell.density);
}

__host__ __device__ double energy_after_cooling(const demo_cell &cell, double dt)
{
    const double kinetic = kinetic_energy(cell);
    return kinetic + (cell.energy - kinetic) / (1 + dt / cooling_time);
}

__global__ void find_fastest(demo_cells_cview cells, demo_speed_view fastest)
{
    double mine = 0;
    for (size_t i = thread_index(); i < cells.size(); i += thread_count())
        mine = fmax(mine, signal_speed(cells[i]));
    fastest.atomic_max(mine);
}

static double time_step(const demo::cells &cells, cudaStream_t stream)
{
    static demo::speed fastest;
    fastest.set(0, stream);
    find_fastest<<<512, block_size, 0, stream>>>(cells.cview(), fastest.view());
    CUDA_CHECK(cudaGetLastError());
    return courant_number * cell_width / fastest.get(stream);
}

// It stands in for the solver. Sound slows down, so a maximum left from the last step would show.
__global__ void cool(demo_cells_view cells, double dt)
{
    const size_t i = thread_index();
    if (i < cells.size()) cells[i].energy = energy_after_cooling(cells[i], dt);
}

static std::vector<double> serial_time_steps(std::vector<demo_cell> cells)
{
    std::vector<double> time_steps;
    for (int step = 0; step < steps; step++) {
        double fastest = 0;
        for (const demo_cell &cell : cells) fastest = std::max(fastest, signal_speed(cell));
        time_steps.push_back(courant_number * cell_width / fastest);
        for (demo_cell &cell : cells) cell.energy = energy_after_cooling(cell, time_steps.back());
    }
    return time_steps;
}

static std::vector<demo_cell> random_gas()
{
    std::mt19937_64 random(1);
    std::uniform_real_distribution<double> positive(0.5, 2), any(-1, 1);
    std::vector<demo_cell> cells(cells_per_side * cells_per_side * cells_per_side);
    for (demo_cell &cell : cells) {
        cell.density = positive(random);
        cell.momentum = {any(random), any(random), any(random)};
        cell.energy = kinetic_energy(cell) + positive(random);
    }
    return cells;
}

static void example()
{
    require_gpu();
    const std::vector<demo_cell> gas = random_gas();
    std::printf("%zu cells\n", gas.size());

    const Stream stream;
    demo::cells cells;
    cells.assign(gas, stream);
    std::vector<double> time_steps;
    for (int step = 0; step < steps; step++) {
        const double dt = time_step(cells, stream);
        std::printf("step %d: dt = %.12g\n", step, dt);
        time_steps.push_back(dt);
        cool<<<blocks_for(cells.size()), block_size, 0, stream>>>(cells.view(), dt);
        CUDA_CHECK(cudaGetLastError());
    }
    // The GPU fuses multiplications and additions, so the last bits may differ.
    expect_same("time steps", time_steps, serial_time_steps(gas), [](double a, double b) {
        return std::fabs(a - b) <= 1e-12 * b;
    });
}

int main(int argc, char **argv)
{
    return run_example(argc, argv, example);
}
