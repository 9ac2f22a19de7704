// Discourse, through its JSON: the whole forum, a category, a tag or one topic.
#include <memory>
#include <set>

#include <fmt/ranges.h>
#include <re2/re2.h>

#include "ingest/crawl/site.hpp"
#include "ingest/formats/apis.hpp"
#include "ingest/json_records.hpp"

namespace threadsift::ingest {
namespace {

constexpr std::size_t posts_a_request = 20;

// A forum may live under a path of its own.
struct Scope {
    std::string root;
    std::string list = "/latest";
    std::string topic;
};

Scope scope_of(const Address& address) {
    static const RE2 parts(R"((.*?)(/(?:t|c|tags?|latest|top|new|hot|categories|login)(?:/.*?)?)?(?:\.json)?/?)");
    static const RE2 topic(R"(^/t/(?:[^/]*[^/\d][^/]*/)?(\d+))");
    Scope scope;
    std::string rest;
    RE2::FullMatch(address.path(), parts, &scope.root, &rest);
    scope.root.insert(0, address.origin());
    if (rest.starts_with("/c/") || rest.starts_with("/tag/") || rest.starts_with("/tags/")) scope.list = rest;
    RE2::PartialMatch(rest, topic, &scope.topic);
    return scope;
}

Lead lead_of(const Json& topic, const std::string& root) {
    const std::string id = text_at(topic, "id");
    return {{.key = id,
             .address = fmt::format("{}/t/{}.json", root, id),
             .active = std::max(parse_time(time_at(topic, "bumped_at")), parse_time(time_at(topic, "last_posted_at"))),
             .stamp = stamp_of(topic, {"bumped_at", "last_posted_at", "posts_count", "highest_post_number",
                                       "has_accepted_answer", "title", "category_id"})}};
}

// It fits only while the posts that it counts, and the accepted answer, stay the same.
std::string bookmark_of(const Json& topic, std::size_t posts) {
    Hash start = hash_bytes(stamp_of(topic, {"accepted_answer"}));
    for (const Json& id : list_at(member(topic, "post_stream"), "stream") | std::views::take(posts))
        start = combine(start, hash_bytes(dump(id)));
    return fmt::format("{} {:x}", posts, start);
}

class Discourse {
public:
    Discourse(Fetcher& fetcher, std::string root) : fetcher_(fetcher), root_(std::move(root)) {}

    Listing list(const std::string& address) {
        Reply reply = fetcher_.get(address, Fetcher::Accept::json);
        const Json page = reply.json();
        if (page.contains("post_stream")) {
            Lead lead = lead_of(page, root_);
            lead.stamp.clear();
            fetcher_.put_back(lead.address, std::move(reply));
            return {.leads = {std::move(lead)}};
        }
        const Json& topics = member(page, "topic_list");
        Listing listing;
        for (const Json& topic : required_list(member(topics, "topics"), address))
            listing.leads.push_back(lead_of(topic, root_));
        if (const std::string more = text_at(topics, "more_topics_url"); !more.empty()) {
            listing.next = parse_address(more, reply.address).transform(&Address::text).value_or("");
        }
        return listing;
    }

    Fetched fetch(const Lead& lead, const Held& held) {
        Json topic = fetcher_.get_json(lead.address);
        Json posts = required_list(member(member(topic, "post_stream"), "posts"), lead.address);
        std::set<std::string> have;
        for (const Json& post : posts) have.insert(text_at(post, "id"));
        const auto take = [&](const std::string& address) {
            const Json more = fetcher_.get_json(address);
            const std::size_t before = posts.size();
            for (const Json& post : required_list(member(member(more, "post_stream"), "posts"), address)) {
                if (have.insert(text_at(post, "id")).second) posts.push_back(post);
            }
            return posts.size() > before;
        };

        const Json& stream = list_at(member(topic, "post_stream"), "stream");
        Fetched fetched{.bookmark = bookmark_of(topic, stream.size())};
        if (stream.empty()) {
            // A topic of 10,000 posts comes without its stream of ids.
            int page = 1;
            const auto next_page = [&] {
                return posts.size() < count_at(topic, "posts_count") ? fmt::format("{}?page={}", lead.address, ++page)
                                                                     : "";
            };
            for_each_page(next_page(), [&](const std::string& address) {
                try {
                    return take(address) ? next_page() : "";
                } catch (const Miss& miss) {
                    if (miss.cause != Miss::Cause::gone) throw;
                    return std::string();
                }
            });
        }
        std::size_t known = std::strtoul(held.bookmark.c_str(), nullptr, 10);
        if (held.bookmark != bookmark_of(topic, known)) known = 0;
        std::vector<std::string> wanted;
        for (const Json& id : stream | std::views::drop(known)) {
            if (!have.contains(dump(id))) wanted.push_back(dump(id));
        }
        for (const auto ids : wanted | std::views::chunk(posts_a_request)) {
            take(fmt::format("{}/t/{}/posts.json?post_ids%5B%5D={}", root_, lead.key,
                             fmt::join(ids, "&post_ids%5B%5D=")));
        }
        if (const auto absent =
                std::ranges::count_if(wanted, [&](const std::string& id) { return !have.contains(id); })) {
            fetched.lacking = fmt::format("the forum did not send {} of its posts", absent);
        }

        topic["post_stream"]["posts"] = std::move(posts);
        fetched.harvest = read_or_miss(lead.address, [&] { return from_discourse(topic, root_); });
        categories_.apply(fetched.harvest, [&] {
            return from_discourse(fetcher_.get_json(root_ + "/categories.json?include_subcategories=true"), root_);
        });
        return fetched;
    }

private:
    Fetcher& fetcher_;
    std::string root_;
    ForumNames categories_;
};

}  // namespace

std::string discourse_start(const Address& address) {
    const Scope scope = scope_of(address);
    return scope.root + (scope.topic.empty() ? scope.list : "/t/" + scope.topic) + ".json";
}

Site discourse_site(Fetcher& fetcher, const Address& address, const std::string& token) {
    if (const std::size_t colon = token.rfind(':'); colon != std::string::npos) {
        fetcher.sign({"Api-Username: " + token.substr(0, colon), "Api-Key: " + token.substr(colon + 1)});
    } else if (!token.empty()) {
        fetcher.sign({"Api-Key: " + token});
    }
    const auto forum = std::make_shared<Discourse>(fetcher, scope_of(address).root);
    return {.source = address.host,
            .start = discourse_start(address),
            .list = std::bind_front(&Discourse::list, forum),
            .fetch = std::bind_front(&Discourse::fetch, forum)};
}

}  // namespace threadsift::ingest
