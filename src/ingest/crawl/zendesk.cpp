// A Zendesk community, through its API: all of it, one of its topics (sub-forums), or one post.
#include <memory>

#include <openssl/evp.h>
#include <re2/re2.h>

#include "ingest/crawl/site.hpp"
#include "ingest/formats/apis.hpp"
#include "ingest/json_records.hpp"

namespace threadsift::ingest {
namespace {

// Without it, paging is by offset and ends after 10,000 records.
constexpr std::string_view by_cursor = "?page%5Bsize%5D=100";

std::string api_of(const Address& address) { return address.origin() + "/api/v2/community"; }

std::string next_in(const Json& reply) {
    return is_true(member(reply, "meta"), "has_more") ? text_at(member(reply, "links"), "next")
                                                      : text_at(reply, "next_page");
}

std::string base64(const std::string& bytes) {
    std::vector<unsigned char> text(4 * (bytes.size() / 3 + 1) + 1);
    const int size = EVP_EncodeBlock(text.data(), reinterpret_cast<const unsigned char*>(bytes.data()),
                                     static_cast<int>(bytes.size()));
    return {text.begin(), text.begin() + size};
}

class Zendesk {
public:
    Zendesk(Fetcher& fetcher, std::string api) : fetcher_(fetcher), api_(std::move(api)) {}

    Listing list(const std::string& address) {
        const Json page = fetcher_.get_json(address);
        // The order that is asked for is not promised with cursors, so every page is read.
        Listing listing{.next = next_in(page), .newest_first = false};
        const Json posts =
            page.contains("post") ? Json::array({page["post"]}) : Json(required_list(member(page, "posts"), address));
        for (const Json& post : posts) {
            const std::string id = text_at(post, "id");
            listing.leads.push_back({{.key = id,
                                      .address = fmt::format("{}/posts/{}/comments.json{}", api_, id, by_cursor),
                                      .active = parse_time(time_at(post, "updated_at")),
                                      .stamp = stamp_of(post, {"updated_at", "comment_count", "status"})},
                                     post});
        }
        return listing;
    }

    Fetched fetch(const Lead& lead, const Held& /*held*/) {
        Json records = count_at(lead.record, "comment_count") > 0 ? all_of(lead.address, "comments") : Json::array();
        std::stable_sort(records.begin(), records.end(), [](const Json& one, const Json& other) {
            return parse_time(time_at(one, "created_at")) < parse_time(time_at(other, "created_at"));
        });
        records.insert(records.begin(), lead.record);
        Fetched fetched{joined(read_or_miss(lead.address, [&] { return from_zendesk(records); }))};
        topics_.apply(fetched.harvest,
                      [&] { return from_zendesk(all_of(fmt::format("{}/topics.json{}", api_, by_cursor), "topics")); });
        return fetched;
    }

private:
    Json all_of(const std::string& first, std::string_view kind) {
        Json records = Json::array();
        for_each_page(first, [&](const std::string& address) {
            const Json page = fetcher_.get_json(address);
            for (const Json& record : required_list(member(page, kind), address)) records.push_back(record);
            return member(page, kind).empty() ? "" : next_in(page);
        });
        return records;
    }

    Fetcher& fetcher_;
    std::string api_;
    ForumNames topics_;
};

}  // namespace

std::string zendesk_start(const Address& address) {
    static const RE2 topic(R"(/community(/topics/\d+))");
    static const RE2 post(R"(/community(/posts/\d+))");
    std::string part;
    if (RE2::PartialMatch(address.target, post, &part)) return api_of(address) + part + ".json";
    RE2::PartialMatch(address.target, topic, &part);
    return fmt::format("{}{}/posts.json{}&sort_by=recent_activity", api_of(address), part, by_cursor);
}

Site zendesk_site(Fetcher& fetcher, const Address& address, const std::string& token) {
    if (!token.empty())
        fetcher.sign(
            {token.contains("/token:") ? "Authorization: Basic " + base64(token) : "Authorization: Bearer " + token});
    const auto forum = std::make_shared<Zendesk>(fetcher, api_of(address));
    return {.source = address.host,
            .start = zendesk_start(address),
            .list = std::bind_front(&Zendesk::list, forum),
            .fetch = std::bind_front(&Zendesk::fetch, forum)};
}

}  // namespace threadsift::ingest
