#include "ingest/crawl/robots.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>
#include <re2/re2.h>

#include "core/strings.hpp"

namespace threadsift::ingest {
namespace {

// One spelling for each byte: "%7e" is "~", "%2f" is "%2F", and "é" is "%C3%A9".
std::string normalised(std::string_view path) {
    static const RE2 escape("%([0-9a-fA-F]{2})", RE2::Latin1);
    std::string text;
    while (!path.empty()) {
        unsigned byte = static_cast<unsigned char>(path[0]);
        const bool was_escaped = path[0] == '%' && RE2::Consume(&path, escape, RE2::Hex(&byte));
        if (!was_escaped) path.remove_prefix(1);
        const auto letter = static_cast<char>(byte);
        const bool is_plain = was_escaped
                                  ? is_letter(letter) || is_digit(letter) || std::string_view("-._~").contains(letter)
                                  : byte > ' ' && byte < 127;
        text += is_plain ? std::string(1, letter) : fmt::format("%{:02X}", byte);
    }
    return text;
}

// The earliest place for each piece between stars is always the best one, so nothing is tried twice.
bool fits(std::string_view pattern, std::string_view target) {
    const bool anchored = pattern.ends_with('$');
    if (anchored) pattern.remove_suffix(1);
    std::size_t star = pattern.find('*');
    if (star == std::string_view::npos) return anchored ? target == pattern : target.starts_with(pattern);
    if (!target.starts_with(pattern.substr(0, star))) return false;
    target.remove_prefix(star);
    for (pattern.remove_prefix(star + 1); (star = pattern.find('*')) != std::string_view::npos;
         pattern.remove_prefix(star + 1)) {
        const std::size_t found = target.find(pattern.substr(0, star));
        if (found == std::string_view::npos) return false;
        target.remove_prefix(found + star);
    }
    return anchored ? target.ends_with(pattern) : target.contains(pattern);
}

void add_record(Robots& group, std::string_view field, const std::string& value) {
    static const RE2 number(R"(^(\d{1,9}(?:\.\d+)?))");
    if (field != "crawl-delay") {
        if (!value.empty()) group.rules.push_back({normalised(value), field == "allow"});
    } else if (double delay = 0; RE2::PartialMatch(value, number, &delay)) {
        group.delay = std::max(group.delay, delay);
    }
}

}  // namespace

bool Robots::allows(std::string_view target) const {
    const std::string path = normalised(target);
    std::pair<std::size_t, bool> best{0, true};
    for (const Rule& rule : rules) {
        if (fits(rule.pattern, path)) best = std::max(best, {rule.pattern.size(), rule.allows});
    }
    return best.second;
}

Robots parse_robots(std::string_view text) {
    static const RE2 record(R"((?m)(?:^|\r)(?:\xEF\xBB\xBF)?[ \t]*([A-Za-z-]+)[ \t]*:([^#\r\n]*))", RE2::Latin1);
    static const RE2 own_name(R"((?i)^threadsift(?:$|[^\w-]))", RE2::Latin1);
    Robots own;
    Robots general;
    bool is_named = false;
    bool for_us = false;
    bool for_all = false;
    bool in_rules = false;
    for (std::string field, value; RE2::FindAndConsume(&text, record, &field, &value);) {
        field = to_lower(field);
        value = std::string(trim(value));
        if (field == "user-agent") {
            if (std::exchange(in_rules, false)) for_us = for_all = false;
            for_us |= RE2::PartialMatch(value, own_name);
            for_all |= value == "*";
            is_named |= for_us;
        } else if (field == "sitemap") {
            own.sitemaps.push_back(value);
            general.sitemaps.push_back(value);
        } else if (field == "allow" || field == "disallow" || field == "crawl-delay") {
            in_rules = true;
            if (for_us) add_record(own, field, value);
            if (for_all) add_record(general, field, value);
        }
    }
    return is_named ? own : general;
}

}  // namespace threadsift::ingest
