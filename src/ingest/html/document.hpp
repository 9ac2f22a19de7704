// A parsed page. Its nodes lie in one array in document order, so no walk over them needs recursion.
#pragma once

#include <cstdint>
#include <memory>
#include <memory_resource>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/hash.hpp"

namespace threadsift::ingest {

struct Attribute {
    std::string_view name;
    std::string_view value;
};

// An element or a run of text. It is meaningful only in its place in a Document.
struct Node {
    std::string_view name;  // in lower case; empty for text
    Hash tag = 0;           // of the name: `case "div"_hash:`
    std::string_view text;
    std::span<const Attribute> attributes;
    std::uint32_t size = 1;       // itself and its descendants
    std::uint32_t to_parent = 0;  // how many nodes back

    bool is_text() const { return name.empty(); }
    const Node* parent() const { return to_parent == 0 ? nullptr : this - to_parent; }
    const Node* end() const { return this + size; }
    std::span<const Node> descendants() const { return {this + 1, end()}; }
    std::span<const Node> subtree() const { return {this, end()}; }
    bool contains(const Node& other) const { return this <= &other && &other < end(); }

    std::vector<const Node*> children() const;  // elements only
    const Node* previous_element() const;

    const Attribute* find_attribute(std::string_view wanted) const;
    std::string_view attribute(std::string_view wanted) const;  // empty when absent
};

class Document {
public:
    // As a browser would parse it, but flattened below a depth that no real page reaches. `html` is UTF-8.
    static Document parse(std::string_view html);
    // The same text and structure, quicker when the markup is tidy. `html` must outlive the result.
    static Document parse_fragment(std::string_view html);

    const Node& root() const { return nodes_.front(); }

    // For the parsers.
    void open(std::string_view name, std::span<const Attribute> attributes = {});
    void add_text(std::string_view text);
    void close();
    std::string_view keep(std::string_view text);

private:
    std::unique_ptr<std::pmr::monotonic_buffer_resource> memory_ =
        std::make_unique<std::pmr::monotonic_buffer_resource>();
    std::vector<Node> nodes_;
    std::uint32_t open_ = 0;
};

constexpr bool is_html_space(char byte) {
    return byte == ' ' || byte == '\n' || byte == '\t' || byte == '\r' || byte == '\f';
}

// Whether `test` holds for any word of a list such as a class attribute.
bool any_word(std::string_view words, const auto& test) {
    for (std::size_t start = 0, end = 0; start < words.size(); start = end + 1) {
        for (end = start; end < words.size() && !is_html_space(words[end]);) ++end;
        if (end > start && test(words.substr(start, end - start))) return true;
    }
    return false;
}

inline bool has_word(std::string_view words, std::string_view wanted) {
    return any_word(words, [&](std::string_view word) { return word == wanted; });
}

bool is_void_element(Hash tag);
bool is_block_element(Hash tag);

}  // namespace threadsift::ingest
