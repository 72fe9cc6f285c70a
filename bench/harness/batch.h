#pragma once

#include "harness/cuda.h"
#include "harness/timing.h"

// Launches that are replayed as one graph, so that a short kernel is timed and not its queueing.
class batch {
public:
    // How many launches over n elements are long enough to time.
    static unsigned launches_for(size_t n) { return n <= (size_t(1) << 20) ? 10 : 1; }

    batch(unsigned launches, const std::function<void()> &launch) : launches(launches)
    {
        cudaGraph_t graph = nullptr;
        CHECK_CUDA(cudaStreamBeginCapture(stream(), cudaStreamCaptureModeRelaxed));
        for (unsigned i = 0; i < launches; i++) launch();
        CHECK_CUDA(cudaStreamEndCapture(stream(), &graph));
        CHECK_CUDA(cudaGraphInstantiate(&replay, graph, 0));
        CHECK_CUDA(cudaGraphDestroy(graph));
    }
    batch(const batch &) = delete;
    ~batch() { cudaGraphExecDestroy(replay); }

    double seconds_each() const
    {
        return stream_seconds([&] { CHECK_CUDA(cudaGraphLaunch(replay, stream())); }) / launches;
    }

private:
    unsigned launches;
    cudaGraphExec_t replay = nullptr;
};
