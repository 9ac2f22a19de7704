#include "ingest/html/selector.hpp"

#include <algorithm>
#include <cctype>

#include "core/error.hpp"

namespace threadsift::ingest {

class Selector::Parser {
public:
    explicit Parser(std::string_view css) : css_(css), rest_(css) {}

    Selector whole() {
        Selector selector = list();
        expect(rest_.empty());
        return selector;
    }

private:
    void expect(bool holds) const {
        if (!holds) throw Error("the selector '{}' is not understood at '{}'", css_, rest_);
    }

    bool take(std::string_view start) {
        if (!rest_.starts_with(start)) return false;
        rest_.remove_prefix(start.size());
        return true;
    }

    std::string take(std::size_t size) {
        std::string taken(rest_.substr(0, size));
        rest_.remove_prefix(taken.size());
        return taken;
    }

    void skip_spaces() { take(rest_.find_first_not_of(' ')); }

    std::string name() {
        const auto fits = [](unsigned char byte) {
            return std::isalnum(byte) != 0 || byte == '-' || byte == '_' || byte > 127;
        };
        std::string taken = take(std::ranges::find_if_not(rest_, fits) - rest_.begin());
        expect(!taken.empty());
        return taken;
    }

    Test attribute() {
        Test test{.kind = Test::Kind::attribute, .name = name()};
        if (take("]")) return test;
        expect(!rest_.empty() && std::string_view("=~^$*").contains(rest_[0]));
        test.relation = take(1)[0];
        expect(test.relation == '=' || take("="));
        const std::string end = take("'") ? "']" : take("\"") ? "\"]" : "]";
        test.value = take(rest_.find(end));
        expect(take(end));
        return test;
    }

    Test around(Test::Kind kind) {
        Test test{.kind = kind, .inner = {list()}};
        expect(take(")"));
        return test;
    }

    Test test() {
        if (take("#")) return {Test::Kind::attribute, "id", '=', name()};
        if (take(".")) return {Test::Kind::attribute, "class", '~', name()};
        if (take("[")) return attribute();
        if (take(":not(")) return around(Test::Kind::is_not);
        if (take(":is(")) return around(Test::Kind::is);
        if (take(":has(")) return around(Test::Kind::has);
        if (take(":first-child")) return {Test::Kind::first_child};
        return {Test::Kind::tag, name()};
    }

    bool at_any(std::string_view marks) const { return rest_.empty() || marks.contains(rest_[0]); }

    Selector list() {
        Selector selector;
        do {
            Chain& chain = selector.chains_.emplace_back();
            for (skip_spaces(); !at_any(",)"); skip_spaces()) {
                Step step{.combinator = take(">") ? '>' : take("+") ? '+' : ' '};
                expect(step.combinator == ' ' || !chain.empty());
                skip_spaces();
                if (!take("*")) step.tests.push_back(test());
                while (!at_any(" ,)>+")) step.tests.push_back(test());
                chain.push_back(std::move(step));
            }
            expect(!chain.empty());
        } while (take(","));
        return selector;
    }

    std::string_view css_;
    std::string_view rest_;
};

Selector::Selector(std::string_view css) : Selector(Parser(css).whole()) {}

bool Selector::passes(const Test& test, const Node& node) {
    switch (test.kind) {
        case Test::Kind::tag:
            return node.name == test.name;
        case Test::Kind::is:
            return test.inner[0].matches(node);
        case Test::Kind::is_not:
            return !test.inner[0].matches(node);
        case Test::Kind::has:
            return test.inner[0].first(node.descendants()) != nullptr;
        case Test::Kind::first_child:
            return node.previous_element() == nullptr;
        case Test::Kind::attribute:
            break;
    }
    const Attribute* attribute = node.find_attribute(test.name);
    if (attribute == nullptr) return false;
    switch (test.relation) {
        case '=':
            return attribute->value == test.value;
        case '~':
            return attribute->value.contains(test.value) && has_word(attribute->value, test.value);
        case '^':
            return attribute->value.starts_with(test.value);
        case '$':
            return attribute->value.ends_with(test.value);
        default:
            return attribute->value.contains(test.value);
    }
}

// Once a search has reached the root in vain, starting it again from higher up cannot help.
Selector::Match Selector::match(std::span<const Step> steps, const Node& node) {
    const Step& last = steps.back();
    if (!std::ranges::all_of(last.tests, [&](const Test& test) { return passes(test, node); })) return Match::not_here;
    if (steps.size() == 1) return Match::yes;
    const auto before = steps.first(steps.size() - 1);
    if (last.combinator == '+') {
        const Node* previous = node.previous_element();
        return previous == nullptr ? Match::not_here : match(before, *previous);
    }
    for (const Node* above = node.parent(); above != nullptr; above = above->parent()) {
        const Match found = match(before, *above);
        if (found != Match::not_here || last.combinator == '>') return found;
    }
    return Match::nowhere_above;
}

bool Selector::matches(const Node& node) const {
    return !node.is_text() &&
           std::ranges::any_of(chains_, [&](const Chain& chain) { return match(chain, node) == Match::yes; });
}

const Node* Selector::first(std::span<const Node> nodes) const {
    const auto found = std::ranges::find_if(nodes, [&](const Node& node) { return matches(node); });
    return found == nodes.end() ? nullptr : &*found;
}

Nodes Selector::all(std::span<const Node> nodes) const {
    Nodes found;
    for (const Node& node : nodes) {
        if (matches(node)) found.push_back(&node);
    }
    return found;
}

const Node* Selector::closest(const Node& node) const {
    const Node* above = &node;
    while (above != nullptr && !matches(*above)) above = above->parent();
    return above;
}

}  // namespace threadsift::ingest
