// A peer that neighbours.py drives in a process of its own, so that it takes its turn in a race.
#pragma once

#include "harness/timing.h"

#include <sys/types.h>

#include <cstdio>
#include <string>

class python_peer {
public:
    // If `python3` or the package is missing, it says so on stderr, and takes no points.
    explicit python_peer(const std::string &package);
    python_peer(const python_peer &) = delete;
    ~python_peer();

    // Hands it n points from device memory, in a cube from 0 to `side`. Returns whether it could.
    bool take(const void *points, size_t n, size_t point_bytes, double side);

    // Empty if that way of searching fails on these points. Otherwise, each run must find so many
    // neighbours in all, the points themselves included.
    trial searching(const std::string &way, size_t neighbours);

private:
    // The answer, or nothing if it is a refusal.
    std::string ask(const std::string &request, const std::vector<char> &payload = {});

    std::string package;
    pid_t child = 0;
    FILE *requests = nullptr, *answers = nullptr;
};
