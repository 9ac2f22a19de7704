// CSS selectors: tags, #id, .class, [name], [name=value] with ~= ^= $= *=, the combinators space > +, lists, and
// :not(), :is(), :has() and :first-child.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ingest/html/document.hpp"

namespace threadsift::ingest {

using Nodes = std::vector<const Node*>;

class Selector {
public:
    // Throws when `css` is not understood.
    explicit Selector(std::string_view css);

    bool matches(const Node& node) const;
    const Node* first(std::span<const Node> nodes) const;
    Nodes all(std::span<const Node> nodes) const;
    const Node* closest(const Node& node) const;  // itself or an ancestor

private:
    class Parser;
    struct Test {
        enum class Kind { tag, attribute, is, is_not, has, first_child } kind = Kind::tag;
        std::string name;
        char relation = 0;  // '=', the mark before it, or none
        std::string value;
        std::vector<Selector> inner;
    };
    struct Step {
        char combinator = ' ';  // to the step before
        std::vector<Test> tests;
    };
    using Chain = std::vector<Step>;
    enum class Match { yes, not_here, nowhere_above };

    Selector() = default;
    static bool passes(const Test& test, const Node& node);
    static Match match(std::span<const Step> steps, const Node& node);

    std::vector<Chain> chains_;
};

}  // namespace threadsift::ingest
