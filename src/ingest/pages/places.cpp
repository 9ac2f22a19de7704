// Finding the posts of a page by selectors.
#include <algorithm>

#include "ingest/pages/sheet.hpp"

namespace threadsift::ingest {
namespace {

// A lone post has no neighbour to bound it, so it reaches up to its author and time.
Place lone_place(const Node& body, const Sheet& sheet) {
    constexpr int reach = 8;
    Place best{body.subtree(), &body};
    int best_found = 0;
    const Node* above = body.parent();
    for (int step = 0; step < reach && above != nullptr && above->tag != "html"_hash && best_found < 2;
         ++step, above = above->parent()) {
        const Place place{above->subtree(), &body};
        const int found =
            (find_author(place, sheet.engine).empty() ? 0 : 1) + (find_time(place, sheet).empty() ? 0 : 1);
        if (found > best_found) best = place;
        best_found = std::max(found, best_found);
    }
    return best;
}

// Some layouts put a post's heading in the row before it, with no element around the two.
void take_in_headings(Places& places, const Sheet& sheet) {
    const auto has_author = [&](const Place& place) { return !find_author(place, sheet.engine).empty(); };
    if (2 * std::ranges::count_if(places, has_author) > std::ssize(places)) return;
    const Node* taken = nullptr;
    for (Place& place : places) {
        const Node* end = &place.region.back() + 1;
        const Node* before = place.region.front().previous_element();
        for (int rows = 0; rows < 2 && before != nullptr && (taken == nullptr || before >= taken) && !has_author(place);
             ++rows) {
            place.region = {before, end};
            before = before->previous_element();
        }
        taken = end;
    }
}

Places places_within(const Nodes& bodies, const Selector& post) {
    Places places;
    for (const Node* body : bodies) {
        const Node* around = post.closest(*body);
        if (around == nullptr || (!places.empty() && places.back().region.data() == around)) continue;
        // A reply may be nested in the post that it answers.
        if (!places.empty() && places.back().region.front().contains(*around) && places.back().body < around) {
            places.back().region = {places.back().region.data(), around};
        }
        if (places.empty() || !around->contains(*places.back().body)) places.push_back({around->subtree(), body});
    }
    return places;
}

}  // namespace

Nodes outermost(const Nodes& nodes) {
    Nodes outer;
    for (const Node* node : nodes) {
        if (outer.empty() || !outer.back()->contains(*node)) outer.push_back(node);
    }
    return outer;
}

Nodes own_ancestors(const Nodes& members) {
    Nodes ancestors;
    for (std::size_t at = 0; at < members.size(); ++at) {
        const auto is_shared = [&](const Node& above) {
            return (at > 0 && above.contains(*members[at - 1])) ||
                   (at + 1 < members.size() && above.contains(*members[at + 1]));
        };
        const Node* highest = members[at];
        while (highest->parent() != nullptr && !is_shared(*highest->parent())) highest = highest->parent();
        ancestors.push_back(highest);
    }
    return ancestors;
}

Places places_of(const Nodes& bodies, const Sheet& sheet) {
    if (bodies.size() == 1) return {lone_place(*bodies[0], sheet)};
    const Nodes ancestors = own_ancestors(bodies);
    Places places;
    for (std::size_t at = 0; at < bodies.size(); ++at) places.push_back({ancestors[at]->subtree(), bodies[at]});
    take_in_headings(places, sheet);
    // The opening is often set apart, in a box that also holds the page's heading or in one that holds every reply.
    if (!places.empty() &&
        (find_author(places[0], sheet.engine).empty() || ancestors[0]->parent() != ancestors[1]->parent())) {
        const Place near = lone_place(*bodies[0], sheet);
        const Node* end = std::min(&near.region.back() + 1, places[1].region.data());
        if (near.region.size() > bodies[0]->size && end >= bodies[0]->end())
            places[0].region = {near.region.data(), end};
    }
    return places;
}

Places places_by_engine(const Sheet& sheet) {
    const Nodes bodies = outermost(first_matches(sheet.engine.body, sheet.root.subtree()));
    for (const Pick& post : sheet.engine.post) {
        Places places = places_within(bodies, post.selector);
        for (Place& place : places) {
            const Node* before = place.region.front().previous_element();
            if (before != nullptr && matches_any(sheet.engine.heading, *before))
                place.region = {before, &place.region.back() + 1};
        }
        if (!places.empty()) return places;
    }
    return places_of(bodies, sheet);
}

Places places_by_microdata(const Sheet& sheet) {
    static const Selector text(
        "[itemprop~=text]:not(meta), [itemprop~=articleBody]:not(meta), [itemprop~=commentText]");
    static const Selector item(
        "[itemtype$=/Question], [itemtype$=/Answer], [itemtype$=/Comment], [itemtype$=Posting], "
        "[itemtype$=/UserComments]");
    static const Selector answer("[itemtype$=/Answer]");
    static const Selector remark("[itemtype$=/Comment]");
    // Beside answers, comments are remarks in the margin.
    const bool has_answers = answer.first(sheet.root.subtree()) != nullptr;
    Nodes bodies = outermost(text.all(sheet.root.subtree()));
    std::erase_if(bodies, [&](const Node* body) {
        const Node* around = item.closest(*body);
        return around == nullptr || (has_answers && remark.matches(*around));
    });
    return places_of(bodies, sheet);
}

bool in_a_body(const Places& places, const Node& node) {
    const auto after = std::ranges::upper_bound(places, &node, {}, &Place::body);
    return after != places.begin() && std::prev(after)->body->contains(node);
}

}  // namespace threadsift::ingest
