// Mirrors with thousands of stale ranges, which a loop moves instead of a transfer for each.
#include "checks.h"

#include <odd/byte_mirror.hpp>
#include <odd/byte_vector.hpp>
#include <odd/sample_mirror.hpp>
#include <odd/sample_soa_mirror.hpp>
#include <random>

namespace {

constexpr size_t n = 30000;
const odd_place places[] = {
    {ODD_MEMORY_DEVICE, 0, nullptr},
    {ODD_MEMORY_PINNED, 0, nullptr},
    {ODD_MEMORY_HOST, 0, nullptr}};

void randomize(uint8_t &byte, std::mt19937 &random)
{
    byte = uint8_t(random());
}

void randomize(odd_sample &sample, std::mt19937 &random)
{
    memset(&sample, 0, sizeof sample);
    sample.mass = double(random());
    sample.history[1][1] = float(random());
    sample.colour = {uint8_t(random()), uint8_t(random()), uint8_t(random())};
    sample.phase = odd_phase(random() % 3);
}

bool same(uint8_t a, uint8_t b)
{
    return a == b;
}

bool same(const odd_rgb &a, const odd_rgb &b)
{
    return a.r == b.r && a.g == b.g && a.b == b.b;
}

bool same(const odd_sample &a, const odd_sample &b)
{
    return a.mass == b.mass && a.history[1][1] == b.history[1][1] && same(a.colour, b.colour) &&
        a.phase == b.phase;
}

template <class T>
void check_same(const std::vector<T> &got, const T *expected)
{
    size_t right = 0;
    while (right < got.size() && same(got[right], expected[right])) right++;
    cr_assert(right == got.size(), "item %zu of %zu is wrong", right, got.size());
}

// `download` writes `count` items to the array that it is given, which is tried on both sides.
template <class T, class Download>
void check_download(const T *expected, size_t count, Download download)
{
    std::vector<T> got(count);
    download(got.data());
    check_same(got, expected);

    odd::byte_vector device(count * sizeof(T));
    device.fill(0xa5);
    download(reinterpret_cast<T *>(device.data()));
    device.download(0, reinterpret_cast<uint8_t *>(got.data()), device.size());
    check_same(got, expected);
}

template <class Mirror>
struct edited {
    using T = typename Mirror::value_type;
    std::mt19937 random{1};
    std::vector<T> model = std::vector<T>(n);
    Mirror mirror;

    // Short edits on both sides with a few long ones among them, and the rest up to date.
    explicit edited(const odd_place &place) : mirror(n, &place)
    {
        edit_on_host(0, n);
        mirror.read(ODD_DEVICE);
        for (int i = 0; i < 2500; i++) {
            const size_t length = i < 2 ? n / 3 : 1 + random() % (i % 50 == 0 ? 70 : 3);
            edit_on_host(random() % (n - length + 1), length);
            const size_t index = random() % n;
            randomize(model[index], random);
            mirror.set(index, model[index]);
        }
    }

    void edit_on_host(size_t first, size_t length)
    {
        const auto view = mirror.overwrite_range(ODD_HOST, first, length);
        for (size_t i = 0; i < length; i++) {
            randomize(model[first + i], random);
            view.store(i, model[first + i]);
        }
    }

    void check_range(const Mirror &checked, size_t first, size_t count) const
    {
        check_download(&model[first], count, [&](T *dst) { checked.download(first, dst, count); });
    }

    // A download reads only the side that is newer.
    void check_side(Mirror &checked, odd_side side) const
    {
        checked.modify(side);
        check_range(checked, 0, n);
    }
};

template <class Mirror>
void check_every_use()
{
    for (const odd_place &place : places) {
        edited<Mirror> e(place);
        e.check_range(e.mirror, 0, n);
        e.check_range(e.mirror, 1001, n / 2);
        for (const odd_place &other : places) {
            Mirror copy(1, &other);
            copy.copy_from(e.mirror);
            e.check_side(copy, ODD_DEVICE);
        }
        e.mirror.read_range(ODD_DEVICE, 777, n / 3);
        e.mirror.read_range(ODD_HOST, n / 4, n / 2);
        e.check_side(e.mirror, ODD_DEVICE);

        edited<Mirror> again(place);
        again.check_side(again.mirror, ODD_HOST);
    }
}

template <class Mirror>
void check_one_field()
{
    for (const odd_place &place : places) {
        const edited<Mirror> e(place);
        std::vector<odd_rgb> colours;
        for (const odd_sample &sample : e.model) colours.push_back(sample.colour);
        check_download(
            &colours[5], n - 9, [&](odd_rgb *dst) { e.mirror.download_colour(5, dst, n - 9); });
    }
}

} // namespace

Test(scattered, edits_of_bytes)
{
    check_every_use<odd::byte_mirror>();
}

Test(scattered, edits_of_structs)
{
    check_every_use<odd::sample_mirror>();
    check_one_field<odd::sample_mirror>();
}

Test(scattered, edits_of_columns)
{
    check_every_use<odd::sample_soa_mirror>();
    check_one_field<odd::sample_soa_mirror>();
}

// Writing through a view for reading is the only way to see what was moved.
Test(scattered, edits_move_and_nothing_between_them)
{
    odd::byte_mirror mirror(n);
    mirror.zero();
    memset(const_cast<uint8_t *>(mirror.read(ODD_HOST).data()), 1, n);
    for (size_t i = 0; i < n; i += 10) mirror.overwrite_range(ODD_HOST, i, 1).store(0, 2);
    mirror.modify(ODD_DEVICE);
    std::vector<uint8_t> expected(n);
    for (size_t i = 0; i < n; i += 10) expected[i] = 2;
    check_download(expected.data(), n, [&](uint8_t *dst) { mirror.download(0, dst, n); });
}
