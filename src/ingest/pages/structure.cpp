// Finding the posts of a site that no engine fits. They are the elements of one kind that hold the page's prose and
// little else, each with a name and a date beside it.
#include <algorithm>
#include <cmath>
#include <map>

#include <re2/re2.h>

#include "ingest/html/node_text.hpp"
#include "ingest/pages/sheet.hpp"

namespace threadsift::ingest {
namespace {

constexpr std::size_t longest_label = 70;
constexpr double label_cost = 25;        // in letters of prose, for each name, date or repeated label in a body
constexpr double length_power = 0.6;     // many posts outweigh one long notice
constexpr double shortest_opening = 30;  // letters
constexpr std::size_t opening_letters = 40;

struct Tally {
    double prose = 0;
    double linked = 0;  // letters of links too long to be a name or a button
    double labels = 0;
    double names = 0;
    double dates = 0;

    Tally operator+(const Tally& other) const {
        return {prose + other.prose, linked + other.linked, labels + other.labels, names + other.names,
                dates + other.dates};
    }
    Tally operator-(const Tally& other) const {
        return {prose - other.prose, linked - other.linked, labels - other.labels, names - other.names,
                dates - other.dates};
    }
    double purity() const { return (prose + 1) / (prose + 1 + label_cost * (labels + names + dates)); }
};

bool is_margin(const Node& node, const Node& root) {
    static const RE2 names(
        R"((?i)(?:^|[\s_-])(?:sidebar|related|similar|recommended|cookies?|modal|breadcrumbs?)(?:$|[\s_-]))");
    static const Selector page_footer(
        "body > :is(footer, .footer), body > * > :is(footer, .footer), #footer, #page-footer, .site-footer");
    if (node.tag == "nav"_hash || is_unseen(node)) return true;
    if (page_footer.matches(node) && root.end() - node.end() < root.size / 4) return true;
    if (!RE2::PartialMatch(node.attribute("class"), names) && !RE2::PartialMatch(node.attribute("id"), names))
        return false;
    static const Selector centre("h1, main, [itemprop~=text]");
    // A wrapper of the whole page may be named after its sidebar.
    return 3 * node.size < root.size && centre.first(node.subtree()) == nullptr;
}

// Running sums over the nodes of a page, so that any element's tally is one subtraction.
class Survey {
public:
    explicit Survey(const Sheet& sheet) : root_(sheet.root) {
        std::map<std::string, int> repeats;
        for (const Node& node : root_.subtree()) {
            if (node.is_text()) ++repeats[line_text(node)];
        }
        const Node* margin_end = &root_;
        const Node* link_end = &root_;
        const Node* quote_end = &root_;
        const Node* noise_end = &root_;
        for (const Node& node : root_.subtree()) {
            Tally own;
            if (!node.is_text() && &node >= margin_end) {
                const Part part = part_of(node, sheet.engine);
                if (is_margin(node, root_)) margin_end = node.end();
                if (node.tag == "a"_hash) link_end = node.end();
                if (part == Part::quote || part == Part::code) quote_end = std::max(quote_end, node.end());
                if (part == Part::noise && node.tag != "noscript"_hash) noise_end = std::max(noise_end, node.end());
            }
            const std::string text = line_text(Node{.text = node.text});
            const auto letters = static_cast<double>(text.size());
            if (&node < margin_end || (node.is_text() && text.size() < 3)) {
                own = {};
            } else if (&node < quote_end) {
                own.prose = std::min(letters, label_cost) / 4;
            } else if (text.size() <= longest_label && !time_in(node, sheet.dates).empty()) {
                own.dates = 1;
            } else if (!node.is_text()) {
                own.names =
                    (matches_any(sheet.engine.author, node) || follows_by(node)) && !line_text(node).starts_with('@')
                        ? 1
                        : 0;
            } else if (&node < noise_end || repeats[text] > 2) {
                own.labels = 0.5;
            } else if (&node < link_end) {
                own.linked = letters > 20 ? letters : 0;
                own.prose = 0.1 * letters;
            } else {
                own.prose = letters;
            }
            sums_.push_back(sums_.back() + own);
        }
    }

