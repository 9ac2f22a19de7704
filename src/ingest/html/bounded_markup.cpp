#include <algorithm>
#include <cctype>
#include <vector>

#include <re2/re2.h>

#include "ingest/html/markup.hpp"

namespace threadsift::ingest {
namespace {

constexpr std::size_t most_attributes = 1000;
constexpr auto none = std::string_view::npos;

struct TagExtent {
    std::size_t end = 0;
    std::size_t attributes = 0;
};

TagExtent measure_tag(std::string_view html, std::size_t at) {
    TagExtent extent;
    for (char before = 0; at < html.size() && html[at] != '>'; ++at) {
        const char byte = html[at];
        if (before == '=' && (byte == '"' || byte == '\'')) {
            at = std::min(html.find(byte, at + 1), html.size());
            ++extent.attributes;
        } else if (is_html_space(byte) || byte == '/') {
            ++extent.attributes;
        }
        if (!is_html_space(byte)) before = byte;
    }
    extent.end = std::min(at + 1, html.size());
    return extent;
}

std::size_t find_end_tag(std::string_view html, std::size_t from, std::string_view name) {
    for (std::size_t at = html.find("</", from); at != none; at = html.find("</", at + 2)) {
        if (tag_name(html.substr(at + 2, name.size() + 1)) == name) return at;
    }
    return none;
}

bool holds_raw_text(Hash tag) {
    return tag == "script"_hash || tag == "style"_hash || tag == "textarea"_hash || tag == "title"_hash;
}

// These end by themselves, so real pages leave thousands of them open.
bool ends_by_itself(Hash tag) {
    static constexpr std::array tags{"p"_hash,  "li"_hash, "dd"_hash,    "dt"_hash,    "td"_hash,
                                     "th"_hash, "tr"_hash, "tbody"_hash, "option"_hash};
    return is_void_element(tag) || std::ranges::contains(tags, tag);
}

// Errs on the deep side: an end tag closes nothing where the parser might ignore it.
void close_tag(std::vector<Hash>& open, Hash tag) {
    const bool cell = tag == "td"_hash || tag == "th"_hash || tag == "tr"_hash;
    for (std::size_t at = open.size(); at-- > 0;) {
        if (open[at] == tag) return open.resize(at);
        if (open[at] == "table"_hash) return cell ? open.resize(at + 1) : void();
        if (open[at] == "object"_hash || open[at] == "marquee"_hash || open[at] == "applet"_hash) return;
        if (!cell && !is_block_element(tag) && is_block_element(open[at])) return;
    }
}

}  // namespace

std::string tag_name(std::string_view tag) {
    std::string name(tag.substr(0, tag.find_first_of(" \t\r\n\f/>")));
    for (char& letter : name) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return name;
}

std::string bounded_markup(std::string_view written, std::size_t depth) {
    std::string cleaned(written);
    std::erase_if(cleaned, [](unsigned char byte) { return byte < ' ' && !is_html_space(byte); });
    const std::string_view html = cleaned;
    std::string kept;
    kept.reserve(html.size());
    std::vector<Hash> open;
    bool foreign_ends = true;
    for (std::size_t at = 0; at < html.size();) {
        const std::size_t start = std::min(html.find('<', at), html.size());
        kept += html.substr(at, start - at);
        if (start == html.size()) break;
        if (html.substr(start).starts_with("<!--")) {
            at = std::min(html.find("-->", start + 2), html.size()) + 3;
            continue;
        }
        const bool closing = html.substr(start).starts_with("</");
        const std::size_t name_at = start + (closing ? 2 : 1);
        if (name_at >= html.size() || std::isalpha(static_cast<unsigned char>(html[name_at])) == 0) {
            kept +=
                closing || html.substr(start).starts_with("<!") || html.substr(start).starts_with("<?") ? "<" : "&lt;";
            at = start + 1;
            continue;
        }
        const std::string name = tag_name(html.substr(name_at));
        const Hash tag = hash_word(name);
        const TagExtent extent = measure_tag(html, name_at);
        at = extent.end;
        if (tag == "svg"_hash || tag == "math"_hash) {
            if (closing || !foreign_ends || html[at - 2] == '/') continue;
            const std::size_t end = find_end_tag(html, at, name);
            foreign_ends = end != none;
            if (foreign_ends) at = end;
            continue;
        }
        if (extent.attributes > most_attributes) continue;
        if (closing) {
            close_tag(open, tag);
        } else if (holds_raw_text(tag)) {
            at = std::min(find_end_tag(html, at, name), html.size());
        } else if (!ends_by_itself(tag)) {
            if (open.size() >= depth) {
                if (is_block_element(tag)) kept += ' ';
                continue;
            }
            open.push_back(tag);
        }
        kept += html.substr(start, at - start);
    }
    // Gumbo lets the number of a reference overflow, and then writes bytes that are not UTF-8.
    static const RE2 beyond_unicode(R"(&#(?:[xX]0*[1-9a-fA-F][[:xdigit:]]{6,}|0*[1-9]\d{7,});?)", RE2::Latin1);
    if (kept.contains("&#")) RE2::GlobalReplace(&kept, beyond_unicode, "&#xFFFD;");
    return kept;
}

}  // namespace threadsift::ingest
