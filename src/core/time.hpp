#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace threadsift {

// Since 1970, UTC.
using Seconds = std::int64_t;
inline constexpr Seconds seconds_per_day = 86'400;

// ISO 8601: a date, perhaps with a time, a fraction and a zone. A time without a zone counts as UTC.
std::optional<Seconds> parse_time(std::string_view text);

std::string format_time(Seconds time);  // 2024-05-01T09:30:00Z
std::string format_date(Seconds time);  // 2024-05-01

Seconds current_time();

}  // namespace threadsift
