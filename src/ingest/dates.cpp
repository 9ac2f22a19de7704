#include "ingest/dates.hpp"

#include <algorithm>
#include <charconv>
#include <chrono>
#include <utility>

#include <fmt/format.h>

#include "ingest/date_words.hpp"

namespace threadsift::ingest {
namespace {

using std::chrono::days;
using std::chrono::sys_days;

constexpr std::size_t longest_text = 400;
constexpr int clock_reach = 4;  // tokens between a date and its time: ", at about"

// Reading past either end gives an empty token, so that patterns need no checks of their own.
class Tokens {
public:
    explicit Tokens(std::string_view text) : tokens_(date_tokens(text.substr(0, longest_text))) {}

    int size() const { return static_cast<int>(tokens_.size()); }
    const DateToken& operator[](int at) const { return at >= 0 && at < size() ? tokens_[at] : nothing_; }
    bool is(int at, std::initializer_list<std::string_view> words) const {
        return std::ranges::contains(words, (*this)[at].word);
    }
    bool is_short(int at) const { return (*this)[at].digits == 1 || (*this)[at].digits == 2; }
    bool starts_clock(int at) const {
        return is_short(at) && is(at + 1, {":", "h"}) && (*this)[at + 2].digits == 2 && (*this)[at + 2].joined;
    }

