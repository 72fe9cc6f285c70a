// The report as a table on standard output, and as JSON for scripts/chart.
#pragma once

#include "harness/report.h"

#include <ostream>

void print_heading(const report &results);
void print_rows(std::span<const row> rows, bool verbose);
void print_summary(const report &results, double seconds);

void write_json(const report &results, std::ostream &file);
