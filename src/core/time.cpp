#include "core/time.hpp"

#include <algorithm>
#include <chrono>

#include <fmt/compile.h>

#include "core/strings.hpp"

namespace threadsift {
namespace {

// Times are parsed for every post, many times over, and std::chrono::parse needs a stream for each.
struct Cursor {
    std::string_view rest;
    bool good = true;

    bool take(std::string_view any_of) {
        if (rest.empty() || !std::ranges::contains(any_of, rest.front())) return false;
        rest.remove_prefix(1);
        return true;
    }

    int number(int digits, int most) {
        int value = 0;
        for (; digits > 0; --digits) {
            good &= !rest.empty() && is_digit(rest.front());
            if (!good) return 0;
            value = value * 10 + (rest.front() - '0');
            rest.remove_prefix(1);
        }
        good &= value <= most;
        return value;
    }

    int number_after(std::string_view separator, int most) {
        good &= take(separator);
        return number(2, most);
    }
};

Seconds read_clock(Cursor& cursor) {
    Seconds clock = Seconds{cursor.number(2, 24)} * 3600;
    clock += Seconds{cursor.number_after(":", 59)} * 60;
    if (cursor.take(":")) clock += cursor.number(2, 60);
    if (cursor.take(".,")) {
        while (cursor.take("0123456789")) {
        }
    }
    if (cursor.take("Zz") || cursor.rest.empty()) return clock;

    const Seconds sign = cursor.rest.front() == '-' ? -1 : 1;
    clock -= sign * cursor.number_after("+-", 23) * 3600;
    if (cursor.take(":") || !cursor.rest.empty()) clock -= sign * cursor.number(2, 59) * 60;
    return clock;
}

}  // namespace

std::optional<Seconds> parse_time(std::string_view text) {
    Cursor cursor{text};
    const std::chrono::year_month_day date{std::chrono::year(cursor.number(4, 9999)),
                                           std::chrono::month(cursor.number_after("-", 12)),
                                           std::chrono::day(cursor.number_after("-", 31))};
    const Seconds clock = cursor.take("Tt ") ? read_clock(cursor) : 0;
    if (!cursor.good || !cursor.rest.empty() || !date.ok()) return std::nullopt;
    return std::chrono::sys_days(date).time_since_epoch().count() * seconds_per_day + clock;
}

std::string format_date(Seconds time) {
    const std::chrono::year_month_day date(
        std::chrono::floor<std::chrono::days>(std::chrono::sys_seconds(std::chrono::seconds(time))));
    return fmt::format(FMT_COMPILE("{:04}-{:02}-{:02}"), static_cast<int>(date.year()),
                       static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()));
}

std::string format_time(Seconds time) {
    const Seconds clock = (time % seconds_per_day + seconds_per_day) % seconds_per_day;
    return fmt::format(FMT_COMPILE("{}T{:02}:{:02}:{:02}Z"), format_date(time), clock / 3600, clock / 60 % 60,
                       clock % 60);
}

Seconds current_time() { return std::chrono::system_clock::to_time_t(std::chrono::system_clock::now()); }

}  // namespace threadsift
