#pragma once

#include "harness/report.h"
#include "harness/timing.h"

// One piece of work, raced between Cuvette and some peers. It makes a row for each peer.
class comparison {
public:
    comparison(const std::string &work, const trial &cuvette) : work(work), trials{cuvette} {}

    comparison &against(const std::string &name, const trial &peer, double target = no_target)
    {
        peers.push_back({name, target});
        trials.push_back(peer);
        return *this;
    }

    void run(report &results, int rounds) const
    {
        const std::vector<double> seconds = race(rounds, trials);
        for (size_t i = 0; i < peers.size(); i++)
            results.add({work, seconds[0], peers[i].name, seconds[i + 1], peers[i].target});
    }

private:
    struct peer {
        std::string name;
        double target;
    };

    std::string work;
    std::vector<peer> peers;
    std::vector<trial> trials;
};
