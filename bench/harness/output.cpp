#include "harness/output.h"

#include <iomanip>

namespace {

constexpr const char *columns = "%-46s %9s  %-28s %9s %7s %6s  %s\n";

std::string printed(const char *format, double value)
{
    char written[32];
    std::snprintf(written, sizeof written, format, value);
    return written;
}

std::string amount_text(double value, measure unit)
{
    if (unit != measure::seconds) return size_text(size_t(value));
    if (value < 999.5e-6) return printed("%.3g us", value * 1e6);
    return value < 0.9995 ? printed("%.3g ms", value * 1e3) : printed("%.3g s", value);
}

std::string json_string(const text &value)
{
    std::string quoted = "\"";
    for (const char *c = value.c_str(); *c; c++) {
        if (*c == '"' || *c == '\\') quoted += '\\';
        quoted += static_cast<unsigned char>(*c) < ' ' ? ' ' : *c;
    }
    return quoted + '"';
}

void write_row(const row &result, std::ostream &file)
{
    file << "{\"group\": " << json_string(result.group)
         << ", \"work\": " << json_string(result.work)
         << ", \"unit\": " << (result.unit == measure::seconds ? "\"seconds\"" : "\"bytes\"")
         << ", \"cuvette\": " << result.cuvette
         << ", \"peer_name\": " << json_string(result.peer_name) << ", \"peer\": " << result.peer
         << ", \"ratio\": " << result.ratio() << ", \"target\": "
         << (result.target == no_target ? "null" : printed("%.9g", result.target))
         << ", \"missed\": " << result.missed() << ", \"detail\": " << result.detail << "}";
}

void write_failure(const failure &failed, std::ostream &file)
{
    file << "{\"group\": " << json_string(failed.group)
         << ", \"message\": " << json_string(failed.message) << "}";
}

template <class Item, class Write>
void write_array(std::span<const Item> items, Write write, std::ostream &file)
{
    file << "[";
    for (size_t i = 0; i < items.size(); i++) {
        file << (i == 0 ? "\n    " : ",\n    ");
        write(items[i], file);
    }
    file << "\n  ]";
}

} // namespace

void print_heading(const report &results)
{
    std::printf("%s; %s\n", results.card.c_str(), results.versions.c_str());
    std::printf("Medians. A ratio above 1 means that Cuvette is ahead.\n\n");
    std::printf(columns, "work", "Cuvette", "peer or limit", "", "ratio", "target", "");
}

void print_rows(std::span<const row> rows, bool verbose)
{
    for (const row &result : rows) {
        if (result.detail && !verbose) continue;
        const bool aimed = result.target != no_target;
        const char *verdict = result.missed() ? "MISSED" : "met";
        std::printf(
            columns, result.work.c_str(), amount_text(result.cuvette, result.unit).c_str(),
            result.peer_name.c_str(), amount_text(result.peer, result.unit).c_str(),
            printed("%.3f", result.ratio()).c_str(),
            aimed ? printed("%.3g", result.target).c_str() : "", aimed ? verdict : "");
    }
}

void print_summary(const report &results, double seconds)
{
    int targets = 0;
    int met = 0;
    for (const row &result : results.rows()) {
        if (result.detail || result.target == no_target) continue;
        targets++;
        met += !result.missed();
    }
    std::printf("\n%d of %d targets met, in %.0f s\n", met, targets, seconds);
    for (const failure &failed : results.failures())
        std::printf("FAILED %s: %s\n", failed.group.c_str(), failed.message.c_str());
}

void write_json(const report &results, std::ostream &file)
{
    file << std::boolalpha << std::setprecision(9);
    file << "{\n  \"card\": " << json_string(results.card)
         << ",\n  \"versions\": " << json_string(results.versions) << ",\n  \"rows\": ";
    write_array(results.rows(), write_row, file);
    file << ",\n  \"failures\": ";
    write_array(results.failures(), write_failure, file);
    file << "\n}\n";
}
