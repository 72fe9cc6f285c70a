#pragma once

#include <functional>
#include <vector>

// Does the work once, checks its result off the clock, and returns the seconds that it took.
using trial = std::function<double()>;

// Each trial's median over `rounds`, after a round of warm-up. Every round takes the trials in a
// new order, so that neither drift nor a predecessor favours one.
std::vector<double> race(int rounds, const std::vector<trial> &trials);

// By the host's clock, with no regard to the device.
double host_seconds(const std::function<void()> &work);

// By the host's clock, from an idle device until it is idle again.
double wall_seconds(const std::function<void()> &work);

// By events around work that is queued on stream().
double stream_seconds(const std::function<void()> &work);
