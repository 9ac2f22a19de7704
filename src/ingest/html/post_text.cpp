#include "ingest/html/post_text.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

#include "ingest/html/node_text.hpp"
#include "ingest/limits.hpp"

namespace threadsift::ingest {
namespace {

constexpr std::string_view no_break_space = "\u00a0";
constexpr int paragraph = 2;

// Collapses white space as a browser does. Spaces and line ends are written only once something follows them.
class Writer {
public:
    void words(std::string_view text) {
        for (std::size_t at = 0; at < text.size();) {
            std::size_t end = at;
            while (end < text.size() && (is_ink(text, end) || is_lone_space(text, at, end))) ++end;
            if (end > at) {
                verbatim(text.substr(at, end - at));
                at = end;
            } else {
                const bool wide = text[at] == no_break_space[0];
                space_ = space_ || wide || is_html_space(text[at]);
                at += wide ? no_break_space.size() : 1;
            }
        }
    }

    void verbatim(std::string_view text) {
        if (!text_.empty() && line_ends_ > 0) text_.append(line_ends_, '\n');
        if (!text_.empty() && line_ends_ == 0 && space_) text_ += ' ';
        if (bullet_) text_ += "- ";
        text_ += text;
        line_ends_ = 0;
        space_ = bullet_ = false;
    }

    void end_lines(int count) { line_ends_ = bullet_ ? line_ends_ : std::max(line_ends_, count); }
    void line_break() { end_lines(std::min(line_ends_ + 1, paragraph)); }
    void space() { space_ = true; }
    void bullet(bool wanted) { bullet_ = wanted; }
    std::string take() { return std::exchange(*this, {}).text_; }

private:
    static bool is_ink(std::string_view text, std::size_t at) {
        return static_cast<unsigned char>(text[at]) > ' ' &&
               (text[at] != no_break_space[0] || !text.substr(at).starts_with(no_break_space));
    }
    static bool is_lone_space(std::string_view text, std::size_t start, std::size_t at) {
        return text[at] == ' ' && at > start && at + 1 < text.size() && is_ink(text, at + 1);
    }

    std::string text_;
    int line_ends_ = 0;
    bool space_ = false;
    bool bullet_ = false;
};

std::string code_text(const Node& element) {
    std::string code;
    for (const Node& node : element.descendants()) {
        if (node.tag == "br"_hash || (is_block_element(node.tag) && !code.ends_with('\n'))) code += '\n';
        for (std::size_t at = 0; at < node.text.size(); ++at) {
            const char byte = node.text[at];
            if (node.text.substr(at).starts_with(no_break_space)) {
                code += ' ';
                ++at;
            } else if (byte == '\r') {
                if (!node.text.substr(at).starts_with("\r\n")) code += '\n';
            } else if (static_cast<unsigned char>(byte) >= ' ' || is_html_space(byte)) {
                code += byte;
            }
        }
    }
    code.erase(code.find_last_not_of(" \t\n") + 1);
    return code.erase(0, code.find_first_not_of('\n'));
}

// Engines cut the middle out of a long address, and Discourse replaces one by a preview of its page.
std::string_view hidden_address(const Node& element) {
    if (element.tag == "aside"_hash) return element.attribute("data-onebox-src");
    if (element.tag != "a"_hash || element.size != 2) return {};
    const std::string_view shown = element.descendants()[0].text;
    const std::size_t cut = std::min(shown.find("..."), shown.find("…"));
    if (cut == std::string_view::npos || !(shown.starts_with("http") || shown.starts_with("www."))) return {};
    const std::string_view address = element.attribute("href");
    return address.contains(shown.substr(0, cut - 1)) ? address : std::string_view();
}

int line_ends_around(const Node& element) {
    if (!is_block_element(element.tag)) return 0;
    static constexpr std::array single{"div"_hash, "li"_hash, "tr"_hash, "dt"_hash, "dd"_hash};
    return std::ranges::contains(single, element.tag) || element.parent()->tag == "li"_hash ? 1 : paragraph;
}

class PostWriter {
public:
    explicit PostWriter(const std::function<Part(const Node&)>& part_of) : part_of_(part_of) {}

