// The words and calendars of dates. All words are in lower case.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/time.hpp"

namespace threadsift::ingest {

// A run of digits, a word, or one mark. White space parts tokens and is not one.
struct DateToken {
    std::string word;  // or the mark; empty for a number
    int number = 0;
    int digits = 0;
    bool joined = false;  // to the token before, with no space
};

std::vector<DateToken> date_tokens(std::string_view text);

std::optional<int> month_named(std::string_view word);
std::optional<std::chrono::weekday> weekday_named(std::string_view word);
std::optional<int> days_ago_named(std::string_view word);  // "yesterday" is 1
std::optional<Seconds> unit_named(std::string_view word);  // from seconds to weeks
std::optional<std::string_view> zone_named(std::string_view word);
bool means_months_or_years(std::string_view word);
bool means_ago(std::string_view word);

// A day of the Gregorian, Persian, Islamic or Buddhist calendar, which the year tells apart.
std::optional<std::chrono::sys_days> calendar_day(int year, int month, int day);

}  // namespace threadsift::ingest
