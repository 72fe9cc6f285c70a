// As main.c, in C++11, and then a launch that fails.
#include <sim.hpp>

int main()
{
    sim_place host = {};
    host.memory = SIM_MEMORY_HOST;
    sim::speeds speeds(5, &host);
    speeds.fill(2);
    sim::scale(speeds, 4);

    const sim::speeds &unchanged = speeds;
    int visits = 0;
    double roots = 0;
    sim::measure(unchanged, &visits, &roots);
    printf("%d %g\n", visits, roots);

    try {
        sim::measure(unchanged, &visits, nullptr);
    } catch (const std::invalid_argument &error) {
        puts(error.what());
    }
}
