#pragma once

#include "contenders/contender.h"
#include "harness/pattern.h"

// A block of device memory to append, again and again. Its size is a power of two.
class chunk {
public:
    const size_t bytes, n;

    explicit chunk(size_t bytes) : bytes(bytes), n(bytes / sizeof(uint32_t)) { renew(); }

    // Cached memory may still hold an earlier run's words.
    void renew()
    {
        words = new_pattern().repeating(n);
        write_on_device(source.get(), n, words);
    }
    const uint32_t *data() const { return source.get(); }
    pattern contents() const { return words; }

    void append_to(growing_vector &vector, size_t times) const
    {
        for (size_t i = 0; i < times; i++) vector.append(data(), n);
    }
    void check_appended(const growing_vector &vector, size_t times, const std::string &what) const
    {
        if (vector.size() != times * n) throw std::runtime_error(what + ": wrong size");
        check_on_device(vector.data(), vector.size(), words, what);
    }

private:
    buffer<uint32_t> source = device_buffer(n);
    pattern words = {};
};

// 500 appends of 16 MiB, or fewer on a card that cannot hold every contender's cache at once.
inline size_t appends_of(const chunk &source)
{
    const size_t fitting = card_memory().free / 9 / source.bytes;
    return fitting < 500 ? fitting : 500;
}