    PostText write(const Node& body) {
        const Node* inside = &body;
        for (const Node* node = &body + 1;;) {
            for (; inside != &body && node >= inside->end(); inside = inside->parent()) leave(*inside);
            if (node == body.end()) break;
            if (node->is_text()) {
                out().words(node++->text);
            } else if (enter(*node)) {
                inside = node++;
            } else {
                node = node->end();
            }
        }
        result_.text = own_.take();
        return std::move(result_);
    }

private:
    Writer& out() { return quote_ == nullptr ? own_ : quoted_; }

    // Returns whether what the element holds is still to be written.
    bool enter(const Node& element) {
        const Part part = part_of_(element);
        out().end_lines(line_ends_around(element));
        if (part == Part::attachment && quote_ == nullptr) ++result_.attachments;
        if (part == Part::attachment || part == Part::noise) return false;
        if (part == Part::quote && quote_ == nullptr) {
            own_.end_lines(1);
            quote_ = &element;
            return true;
        }
        if (part == Part::code || element.tag == "code"_hash) {
            write_code(code_text(element), part == Part::code);
            return false;
        }
        if (const std::string_view address = hidden_address(element); !address.empty()) {
            out().words(address);
            out().end_lines(line_ends_around(element));
            return false;
        }
        if (element.tag == "br"_hash) out().line_break();
        if (element.tag == "li"_hash) out().bullet(true);
        if (element.tag == "td"_hash || element.tag == "th"_hash) out().space();
        if (element.tag == "img"_hash) write_smiley(element.attribute("alt"));
        return true;
    }

    void leave(const Node& element) {
        if (element.tag == "li"_hash) out().bullet(false);
        if (&element == quote_) {
            if (std::string quote = quoted_.take(); !quote.empty()) result_.quotes.push_back(std::move(quote));
            quote_ = nullptr;
        }
        out().end_lines(line_ends_around(element));
    }

    // ":)" and "👍" are what the author typed; ":slight_smile:" and "Big grin" would pass for their words.
    void write_smiley(std::string_view name) {
        if (std::ranges::none_of(name, [](unsigned char byte) { return std::isalnum(byte) != 0; })) out().words(name);
    }

    void write_code(const std::string& code, bool block) {
        if (code.empty()) return;
        if (!block && !code.contains('\n')) return out().verbatim('`' + code + '`');
        out().end_lines(paragraph);
        out().verbatim("```\n" + code + "\n```");
        out().end_lines(paragraph);
    }

    const std::function<Part(const Node&)>& part_of_;
    PostText result_;
    Writer own_;
    Writer quoted_;
    const Node* quote_ = nullptr;
};

}  // namespace

PostText post_text(const Node& body, const std::function<Part(const Node&)>& part_of) {
    return PostWriter(part_of).write(body);
}

PostText post_text(std::string_view html) {
    limits::check_field(html);
    return post_text(Document::parse_fragment(html).root());
}

std::string line_text(const Node& node, const std::function<bool(const Node&)>& skip) {
    Writer writer;
    writer.words(node.text);
    for (const Node* next = &node + 1; next < node.end();) {
        const Node* before = next - 1;
        if (next->tag == "br"_hash || next->tag == "td"_hash || is_block_element(next->tag)) writer.space();
        for (; before != next->parent(); before = before->parent()) {
            if (is_block_element(before->tag)) writer.space();
        }
        writer.words(next->text);
        next = !next->is_text() && (is_unseen(*next) || (skip && skip(*next))) ? next->end() : next + 1;
    }
    return writer.take();
}

void set_text(Post& post, PostText text) {
    post.text = std::move(text.text);
    post.quotes = std::move(text.quotes);
    if (text.attachments > 0) post.attachments = text.attachments;
}

std::string decode_entities(std::string_view text) {
    if (!text.contains('&')) return std::string(text);
    std::string markup;
    for (const char byte : text) markup += byte == '<' ? std::string_view("&lt;") : std::string_view(&byte, 1);
    const Document document = Document::parse_fragment(markup);
    std::string decoded;
    for (const Node& node : document.root().descendants()) decoded += node.text;
    return decoded;
}

}  // namespace threadsift::ingest
