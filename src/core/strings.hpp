#pragma once

#include <string>
#include <string_view>

namespace threadsift {

inline constexpr std::string_view blanks = " \t\r\n\f\v";

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
constexpr bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
constexpr bool is_letter(char c) { return is_upper(c) || is_lower(c); }
constexpr bool is_blank(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr char to_lower(char c) { return is_upper(c) ? static_cast<char>(c + 32) : c; }

// ASCII only; text::fold knows the rest of Unicode.
std::string to_lower(std::string_view text);
bool starts_with_any_case(std::string_view text, std::string_view lower_prefix);

std::string_view trim(std::string_view text);

bool is_utf8(std::string_view bytes);

// At most `bytes` of it, never cut inside a character.
std::string_view utf8_prefix(std::string_view text, std::size_t bytes);

// On one line with single spaces. Longer than `bytes`, it is cut between words and ends in an ellipsis.
std::string shorten(std::string_view text, std::size_t bytes);

// "1 thread", "12,000 threads".
std::string counted(std::size_t count, std::string_view noun);

}  // namespace threadsift
