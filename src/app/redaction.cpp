#include "app/redaction.hpp"

#include <re2/re2.h>

#include "core/strings.hpp"

namespace threadsift::app {
namespace {

bool is_phone_number(std::string_view digits_and_gaps) {
    static const RE2 date_or_years(
        R"((19|20)\d\d[-./]\d\d?[-./]\d\d?( \d\d?)?|\d\d?[-./]\d\d?[-./](19|20)\d\d( \d\d?)?|(19|20)\d\d ?[-/] ?(19|20)\d\d)");
    constexpr int fewest_digits = 7;
    return std::ranges::count_if(digits_and_gaps, is_digit) >= fewest_digits &&
           !RE2::FullMatch(digits_and_gaps, date_or_years);
}

void mask_name(std::string& text, std::string_view name) {
    constexpr std::size_t shortest_name_bytes = 3;
    if (name.size() < shortest_name_bytes || !to_lower(text).contains(to_lower(name))) return;
    const RE2 whole_name(fmt::format(R"((?i)(^|[^\pL\pN\[]){}($|[^\pL\pN]))", RE2::QuoteMeta(name)));
    // Twice, since two in a row share the character between them.
    for (int pass = 0; pass < 2; ++pass) RE2::GlobalReplace(&text, whole_name, R"(\1[member]\2)");
}

}  // namespace

std::string mask_contacts(std::string text) {
    // A quote may be cut off within an address, so none needs its ending.
    static const RE2 address(R"((?i)[\pL\pN._%+-]+(@| ?[\[(]at[\])] ?)(\pL|[\pL\pN-]+\.\pL)([\pL\pN.-]*[\pL\pN])?)");
    static const RE2 digits(R"((\+?\(?\d(?:(?:\) ?| ?\(| ?[-–/] ?|[ .\x{A0}])?\d)+))");
    RE2::GlobalReplace(&text, address, "[e-mail]");

    std::string masked;
    std::string_view rest = text;
    for (std::string_view found; RE2::PartialMatch(rest, digits, &found);) {
        const std::size_t start = found.data() - rest.data();
        masked.append(rest.substr(0, start)).append(is_phone_number(found) ? "[phone]" : found);
        rest.remove_prefix(start + found.size());
    }
    return masked.append(rest);
}

std::string mask_members(std::string text, const Thread& thread) {
    static const RE2 mention(R"((^|[^\pL\pN/])(@|/?u/)[\pL_]([\pL\pN_.-]*[\pL\pN_])?)");
    RE2::GlobalReplace(&text, mention, R"(\1[member])");
    for (const Post& post : thread.posts) mask_name(text, post.author);
    // People greet one another by their first names. Staff are often named after the company.
    for (const Post& post : thread.posts) {
        if (post.staff != true) mask_name(text, std::string_view(post.author).substr(0, post.author.find(' ')));
    }
    return text;
}

}  // namespace threadsift::app
