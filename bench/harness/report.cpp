#include "harness/report.h"

#include <iterator>
#include <stdexcept>

void report::add(const row &result)
{
    if (row_count == std::size(all_rows)) throw std::length_error("the report has too many rows");
    all_rows[row_count] = result;
    all_rows[row_count++].group = group;
}

void report::fail(const std::string &message)
{
    if (failure_count == std::size(all_failures)) throw std::length_error("too many failures");
    all_failures[failure_count++] = {group, message};
}

std::string size_text(size_t bytes)
{
    const char *const units[] = {"B", "KiB", "MiB", "GiB"};
    double value = double(bytes);
    size_t unit = 0;
    for (; value >= 1000 && unit + 1 < std::size(units); unit++) value /= 1024;
    char written[32];
    std::snprintf(written, sizeof written, "%.3g %s", value, units[unit]);
    return written;
}
