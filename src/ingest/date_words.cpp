#include "ingest/date_words.hpp"

#include <algorithm>
#include <array>
#include <map>

#include <unicode/calendar.h>
#include <unicode/dtfmtsym.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

namespace threadsift::ingest {
namespace {

using std::chrono::sys_days;

constexpr int longest_number = 9;
constexpr std::array<std::string_view, 12> english_months{"january",   "february", "march",    "april",
                                                          "may",       "june",     "july",     "august",
                                                          "september", "october",  "november", "december"};
constexpr std::array<std::string_view, 7> english_days{"sunday",   "monday", "tuesday", "wednesday",
                                                       "thursday", "friday", "saturday"};
// Where two languages share a word, the earlier one wins.
constexpr std::array month_languages{"de", "de_AT", "fr", "es", "it", "pt", "nl", "sv", "da", "nb", "fi",
                                     "pl", "cs",    "sk", "hu", "ro", "tr", "ru", "uk", "bg", "el", "id"};

using MonthNames = std::map<std::string, int, std::less<>>;

MonthNames foreign_months() {
    using Symbols = icu::DateFormatSymbols;
    // Forum software shortens some names in ways that ICU does not list.
    MonthNames names{{"mär", 3},  {"mrz", 3}, {"fév", 2}, {"aoû", 8}, {"aou", 8},
                     {"aout", 8}, {"фев", 2}, {"сен", 9}, {"ноя", 11}};
    for (const char* language : month_languages) {
        UErrorCode status = U_ZERO_ERROR;
        const Symbols symbols(icu::Locale(language), status);
        for (const auto context : {Symbols::FORMAT, Symbols::STANDALONE}) {
            for (const auto width : {Symbols::WIDE, Symbols::ABBREVIATED}) {
                std::int32_t count = 0;
                const icu::UnicodeString* months = symbols.getMonths(count, context, width);
                for (int month = 1; const icu::UnicodeString& spelling : std::span(months, count)) {
                    std::string name;
                    const auto tokens = date_tokens(spelling.toUTF8String(name));
                    if (!tokens.empty() && tokens[0].word.size() >= 3) names.emplace(tokens[0].word, month);
                    ++month;
                }
            }
        }
    }
    return names;
}

std::optional<sys_days> day_in(const char* calendar_name, int year, int month, int day) {
    UErrorCode status = U_ZERO_ERROR;
    const std::unique_ptr<icu::Calendar> calendar(
        icu::Calendar::createInstance(*icu::TimeZone::getGMT(), icu::Locale(calendar_name), status));
    if (U_FAILURE(status) != 0) return std::nullopt;
    calendar->clear();
    calendar->setLenient(0);
    calendar->set(year, month - 1, day);
    const double milliseconds = calendar->getTime(status);
    if (U_FAILURE(status) != 0) return std::nullopt;
    return sys_days(std::chrono::days(static_cast<int>(milliseconds / 1000 / seconds_per_day)));
}

bool among(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::contains(words, word);
}

}  // namespace

std::vector<DateToken> date_tokens(std::string_view text) {
    enum class Kind { space, digit, letter, mark };
    std::vector<DateToken> tokens;
    Kind before = Kind::space;
    for (std::size_t at = 0; at < text.size();) {
        UChar32 character = 0;
        // NOLINTNEXTLINE(bugprone-inc-dec-in-conditions): within ICU's macro
        U8_NEXT_OR_FFFD(text.data(), at, text.size(), character);
        if (u_charType(character) == U_FORMAT_CHAR) continue;
        const Kind kind = u_isdigit(character) != 0                                        ? Kind::digit
                          : u_isUWhiteSpace(character) != 0                                ? Kind::space
                          : u_charType(character) == U_OTHER_LETTER && character >= 0x2e80 ? Kind::mark
                          : u_isalpha(character) != 0                                      ? Kind::letter
                                                                                           : Kind::mark;
        if (kind != Kind::space && (kind != before || kind == Kind::mark))
            tokens.push_back({.joined = before != Kind::space});
        if (kind == Kind::digit) {
            DateToken& token = tokens.back();
            if (++token.digits <= longest_number) token.number = token.number * 10 + u_charDigitValue(character);
        } else if (kind != Kind::space) {
            icu::UnicodeString(u_tolower(character)).toUTF8String(tokens.back().word);
        }
        before = kind;
    }
    return tokens;
}

std::optional<int> month_named(std::string_view word) {
    if (word.size() < 3) return std::nullopt;
    for (int month = 0; month < 12; ++month) {
        if (english_months[month].starts_with(word)) return month + 1;
    }
    if (std::ranges::any_of(english_days, [&](auto day) { return day.starts_with(word); })) return std::nullopt;
    static const MonthNames names = foreign_months();
    const auto found = names.find(word);
    return found == names.end() ? std::nullopt : std::optional(found->second);
}

std::optional<std::chrono::weekday> weekday_named(std::string_view word) {
    const auto* found = std::ranges::find(english_days, word);
    if (found == english_days.end()) return std::nullopt;
    return std::chrono::weekday(found - english_days.begin());
}

std::optional<int> days_ago_named(std::string_view word) {
    if (among(word, {"today", "heute", "aujourd", "hoy", "oggi", "hoje", "vandaag", "idag", "dzisiaj", "сегодня"}))
        return 0;
    if (among(word, {"yesterday", "gestern", "hier", "ayer", "ieri", "ontem", "gisteren", "igår", "wczoraj", "вчера"}))
        return 1;
    return std::nullopt;
}

std::optional<Seconds> unit_named(std::string_view word) {
    const auto starts = [&](std::initializer_list<std::string_view> stems) {
        return std::ranges::any_of(stems, [&](auto stem) { return word.starts_with(stem); });
    };
    if (word == "s" || starts({"sec", "sek", "seg", "сек"})) return 1;
    if (word == "m" || starts({"min", "мин"})) return 60;
    if (word == "h" || starts({"hour", "hr", "stunde", "heure", "hora", "ora", "ore", "uur", "час"})) return 3600;
    if (word == "d" || starts({"day", "tag", "jour", "día", "dia", "giorn", "dag", "дн", "день"}))
        return seconds_per_day;
    if (word == "w" || starts({"week", "woche", "semaine", "semana", "settiman", "weken", "недел"}))
        return 7 * seconds_per_day;
    return std::nullopt;
}

std::optional<std::string_view> zone_named(std::string_view word) {
    static const std::map<std::string_view, std::string_view> zones{
        {"z", "Z"},        {"utc", "Z"},      {"gmt", "Z"},      {"ut", "Z"},       {"est", "-05:00"},
        {"edt", "-04:00"}, {"cst", "-06:00"}, {"cdt", "-05:00"}, {"mst", "-07:00"}, {"mdt", "-06:00"},
        {"pst", "-08:00"}, {"pdt", "-07:00"}, {"cet", "+01:00"}, {"cest", "+02:00"}};
    const auto found = zones.find(word);
    return found == zones.end() ? std::nullopt : std::optional(found->second);
}

bool means_months_or_years(std::string_view word) {
    return among(word,
                 {"y",      "yr",    "yrs",    "year",    "years", "mo",  "mos",  "month", "months", "jahr", "jahre",
                  "jahren", "monat", "monate", "monaten", "an",    "ans", "mois", "año",   "años",   "mes",  "meses"});
}

bool means_ago(std::string_view word) {
    return among(word, {"ago", "vor", "y", "hace", "fa", "há", "atrás", "geleden", "назад"});
}

std::optional<sys_days> calendar_day(int year, int month, int day) {
    if (month < 1 || month > 12 || day < 1 || day > 31) return std::nullopt;
    if (year >= 1370 && year <= 1420) return day_in("@calendar=persian", year, month, day);
    if (year > 1420 && year <= 1480) return day_in("@calendar=islamic-umalqura", year, month, day);
    if (year >= 2530 && year <= 2600) return day_in("@calendar=buddhist", year, month, day);
    const auto date = std::chrono::year(year) / month / day;
    return year >= 1900 && year <= 2200 && date.ok() ? std::optional(sys_days(date)) : std::nullopt;
}

}  // namespace threadsift::ingest
