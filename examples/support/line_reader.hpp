// Reads a text file as lines of words, and reports mistakes with their file and line.
#pragma once

#include <cerrno>
#include <charconv>
#include <cstring>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

class LineReader {
public:
    // Any character of `comment_marks` hides the rest of its line.
    LineReader(const std::string &path, const char *comment_marks)
        : path_(path), comment_marks_(comment_marks), file_(path)
    {
        if (!file_) throw std::runtime_error(path + ": " + std::strerror(errno));
    }

    // Gives the next line that has words, or false at the end of the file.
    bool next(std::vector<std::string> &words)
    {
        constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
        words.clear();
        for (std::string line; words.empty() && std::getline(file_, line);) {
            if (++line_number_ == 1 && line.rfind(byte_order_mark, 0) == 0)
                line.erase(0, byte_order_mark.size());
            std::istringstream text(line.substr(0, line.find_first_of(comment_marks_)));
            for (std::string word; text >> word;) words.push_back(word);
        }
        if (file_.bad()) throw std::runtime_error(path_ + ": " + std::strerror(errno));
        return !words.empty();
    }

    // The whole word must be a T. `what` names it in the error.
    template <class T>
    T number(std::string_view word, const char *what) const
    {
        // from_chars takes no plus sign.
        const bool plus = word.size() > 1 && word[0] == '+' && word[1] != '-';
        const char *end = word.data() + word.size();
        T value{};
        const std::from_chars_result result = std::from_chars(word.data() + plus, end, value);
        if (result.ec != std::errc() || result.ptr != end)
            fail("'" + std::string(word.substr(0, 40)) + "' is not " + what);
        return value;
    }

    [[noreturn]] void fail(const std::string &message) const
    {
        throw std::runtime_error(path_ + ":" + std::to_string(line_number_) + ": " + message);
    }

private:
    std::string path_;
    const char *comment_marks_;
    std::ifstream file_;
    size_t line_number_ = 0;
};