    Tally between(const Node* start, const Node* end) const { return sums_[end - &root_] - sums_[start - &root_]; }
    Tally of(const Node& node) const { return between(&node, node.end()); }

private:
    const Node& root_;
    std::vector<Tally> sums_{Tally()};
};

std::string without_digits(std::string_view name) {
    std::string kept(name);
    std::erase_if(kept, [](char letter) { return letter >= '0' && letter <= '9'; });
    return kept;
}

// The kinds that an element is of: by each of its classes, its id without the number, and so on.
std::vector<std::string> own_kinds(const Node& node) {
    std::vector<std::string> kinds;
    any_word(node.attribute("class"), [&](std::string_view word) {
        kinds.push_back('.' + without_digits(word));
        return false;
    });
    if (kinds.size() > 1) kinds.push_back('=' + without_digits(node.attribute("class")));
    for (const char* name : {"id", "itemprop", "data-role", "data-testid", "component", "slot"}) {
        if (const std::string_view value = node.attribute(name); !value.empty())
            kinds.push_back(name + ('=' + without_digits(value)));
    }
    return kinds;
}

std::map<std::string, Nodes> group_by_kind(const Node& root) {
    std::map<std::string, Nodes> groups;
    for (const Node& node : root.descendants()) {
        if (node.size == 1 || node.tag == "a"_hash) continue;
        const std::vector<std::string> kinds = own_kinds(node);
        const std::vector<std::string> above = own_kinds(*node.parent());
        const std::string parent = above.empty() ? std::string(node.parent()->name) : above.front();
        const auto join = [&](const std::string& kind) {
            Nodes& group = groups[kind];
            if (group.empty() || !group.back()->contains(node)) group.push_back(&node);
        };
        for (const std::string& kind : kinds) join(kind);
        join(parent + '>' + std::string(node.name) + (kinds.empty() ? "" : kinds.front()));
        if (!kinds.empty()) continue;
        const Node* before = node.previous_element();
        join(parent + '>' + std::string(before == nullptr ? "" : before->name) + '+' + std::string(node.name));
    }
    return groups;
}

struct Group {
    Nodes bodies;
    double score = 0;
};

// Members with neither a name nor a date beside them, or with far more links than words, are not posts.
Group judge(const std::string& kind, const Nodes& members, const Survey& survey) {
    static const RE2 likely(R"((?i)(?:content|body|text|message|msg|cooked|prose|post|comment)[^>]*$)");
    const Nodes ancestors = own_ancestors(members);
    Group group;
    std::size_t signed_posts = 0;
    for (std::size_t at = 0; at < members.size(); ++at) {
        const Tally body = survey.of(*members[at]);
        Tally beside = survey.of(*ancestors[at]) - body;
        double fit = 1;
        if (const Node* row = ancestors[at]->previous_element();
            beside.names + beside.dates == 0 && row != nullptr && (at == 0 || row >= ancestors[at - 1]->end())) {
            beside = survey.of(*row);
            fit = 0.7;
        }
        if (beside.names + beside.dates == 0 && (at > 0 || body.prose < shortest_opening)) continue;
        signed_posts += beside.names + beside.dates > 0 ? 1 : 0;
        fit *= 0.1 + (beside.names > 0 ? 0.45 : 0) + (beside.dates > 0 ? 0.45 : 0);
        // Prose or a headline left beside the body means that it is only a part of a post, or a teaser for one.
        const double share =
            (body.prose + label_cost) / (body.prose + label_cost + 0.25 * (beside.prose + 2 * beside.linked));
        group.score += std::pow(body.prose, length_power) * body.purity() * std::sqrt(share) * fit;
        group.bodies.push_back(members[at]);
    }
    if (signed_posts == 0 || group.bodies.size() < 2) return {};
    group.score *= static_cast<double>(group.bodies.size()) / static_cast<double>(members.size());
    if (RE2::PartialMatch(kind, likely)) group.score *= 1.15;
    return group;
}

// The tightest element around the prose of a stretch of the page, if it has a name and a date to go with it.
const Node* lone_body(const Node* start, const Node* end, const Survey& survey, const std::string& opening) {
    const Node* best = nullptr;
    double best_score = 0;
    for (const Node* node = start; node < end; ++node) {
        if (node->is_text() || node->end() > end || !(is_block_element(node->tag) || node->tag == "td"_hash)) continue;
        const Tally body = survey.of(*node);
        const Tally beside = survey.between(start, end) - body;
        const double score = body.prose * std::pow(body.purity(), 3);
        if (body.prose < shortest_opening || score < best_score || (node->name.size() == 2 && node->name[0] == 'h'))
            continue;
        const bool announced = !opening.empty() && bare_letters(line_text(*node)).contains(opening);
        if ((beside.names > 0 ? 1 : 0) + (beside.dates > 0 ? 1 : 0) + (announced ? 1 : 0) < 2) continue;
        best = node;
        best_score = score;
    }
    return best;
}

const Node* last_heading(const Node& root, const Node* end) {
    static const Selector heading("h1");
    const Nodes found = heading.all({&root, end});
    return found.empty() ? nullptr : found.back();
}

}  // namespace

Places places_by_structure(const Sheet& sheet, std::string_view opening) {
    const Survey survey(sheet);
    Group best;
    for (const auto& [kind, members] : group_by_kind(sheet.root)) {
        if (members.size() < 2) continue;
        if (Group group = judge(kind, members, survey); group.score > best.score) best = std::move(group);
    }
    const std::string start = bare_letters(opening).substr(0, opening_letters);
    const auto holds_opening = [&](const Node* body) {
        return !start.empty() && bare_letters(line_text(*body)).contains(start);
    };

    const Node* heading = last_heading(sheet.root, best.bodies.empty() ? sheet.root.end() : best.bodies[0]);
    const Node* lone = lone_body(heading == nullptr ? &sheet.root : heading, sheet.root.end(), survey, start);
    const auto overlaps = [&](const Node* body) { return lone->contains(*body) || body->contains(*lone); };
    if (lone != nullptr && std::ranges::none_of(best.bodies, overlaps) &&
        best.score < 0.25 * std::pow(survey.of(*lone).prose, length_power)) {
        return places_of({lone}, sheet);
    }
    if (best.bodies.empty()) return {};

    // The opening may be laid out unlike its replies.
    if (heading != nullptr && !holds_opening(best.bodies[0])) {
        const Node* first_reply = own_ancestors(best.bodies)[0];
        if (const Node* body = lone_body(heading, first_reply, survey, start))
            best.bodies.insert(best.bodies.begin(), body);
    }
    return places_of(best.bodies, sheet);
}

}  // namespace threadsift::ingest
