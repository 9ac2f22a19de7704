// A Zendesk community. What it calls a post is a thread's opening, and a topic is a sub-forum.
#include <re2/re2.h>

#include "ingest/format.hpp"
#include "ingest/formats/apis.hpp"
#include "ingest/html/post_text.hpp"
#include "ingest/json_records.hpp"

namespace threadsift::ingest {
namespace {

bool is_post(const Json& record) {
    return record.contains("details") && record.contains("title") && record.contains("author_id");
}
bool is_comment(const Json& record) {
    return record.contains("post_id") && record.contains("body") && record.contains("author_id");
}
bool is_topic(const Json& record) {
    return record.contains("name") && text_at(record, "html_url").contains("/community/topics/");
}

// What an envelope holds; null for anything else.
const Json& contents_of(const Json& reply) {
    for (const char* key : {"posts", "post", "comments", "comment", "topics", "topic"}) {
        if (const Json& inner = member(reply, key); inner.is_structured()) return inner;
    }
    return member(reply, "posts");
}

bool is_zendesk(const Json& record) {
    if (is_post(record) || is_comment(record) || is_topic(record)) return true;
    const Json& inner = contents_of(record);
    // The comments of a post that has none.
    if (inner.empty())
        return inner.is_array() && (record.contains("next_page") || member(record, "meta").contains("has_more"));
    return is_zendesk(inner.is_array() ? inner.front() : inner);
}

// The name is known only where the users were loaded beside the records; the id is always, so it is the author.
Post read_post(const Json& record, std::string_view body) {
    Post post{.id = text_at(record, "id"),
              .author = text_at(record, "author_id"),
              .time = time_at(record, "created_at"),
              .score = number_at(record, "vote_sum")};
    set_text(post, post_text(text_at(record, body)));
    return post;
}

// The same for a post and for its comments: without the title or the comment's own part.
std::string thread_address(const Json& record) {
    static const RE2 address("(https?://.*/posts/\\d+).*");
    std::string url = text_at(record, "html_url");
    RE2::FullMatch(std::string(url), address, &url);
    return url;
}

void add_post(const Json& record, Harvest& harvest) {
    Thread& thread = harvest.threads.emplace_back(
        Thread{.id = text_at(record, "id"), .title = text_at(record, "title"), .url = thread_address(record)});
    if (const std::string topic = text_at(record, "topic_id"); !topic.empty()) thread.forum = "topic " + topic;
    if (const std::string status = text_at(record, "status"); !status.empty() && status != "none")
        thread.extra["status"] = status;
    thread.posts.push_back(read_post(record, "details"));
    harvest.tallies.push_back({thread.id, count_at(record, "comment_count"), 0});
}

void add_comment(const Json& record, Harvest& harvest) {
    Thread& thread = harvest.threads.emplace_back(
        Thread{.id = text_at(record, "post_id"), .url = thread_address(record), .opening_missing = true});
    Post& post = thread.posts.emplace_back(read_post(record, "body"));
    // Only a moderator or an agent can mark a comment as the official one.
    if (is_true(record, "official")) post.accepted = post.staff = true;
    harvest.tallies.push_back({thread.id, 0, 1});
}

void add_reply(const Json& reply, Harvest& harvest) {
    if (reply.is_array()) {
        for (const Json& item : reply) add_reply(item, harvest);
    } else if (is_post(reply) && !text_at(reply, "id").empty()) {
        add_post(reply, harvest);
    } else if (is_comment(reply) && !text_at(reply, "post_id").empty()) {
        add_comment(reply, harvest);
    } else if (is_topic(reply)) {
        harvest.forum_names.emplace_back("topic " + text_at(reply, "id"), text_at(reply, "name"));
    } else if (const Json& inner = contents_of(reply); inner.is_structured()) {
        add_reply(inner, harvest);
    } else {
        harvest.faults.emplace_back("neither a Zendesk post nor a comment on one");
    }
}

void read(Input& input, Intake& intake) {
    harvest_records(input, json_cutter(input), intake,
                    [](const Record& record) { return from_zendesk(parse_record(record.text)); });
}

}  // namespace

Harvest from_zendesk(const Json& reply) {
    Harvest harvest;
    add_reply(reply, harvest);
    return harvest;
}

Format zendesk_format() {
    return {"zendesk", [](const Sample& sample) { return sample.any_record(is_zendesk); }, read};
}

}  // namespace threadsift::ingest
