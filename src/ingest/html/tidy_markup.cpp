#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "ingest/html/markup.hpp"

namespace threadsift::ingest {
namespace {

constexpr auto none = std::string_view::npos;
constexpr std::size_t deepest_tidy = 32;
constexpr std::size_t most_tidy_attributes = 16;

constexpr std::array<std::pair<std::string_view, std::string_view>, 11> entities{{
    {"&quot;", "\""},
    {"&gt;", ">"},
    {"&lt;", "<"},
    {"&amp;", "&"},
    {"&#39;", "'"},
    {"&nbsp;", "\u00a0"},
    {"&mdash;", "—"},
    {"&ndash;", "–"},
    {"&hellip;", "…"},
    {"&rsquo;", "’"},
    {"&deg;", "°"},
}};

constexpr std::array inline_tags{"a"_hash, "code"_hash, "strong"_hash, "em"_hash,  "br"_hash,  "img"_hash,
                                 "b"_hash, "i"_hash,    "span"_hash,   "kbd"_hash, "sup"_hash, "sub"_hash,
                                 "s"_hash, "del"_hash,  "strike"_hash, "u"_hash};
constexpr std::array block_tags{"p"_hash,          "li"_hash, "pre"_hash, "ul"_hash,   "ol"_hash,
                                "blockquote"_hash, "hr"_hash, "div"_hash, "aside"_hash};

bool is_heading(std::string_view name) {
    return name.size() == 2 && name[0] == 'h' && name[1] >= '1' && name[1] <= '6';
}
bool is_name_byte(char byte) { return (byte >= 'a' && byte <= 'z') || (byte >= '0' && byte <= '9') || byte == '-'; }

class TidyParser {
public:
    TidyParser(std::string_view html, Document& document) : rest_(html), document_(document) {}

    bool run() {
        document_.open("body");
        while (!rest_.empty()) {
            if (!(take("</") ? end_tag() : take("<") ? start_tag() : text())) return false;
        }
        document_.close();
        return depth_ == 0;
    }

private:
    bool take(std::string_view start) {
        if (!rest_.starts_with(start)) return false;
        rest_.remove_prefix(start.size());
        return true;
    }

    std::string_view take(std::size_t size) {
        const std::string_view taken = rest_.substr(0, size);
        rest_.remove_prefix(taken.size());
        return taken;
    }

    std::string_view take_name() { return take(std::ranges::find_if_not(rest_, is_name_byte) - rest_.begin()); }

    std::optional<std::string_view> decoded(std::string_view text) {
        std::size_t at = text.find('&');
        if (at == none) return text;
        std::string result;
        for (; at != none; at = text.find('&')) {
            result += text.substr(0, at);
            text.remove_prefix(at);
            const auto* entity = std::ranges::find_if(entities, [&](auto& one) { return text.starts_with(one.first); });
            if (entity == entities.end()) return std::nullopt;
            result += entity->second;
            text.remove_prefix(entity->first.size());
        }
        return document_.keep(result += text);
    }

    bool text() {
        const auto run = decoded(take(rest_.find('<')));
        if (run) document_.add_text(*run);
        return run.has_value();
    }

    bool is_open(Hash tag) const { return std::ranges::contains(std::span(open_.data(), depth_), tag); }

    bool may_open(std::string_view name, Hash tag) const {
        if (depth_ == deepest_tidy) return false;
        if (std::ranges::contains(inline_tags, tag)) return tag != "a"_hash || !is_open(tag);
        if (is_open("p"_hash)) return false;
        const Hash parent = depth_ == 0 ? 0 : open_[depth_ - 1];
        if (tag == "li"_hash) return parent == "ul"_hash || parent == "ol"_hash;
        if (is_heading(name)) return parent == 0 || std::ranges::contains(block_tags, parent);
        return std::ranges::contains(block_tags, tag);
    }

    bool start_tag() {
        const std::string_view name = take_name();
        const Hash tag = hash_word(name);
        if (!may_open(name, tag)) return false;
        attributes_.clear();
        while (take(" ") && !rest_.empty() && is_name_byte(rest_[0])) {
            const std::string_view key = take_name();
            if (attributes_.size() == most_tidy_attributes || !take("=\"")) return false;
            const auto value = decoded(take(rest_.find('"')));
            if (!value || !take("\"")) return false;
            attributes_.push_back({key, *value});
        }
        const bool empty = is_void_element(tag);
        if (!take(">") && !(empty && take("/>"))) return false;
        document_.open(name, attributes_);
        if (tag == "pre"_hash) {  // HTML drops a line end here
            take("\r");
            take("\n");
        }
        if (empty) {
            document_.close();
        } else {
            open_[depth_++] = tag;
        }
        return true;
    }

    bool end_tag() {
        if (depth_ == 0 || hash_word(take_name()) != open_[depth_ - 1] || !take(">")) return false;
        --depth_;
        document_.close();
        return true;
    }

    std::string_view rest_;
    Document& document_;
    std::array<Hash, deepest_tidy> open_{};
    std::size_t depth_ = 0;
    std::vector<Attribute> attributes_;
};

}  // namespace

bool parse_tidy_markup(std::string_view html, Document& document) { return TidyParser(html, document).run(); }

}  // namespace threadsift::ingest
