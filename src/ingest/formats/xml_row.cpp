#include "ingest/formats/xml_row.hpp"

#include <charconv>

#include <libxml/chvalid.h>
#include <unicode/utf8.h>

#include "core/error.hpp"
#include "core/hash.hpp"
#include "core/strings.hpp"
#include "ingest/limits.hpp"

namespace threadsift::ingest {
namespace {

constexpr std::string_view row_start = "<row";
constexpr std::size_t npos = std::string_view::npos;

// Of the reference between "&" and ";".
std::optional<std::uint32_t> code_point_of(std::string_view name) {
    switch (hash_word(name)) {
        case "lt"_hash:
            return '<';
        case "gt"_hash:
            return '>';
        case "amp"_hash:
            return '&';
        case "quot"_hash:
            return '"';
        case "apos"_hash:
            return '\'';
        default:
            break;
    }
    if (!name.starts_with('#')) return std::nullopt;
    const bool hex = name.starts_with("#x");
    name.remove_prefix(hex ? 2 : 1);
    std::uint32_t code = 0;
    const auto [end, status] = std::from_chars(name.data(), name.data() + name.size(), code, hex ? 16 : 10);
    return status == std::errc() && end == name.data() + name.size() ? std::optional(code) : std::nullopt;
}

void append(std::string& text, std::uint32_t code) {
    std::array<char, U8_MAX_LENGTH> bytes{};
    std::size_t size = 0;
    U8_APPEND_UNSAFE(bytes, size, code);
    text.append(bytes.data(), size);
}

}  // namespace

// No value can hold a "<", so an element reaches to the next one.
std::optional<Cut> cut_xml_row(std::string_view ahead, bool last) {
    const std::size_t next = ahead.find('<', 1);
    const bool is_row = ahead.starts_with(row_start);
    if (next != npos) return is_row ? Cut{.size = next} : Cut{.gap = next};
    const bool closes = !is_row && trim(ahead).ends_with(ahead.starts_with("</") ? ">" : "/>");
    return last && closes ? std::optional(Cut{.gap = ahead.size()}) : std::nullopt;
}

XmlRow::XmlRow(std::string_view element) {
    constexpr std::size_t usual_attributes = 24;
    if (!is_utf8(element)) throw Error("not valid UTF-8");
    attributes_.reserve(usual_attributes);
    element.remove_prefix(row_start.size());
    for (std::size_t equals = 0; (equals = element.find('=')) != npos;) {
        const std::string_view value = trim(element.substr(equals + 1));
        const std::size_t end = value.starts_with('"') || value.starts_with('\'') ? value.find(value.front(), 1) : npos;
        if (end == npos) break;
        limits::check_field(value.substr(1, end - 1));
        if (attributes_.size() == limits::columns)
            throw Error("the row is over the limit of {}", counted(limits::columns, "attribute"));
        attributes_.emplace_back(trim(element.substr(0, equals)), value.substr(1, end - 1));
        element = value.substr(end + 1);
    }
    if (trim(element) != "/>" && trim(element) != ">")
        throw Error("not a well-formed <row .../>, near {}", shorten(element, 40));
}

std::string_view XmlRow::raw(std::string_view name) const {
    const auto found = std::ranges::find(attributes_, name, [](const auto& attribute) { return attribute.first; });
    return found == attributes_.end() ? "" : found->second;
}

std::string XmlRow::text(std::string_view name) const {
    constexpr std::size_t longest_reference = 12;
    std::string_view rest = raw(name);
    std::string text;
    text.reserve(rest.size());
    for (std::size_t at = 0; (at = rest.find('&')) != npos;) {
        text.append(rest, 0, at);
        rest.remove_prefix(at + 1);
        const std::size_t end = rest.substr(0, longest_reference).find(';');
        const auto code = end == npos ? std::nullopt : code_point_of(rest.substr(0, end));
        if (code) rest.remove_prefix(end + 1);
        if (!code || xmlIsCharQ(*code)) append(text, code.value_or('&'));
    }
    text += rest;
    return text;
}

std::optional<std::int64_t> XmlRow::integer(std::string_view name) const {
    const std::string_view digits = raw(name);
    std::int64_t number = 0;
    const auto [end, status] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
    return status == std::errc() && end == digits.data() + digits.size() ? std::optional(number) : std::nullopt;
}

}  // namespace threadsift::ingest
