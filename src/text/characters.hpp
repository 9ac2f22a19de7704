#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <utf8proc.h>

namespace threadsift::text {

struct Character {
    std::int32_t code;
    std::uint32_t bytes;

    utf8proc_category_t category() const { return utf8proc_category(code); }
};

inline constexpr std::int32_t replacement_character = 0xFFFD;

// A byte that is not UTF-8 reads as U+FFFD.
inline Character character_at(std::string_view text, std::size_t at) {
    if (static_cast<unsigned char>(text[at]) < 0x80) return {text[at], 1};
    utf8proc_int32_t code = 0;
    const auto bytes = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data() + at),
                                        static_cast<utf8proc_ssize_t>(text.size() - at), &code);
    return bytes > 0 ? Character{code, static_cast<std::uint32_t>(bytes)} : Character{replacement_character, 1};
}

inline void append_character(std::string& text, std::int32_t code) {
    utf8proc_uint8_t bytes[4];
    text.append(reinterpret_cast<const char*>(bytes), utf8proc_encode_char(code, bytes));
}

// Calls `visit` with each character that `code` decomposes into under `options`.
void decompose(std::int32_t code, int options, const auto& visit) {
    constexpr utf8proc_ssize_t longest = 32;
    utf8proc_int32_t parts[longest];
    const auto count = utf8proc_decompose_char(code, parts, longest, static_cast<utf8proc_option_t>(options), nullptr);
    for (utf8proc_ssize_t i = 0; i < std::min(count, longest); ++i) visit(parts[i]);
}

constexpr bool is_ideograph(std::int32_t code) {
    return (code >= 0x4E00 && code <= 0x9FFF) || (code >= 0x3400 && code <= 0x4DBF) ||
           (code >= 0xF900 && code <= 0xFAFF) || (code >= 0x20000 && code <= 0x2FA1F);
}

}  // namespace threadsift::text
