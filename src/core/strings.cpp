#include "core/strings.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <simdjson.h>

namespace threadsift {

std::string to_lower(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) c = to_lower(c);
    return lower;
}

bool starts_with_any_case(std::string_view text, std::string_view lower_prefix) {
    return std::ranges::equal(text.substr(0, lower_prefix.size()), lower_prefix, {},
                              [](char c) { return to_lower(c); });
}

std::string_view trim(std::string_view text) {
    while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
    return text;
}

bool is_utf8(std::string_view bytes) { return simdjson::validate_utf8(bytes); }

std::string_view utf8_prefix(std::string_view text, std::size_t bytes) {
    if (bytes >= text.size()) return text;
    while (bytes > 0 && (text[bytes] & 0xC0) == 0x80) --bytes;
    return text.substr(0, bytes);
}

std::string shorten(std::string_view text, std::size_t bytes) {
    std::string line;
    for (const char c : trim(text)) {
        if (line.size() > bytes) break;
        if (!is_blank(c)) {
            line += c;
        } else if (line.back() != ' ') {
            line += ' ';
        }
    }
    if (line.size() <= bytes) return line;
    const std::size_t space = line.rfind(' ');
    return std::string(utf8_prefix(line, space != std::string::npos && space > bytes / 2 ? space : bytes)) + "…";
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", fmt::group_digits(count), noun, count == 1 ? "" : "s");
}

}  // namespace threadsift
