#include "text/asides.hpp"

#include <algorithm>
#include <array>

#include "core/strings.hpp"

namespace threadsift::text {
namespace {

constexpr std::size_t npos = std::string_view::npos;

// Bounds each look-ahead that can fail, which keeps the pass linear.
constexpr std::size_t longest_inline = 300;

std::size_t line_end(std::string_view text, std::size_t at) { return std::min(text.find('\n', at), text.size()); }

std::size_t find_inline(std::string_view text, std::size_t from, char wanted) {
    const std::string_view ahead = text.substr(std::min(from, text.size()), longest_inline);
    const std::size_t found = ahead.substr(0, ahead.find('\n')).find(wanted);
    return found == npos ? npos : from + found;
}

// The end of a BBCode tag at `at` that starts with `start`, such as "[quote" or "[/quote".
std::size_t tag_end(std::string_view text, std::size_t at, std::string_view start) {
    const std::size_t after = at + start.size();
    if (after >= text.size() || !starts_with_any_case(text.substr(at), start) || is_letter(text[after])) return npos;
    const std::size_t close = find_inline(text, after, ']');
    return close == npos ? npos : close + 1;
}

struct Block {
    std::string_view open;
    std::string_view close;
    Aside::Type type;
};
constexpr std::array blocks{Block{"[quote", "[/quote", Aside::Type::quote}, Block{"[code", "[/code", Aside::Type::code},
                            Block{"[img", "[/img", Aside::Type::link}};

// Whether an aside can be found at this byte, or on the line after it.
constexpr auto is_telling = [] {
    std::array<bool, 256> telling{};
    for (const char c : std::string_view("`[]:.\n")) telling[c] = true;
    return telling;
}();

class Scanner {
public:
    explicit Scanner(std::string_view text) : text_(text) {}

    std::vector<Aside> scan() && {
        while (at_ < text_.size()) {
            const char c = text_[at_];
            const bool found = ((at_ == 0 || text_[at_ - 1] == '\n') && quoted_line()) || (c == '`' && code()) ||
                               (c == '[' && bbcode()) || (c == ']' && link_target()) ||
                               ((c == ':' || c == '.') && address());
            if (found) continue;
            ++at_;
            if (c != '\n') skip_prose();
        }
        return std::move(asides_);
    }

private:
    void skip_prose() {
        const auto* next =
            std::find_if(text_.begin() + at_, text_.end(), [](unsigned char c) { return is_telling[c]; });
        at_ = next - text_.begin();
    }

    bool add(Aside::Type type, std::size_t begin, std::size_t end) {
        if (!asides_.empty()) begin = std::max<std::size_t>(begin, asides_.back().end);
        asides_.push_back({type, static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end)});
        at_ = end;
        return true;
    }

    bool quoted_line() {
        constexpr std::size_t deepest_indent = 3;
        std::string_view line = text_.substr(at_);
        for (std::size_t i = 0; i < deepest_indent && line.starts_with(' '); ++i) line.remove_prefix(1);
        // ">50 mph" is a comparison, and ">>>" a Python prompt.
        if (line.starts_with(">>> ")) return add(Aside::Type::code, at_, line_end(text_, at_));
        const bool quoted =
            line.starts_with("&gt;") || (line.starts_with('>') && !(line.size() > 1 && is_digit(line[1])));
        return quoted && add(Aside::Type::quote, at_, line_end(text_, at_));
    }

    bool code() {
        constexpr std::string_view fence = "```";
        if (text_.substr(at_).starts_with(fence)) {
            const std::size_t close = text_.find(fence, text_.find_first_not_of('`', at_));
            return add(Aside::Type::code, at_, std::min(text_.find_first_not_of('`', close), text_.size()));
        }
        const bool is_apostrophe = at_ > 0 && is_letter(text_[at_ - 1]);
        const std::size_t close = is_apostrophe ? npos : find_inline(text_, at_ + 1, '`');
        return close != npos && add(Aside::Type::code, at_, close + 1);
    }

    // Where the outermost block that opens at the cursor closes. Unbalanced, it runs to its last closing tag.
    std::size_t block_end(const Block& block) const {
        std::size_t depth = 0;
        std::size_t last_close = npos;
        for (std::size_t at = at_; at != npos; at = text_.find('[', at + 1)) {
            if (tag_end(text_, at, block.open) != npos) ++depth;
            if (const std::size_t end = tag_end(text_, at, block.close); end != npos) {
                last_close = end;
                if (--depth == 0) break;
            }
        }
        return last_close;
    }

    bool bbcode() {
        for (std::size_t i = 0; i < blocks.size(); ++i) {
            if (never_closed_[i] || tag_end(text_, at_, blocks[i].open) == npos) continue;
            if (const std::size_t end = block_end(blocks[i]); end != npos) return add(blocks[i].type, at_, end);
            never_closed_[i] = true;
        }
        const std::size_t end = std::min(tag_end(text_, at_, "[url"), tag_end(text_, at_, "[/url"));
        return end != npos && add(Aside::Type::link, at_, end);
    }

    // Of [words](address), the words are the author's.
    bool link_target() {
        const std::size_t close = text_.substr(at_).starts_with("](") ? find_inline(text_, at_, ')') : npos;
        return close != npos && add(Aside::Type::link, at_ + 1, close + 1);
    }

    bool address() {
        const bool has_scheme = text_.substr(at_).starts_with("://");
        if (!has_scheme && !(at_ >= 3 && starts_with_any_case(text_.substr(at_ - 3), "www."))) return false;
        std::size_t begin = at_;
        while (begin > 0 && is_letter(text_[begin - 1])) --begin;
        std::size_t end = std::min(text_.find_first_of(" \t\r\n<>\"[]", at_), text_.size());
        while (end > at_ + 1 && std::string_view(".,;:!?)").contains(text_[end - 1])) --end;
        return add(Aside::Type::link, begin, end);
    }

    std::string_view text_;
    std::size_t at_ = 0;
    std::array<bool, blocks.size()> never_closed_{};
    std::vector<Aside> asides_;
};

}  // namespace

std::vector<Aside> find_asides(std::string_view text) { return Scanner(text).scan(); }

}  // namespace threadsift::text