    // Past what may stand between a day, a month's name and a year.
    int past_filler(int at) const {
        while (is(at, {".", ",", "-", "/", "st", "nd", "rd", "th", "er", "º", "of", "de", "del"})) ++at;
        return at;
    }

private:
    std::vector<DateToken> tokens_;
    DateToken nothing_;
};

struct Clock {
    std::string text;  // "T09:30:00+02:00"
    int end = 0;
};

struct Day {
    sys_days day;
    int end = 0;
    std::optional<Clock> clock;  // when it stands between the day and the year
};

std::string zone_at(const Tokens& tokens, int& at) {
    const auto named = zone_named(tokens[at].word);
    if (named) ++at;
    if (tokens.is(at, {"+", "-"}) && tokens[at + 1].joined && tokens[at + 1].digits > 0) {
        const DateToken& number = tokens[at + 1];
        const bool parted = tokens.starts_clock(at + 1);
        const int hours = number.digits == 4 ? number.number / 100 : number.number;
        const int minutes = number.digits == 4 ? number.number % 100 : parted ? tokens[at + 3].number : 0;
        if (hours <= 14 && minutes < 60) {
            const std::string& sign = tokens[std::exchange(at, at + (parted ? 4 : 2))].word;
            return hours + minutes == 0 ? "Z" : fmt::format("{}{:02}:{:02}", sign, hours, minutes);
        }
    }
    return std::string(named.value_or(""));
}

std::optional<Clock> clock_at(const Tokens& tokens, int at) {
    const bool has_minutes = tokens.starts_clock(at);
    if (!has_minutes && !(tokens.is_short(at) && tokens.is(at + 1, {"am", "pm"}))) return std::nullopt;
    int hour = tokens[at].number;
    const int minute = has_minutes ? tokens[at + 2].number : 0;
    int second = 0;
    at += has_minutes ? 3 : 1;
    if (tokens.is(at, {":"}) && tokens[at + 1].digits == 2) {
        second = tokens[at + 1].number;
        at += 2;
        if (tokens.is(at, {".", ","}) && tokens[at + 1].joined && tokens[at + 1].digits > 0) at += 2;
    }
    const bool dotted = tokens.is(at, {"a", "p"}) && tokens.is(at + 1, {"."}) && tokens.is(at + 2, {"m"});
    if (dotted || tokens.is(at, {"am", "pm"})) {
        if (hour <= 12) hour = hour % 12 + (tokens[at].word[0] == 'p' ? 12 : 0);
        at += dotted ? 4 : 1;
    }
    if (hour > 23 || minute > 59 || second > 59) return std::nullopt;
    const std::string zone = zone_at(tokens, at);
    return Clock{fmt::format("T{:02}:{:02}:{:02}{}", hour, minute, second, zone), at};
}

int full_year(const DateToken& year) {
    return year.digits == 4 ? year.number : year.number + (year.number < 70 ? 2000 : 1900);
}

// Three numbers with the same mark between them, and not part of a longer run such as an IP address.
bool starts_numeric(const Tokens& tokens, int at) {
    const bool eastern = tokens.is(at + 1, {"年", "년"}) && tokens.is(at + 3, {"月", "월"});
    if (!eastern && !(tokens.is(at + 1, {"/", "-", "."}) && tokens[at + 1].word == tokens[at + 3].word)) return false;
    if (tokens[at].joined && tokens[at - 1].word == tokens[at + 1].word) return false;
    if (tokens[at + 5].word == tokens[at + 1].word && tokens[at + 6].joined && tokens[at + 6].digits > 0 &&
        !tokens.starts_clock(at + 6))
        return false;
    if (!tokens.is_short(at + 2)) return false;
    if (tokens[at].digits == 4) return tokens.is_short(at + 4);
    return tokens.is_short(at) && (tokens[at + 4].digits == 2 || tokens[at + 4].digits == 4);
}

std::optional<Day> numeric_day(const Tokens& tokens, int at, DateOrder order) {
    if (!starts_numeric(tokens, at)) return std::nullopt;
    const int first = tokens[at].number;
    const int second = tokens[at + 2].number;
    const bool day_first = first > 12 || (second <= 12 && order == DateOrder::day_first);
    const auto day = tokens[at].digits == 4 ? calendar_day(first, second, tokens[at + 4].number)
                                            : calendar_day(full_year(tokens[at + 4]), day_first ? second : first,
                                                           day_first ? first : second);
    return day ? std::optional(Day{*day, at + 5}) : std::nullopt;
}

sys_days day_of(Seconds time) { return std::chrono::floor<days>(std::chrono::sys_seconds(std::chrono::seconds(time))); }

// The latest such day. The forum's zone can be a day ahead of the reference.
std::optional<sys_days> yearless_day(int month, int day, Seconds reference) {
    const sys_days latest = day_of(reference) + days(1);
    const int year = static_cast<int>(std::chrono::year_month_day(latest).year());
    for (int back = 0; back <= 4; ++back) {
        if (const auto found = calendar_day(year - back, month, day); found && *found <= latest) return found;
    }
    return std::nullopt;
}

std::optional<Day> named_day(const Tokens& tokens, int at, const DateContext& context) {
    const int next = tokens.past_filler(at + 1);
    const bool day_first = tokens.is_short(at);
    const int day_at = day_first ? at : next;
    if (!tokens.is_short(day_at) || (tokens.is(day_at - 1, {":", "#"}) && tokens[day_at].joined) ||
        tokens.starts_clock(day_at))
        return std::nullopt;
    const auto month = month_named(tokens[day_first ? next : at].word);
    if (!month) return std::nullopt;
    int year_at = tokens.past_filler(next + 1);
    // In "Mar 7 Oct 2011" the first word is a French Tuesday, and in "#3 May 7, 2011" the first number counts posts.
    if (!day_first && month_named(tokens[year_at].word)) return std::nullopt;
    if (day_first && tokens.is_short(year_at) && tokens[tokens.past_filler(year_at + 1)].digits == 4)
        return std::nullopt;

    const auto clock = clock_at(tokens, year_at);
    if (clock) year_at = tokens.past_filler(clock->end);
    const bool apostrophe = tokens.is(year_at, {"'", "’"});
    if (apostrophe) ++year_at;
    const DateToken& year = tokens[year_at];
    if (year.digits == 4 || (year.digits == 2 && (apostrophe || (!clock && (day_first || year.joined))))) {
        const auto day = calendar_day(full_year(year), *month, tokens[day_at].number);
        return day ? std::optional(Day{*day, year_at + 1, clock}) : std::nullopt;
    }
    const auto day =
        tokens[at - 1].digits == 4 || (tokens[at - 2].digits == 4 && tokens.is(at - 1, {".", "-", "/"}))
            ? calendar_day(std::max(tokens[at - 1].number, tokens[at - 2].number), *month, tokens[day_at].number)
        : context.reference ? yearless_day(*month, tokens[day_at].number, *context.reference)
                            : std::nullopt;
    return day ? std::optional(Day{*day, next + 1}) : std::nullopt;
}

std::optional<Day> recent_day(const Tokens& tokens, int at, const DateContext& context) {
    if (!context.reference) return std::nullopt;
    const sys_days today = day_of(*context.reference);
    if (const auto ago = days_ago_named(tokens[at].word)) return Day{today - days(*ago), at + 1};
    const auto weekday = weekday_named(tokens[at].word);
    const int next = tokens.past_filler(at + 1);
    if (!weekday || !(next >= tokens.size() || tokens.is(next, {"at"}) || tokens.starts_clock(next)))
        return std::nullopt;
    const sys_days yesterday = today - days(1);
    return Day{yesterday - (std::chrono::weekday(yesterday) - *weekday), at + 1};
}

// Months and years ago are too rough to place on a day, so they stay unknown.
std::string time_ago(const Tokens& tokens, int at, const DateContext& context) {
    if (!context.reference) return {};
    if ((tokens.is(at, {"just"}) && tokens.is(at + 1, {"now"})) ||
        (tokens.is(at, {"moment", "moments"}) && tokens.is(at + 1, {"ago"}))) {
        return format_time(*context.reference);
    }
    const bool one = tokens.is(at, {"a", "an", "one", "einer", "einem", "un", "une", "una"});
    const auto unit = one || tokens[at].digits > 0 ? unit_named(tokens[at + 1].word) : std::nullopt;
    if (!unit || tokens[at].digits > 3 ||
        !(means_ago(tokens[at + 2].word) || means_ago(tokens[at - 1].word) || means_ago(tokens[at - 2].word)))
        return {};
    Seconds time = *context.reference - *unit * (one ? 1 : tokens[at].number);
    Seconds largest = *unit;
    // Larger units may come first: "1 week, 3 days ago".
    while (true) {
        at -= tokens.is(at - 1, {",", "and"}) ? 3 : 2;
        if (!tokens.is_short(at)) break;
        if (means_months_or_years(tokens[at + 1].word)) return {};
        const Seconds larger = unit_named(tokens[at + 1].word).value_or(0);
        if (larger <= largest) break;
        time -= larger * tokens[at].number;
        largest = larger;
    }
    return largest < seconds_per_day ? format_time(time) : format_date(time);
}

std::string clock_near(const Tokens& tokens, int start, const Day& day) {
    if (day.clock) return day.clock->text;
    for (int at = day.end; at <= day.end + clock_reach; ++at) {
        if (const auto clock = clock_at(tokens, at)) return clock->text;
        if (tokens[at].digits > 0) break;
    }
    for (int at = 0; at < start; ++at) {
        if (const auto clock = clock_at(tokens, at); clock && clock->end + clock_reach >= start) return clock->text;
    }
    return {};
}

// 20240501, or Unix seconds or milliseconds.
std::string read_number(std::string_view text) {
    const std::string_view whole = text.substr(0, text.find('.'));
    std::int64_t number = 0;
    std::from_chars(whole.data(), whole.data() + whole.size(), number);
    if (whole.size() == 8) {
        const auto day = calendar_day(number / 10'000, number / 100 % 100, number % 100);
        return day ? format_date(day->time_since_epoch().count() * seconds_per_day) : "";
    }
    if (whole.size() == 9 || whole.size() == 10) return format_time(number);
    return whole.size() == 12 || whole.size() == 13 ? format_time(number / 1000) : "";
}

bool is_exact_iso(std::string_view text) {
    const bool plain_end =
        text.size() == 10 || (text.size() >= 19 && text[10] == 'T' && text[16] == ':' &&
                              (text.find_first_of("+- ", 19) == text.npos || text[text.size() - 3] == ':'));
    return plain_end && text[4] == '-' && text[7] == '-' && (text.starts_with("20") || text.starts_with("19")) &&
           parse_time(text);
}

}  // namespace

std::string read_date(std::string_view text, const DateContext& context) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
    text = text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
    if (is_exact_iso(text)) return std::string(text);
    if (text.find_first_not_of("0123456789.") == text.npos && std::ranges::count(text, '.') <= 1)
        return read_number(text);
    const Tokens tokens(text);
    for (int at = 0; at < tokens.size(); ++at) {
        if (std::string time = time_ago(tokens, at, context); !time.empty()) return time;
        auto day = numeric_day(tokens, at, context.order);
        if (!day) day = named_day(tokens, at, context);
        if (!day) day = recent_day(tokens, at, context);
        if (day)
            return format_date(day->day.time_since_epoch().count() * seconds_per_day) + clock_near(tokens, at, *day);
    }
    return {};
}

void DateOrderVotes::add(std::string_view text) {
    if (text.size() >= 10 && text[4] == '-' && text[7] == '-') return;
    const Tokens tokens(text);
    for (int at = 0; at < tokens.size(); ++at) {
        if (!numeric_day(tokens, at, DateOrder::day_first)) continue;
        const int first = tokens[at].number;
        const int second = tokens[at + 2].number;
        if (tokens[at].digits == 4 || first == second) return;
        ++(first > 12 ? day_first_ : second > 12 ? month_first_ : tokens.is(at + 1, {"."}) ? dotted_ : ambiguous_);
        return;
    }
}

std::optional<DateOrder> DateOrderVotes::order() const {
    if (month_first_ > day_first_) return DateOrder::month_first;
    if (day_first_ > month_first_ || dotted_ > 0) return DateOrder::day_first;
    return std::nullopt;
}

}  // namespace threadsift::ingest
