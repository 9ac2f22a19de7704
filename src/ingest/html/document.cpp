#include "ingest/html/document.hpp"

#include <csetjmp>
#include <memory>
#include <utility>

#include <gumbo.h>

#include "core/error.hpp"
#include "ingest/html/markup.hpp"

namespace threadsift::ingest {
namespace {

// Gumbo frees a tree by recursion and has no limits of its own, so it gets an arena with a budget. Misnested
// formatting tags can make a tree grow with the square of the input.
struct Arena {
    std::pmr::monotonic_buffer_resource memory;
    std::size_t left = 0;
    std::jmp_buf spent{};
};
constexpr std::size_t arena_base = std::size_t{16} << 20;
constexpr std::size_t arena_per_byte = 150;
constexpr std::size_t arena_most = std::size_t{1} << 30;

GumboOutput* run_gumbo(std::string_view html, Arena& arena) {
    GumboOptions options = kGumboDefaultOptions;
    options.max_errors = 0;
    options.userdata = &arena;
    options.deallocator = [](void*, void*) {};
    options.allocator = [](void* held, std::size_t bytes) {
        auto& from = *static_cast<Arena*>(held);
        if (bytes > from.left) std::longjmp(from.spent, 1);  // an exception cannot pass through C
        from.left -= bytes;
        return from.memory.allocate(std::max<std::size_t>(bytes, 1), alignof(void*));
    };
    arena.left = std::min(arena_base + arena_per_byte * html.size(), arena_most);
    if (setjmp(arena.spent) != 0) return nullptr;
    return gumbo_parse_with_options(&options, html.data(), html.size());
}

void open_element(const GumboElement& element, Document& document) {
    std::vector<Attribute> attributes;
    for (const void* held : std::span(element.attributes.data, element.attributes.length)) {
        const auto* attribute = static_cast<const GumboAttribute*>(held);
        attributes.push_back({document.keep(attribute->name), document.keep(attribute->value)});
    }
    std::string_view name = gumbo_normalized_tagname(element.tag);
    if (name.empty() && element.original_tag.length > 0) {
        const std::string_view written(element.original_tag.data, element.original_tag.length);
        name = document.keep(tag_name(written.substr(1)));
    }
    document.open(name.empty() ? "span" : name, attributes);
}

void copy_tree(const GumboNode& root, Document& document) {
    std::vector<std::pair<const GumboElement*, unsigned>> path{{&root.v.element, 0}};
    open_element(root.v.element, document);
    while (!path.empty()) {
        auto& [element, next] = path.back();
        if (next == element->children.length) {
            document.close();
            path.pop_back();
            continue;
        }
        const auto& child = *static_cast<const GumboNode*>(element->children.data[next++]);
        if (child.type == GUMBO_NODE_ELEMENT) {
            open_element(child.v.element, document);
            path.emplace_back(&child.v.element, 0);
        } else if (child.type == GUMBO_NODE_TEXT || child.type == GUMBO_NODE_WHITESPACE) {
            document.add_text(document.keep(child.v.text.text));
        }
    }
}

}  // namespace

std::vector<const Node*> Node::children() const {
    std::vector<const Node*> found;
    for (const Node* child = this + 1; child < end(); child = child->end()) {
        if (!child->is_text()) found.push_back(child);
    }
    return found;
}

const Node* Node::previous_element() const {
    const Node* above = parent();
    if (above == nullptr) return nullptr;
    for (const Node* node = this - 1; node != above; --node) {
        while (node->parent() != above) node = node->parent();
        if (!node->is_text()) return node;
    }
    return nullptr;
}

const Attribute* Node::find_attribute(std::string_view wanted) const {
    const auto found = std::ranges::find(attributes, wanted, &Attribute::name);
    return found == attributes.end() ? nullptr : &*found;
}

std::string_view Node::attribute(std::string_view wanted) const {
    const Attribute* found = find_attribute(wanted);
    return found == nullptr ? std::string_view() : found->value;
}

Document Document::parse(std::string_view html) {
    for (const std::size_t depth : {deepest_markup, std::size_t{0}}) {
        Arena arena;
        const std::string bounded = bounded_markup(html, depth);
        if (const GumboOutput* output = run_gumbo(bounded, arena)) {
            Document document;
            copy_tree(*output->root, document);
            return document;
        }
    }
    throw Error("{} bytes of HTML are too many to parse", html.size());
}

Document Document::parse_fragment(std::string_view html) {
    Document document;
    document.nodes_.reserve(std::min<std::size_t>(html.size() / 16 + 8, 256));
    if (parse_tidy_markup(html, document)) return document;
    return parse(fmt::format("<!DOCTYPE html><body>{}", html));
}

void Document::open(std::string_view name, std::span<const Attribute> attributes) {
    const auto index = static_cast<std::uint32_t>(nodes_.size());
    Node& node = nodes_.emplace_back(Node{.name = name, .tag = hash_word(name), .to_parent = index - open_});
    if (!attributes.empty()) {
        Attribute* kept = std::pmr::polymorphic_allocator<Attribute>(memory_.get()).allocate(attributes.size());
        std::uninitialized_copy(attributes.begin(), attributes.end(), kept);
        node.attributes = {kept, attributes.size()};
    }
    open_ = index;
}

void Document::add_text(std::string_view text) {
    nodes_.push_back({.text = text, .to_parent = static_cast<std::uint32_t>(nodes_.size()) - open_});
}

void Document::close() {
    nodes_[open_].size = static_cast<std::uint32_t>(nodes_.size()) - open_;
    open_ -= nodes_[open_].to_parent;
}

std::string_view Document::keep(std::string_view text) {
    if (text.empty()) return {};
    auto* kept = static_cast<char*>(memory_->allocate(text.size(), 1));
    std::ranges::copy(text, kept);
    return {kept, text.size()};
}

bool is_void_element(Hash tag) {
    switch (tag) {
        case "area"_hash:
        case "base"_hash:
        case "br"_hash:
        case "col"_hash:
        case "embed"_hash:
        case "hr"_hash:
        case "img"_hash:
        case "input"_hash:
        case "link"_hash:
        case "meta"_hash:
        case "param"_hash:
        case "source"_hash:
        case "track"_hash:
        case "wbr"_hash:
            return true;
        default:
            return false;
    }
}

bool is_block_element(Hash tag) {
    static constexpr std::array blocks{
        "p"_hash,          "div"_hash,    "li"_hash,      "ul"_hash,         "ol"_hash,      "pre"_hash,
        "blockquote"_hash, "h1"_hash,     "h2"_hash,      "h3"_hash,         "h4"_hash,      "h5"_hash,
        "h6"_hash,         "hr"_hash,     "table"_hash,   "tr"_hash,         "dl"_hash,      "dt"_hash,
        "dd"_hash,         "aside"_hash,  "article"_hash, "section"_hash,    "header"_hash,  "footer"_hash,
        "nav"_hash,        "main"_hash,   "figure"_hash,  "figcaption"_hash, "details"_hash, "summary"_hash,
        "fieldset"_hash,   "legend"_hash, "form"_hash,    "address"_hash,    "center"_hash,  "caption"_hash};
    return std::ranges::contains(blocks, tag);
}

}  // namespace threadsift::ingest
