// GitHub issues and their comments, from the REST API or from `gh issue list --json`, which spells keys in camel case.
#include <re2/re2.h>

#include "core/strings.hpp"
#include "core/thread_json.hpp"
#include "ingest/format.hpp"
#include "ingest/formats/apis.hpp"
#include "ingest/json_records.hpp"
#include "ingest/limits.hpp"

namespace threadsift::ingest {
namespace {

constexpr std::string_view pull_request_comment = "pull request comment";
constexpr std::size_t comments_of_gh = 100;

bool is_issue(const Json& record) { return number_at(record, "number") && record.contains("title"); }
bool is_comment(const Json& record) {
    return record.contains("issue_url") && record.contains("body") && !record.contains("number");
}
bool is_github(const Json& record) {
    const Json& found = list_at(record, "items");
    return is_issue(record) || is_comment(record) || (!found.empty() && is_issue(found.front()));
}

// REST's key, else that of `gh`.
std::string either(const Json& record, std::string_view rest, std::string_view gh) {
    return text_at(record, record.contains(rest) ? rest : gh);
}

bool is_pull_request(const Json& record) {
    static const RE2 address("/pulls?/\\d+(#.*)?$");
    return !member(record, "pull_request").is_null() || RE2::PartialMatch(either(record, "html_url", "url"), address);
}

// A thread without posts, from the address of an issue or of a comment on it, on the web or in the API.
Thread thread_of(const Json& record) {
    static const RE2 address(
        "(https?://)(?:api\\.)?([^/]+)/(?:api/v3/)?(?:repos/)?([^/]+/[^/]+)/(?:issues|pulls?)/(\\d+)(?:#.*)?");
    Thread thread;
    std::string scheme;
    std::string host;
    for (const char* key : {"html_url", "issue_url", "url"}) {
        if (!RE2::FullMatch(text_at(record, key), address, &scheme, &host, &thread.forum, &thread.id)) continue;
        thread.source = to_lower(host + '/' + thread.forum);
        thread.url = fmt::format("{}{}/{}/issues/{}", scheme, host, thread.forum, thread.id);
        break;
    }
    if (is_issue(record)) thread.id = text_at(record, "number");
    return thread;
}

// Issue templates guide the writer in comments, which no reader sees.
std::string markdown_of(const Json& record) {
    static const RE2 unseen("(?sm)^[ \t]*<!--.*?-->");
    std::string text = text_at(record, "body");
    limits::check_field(text);
    std::erase(text, '\r');
    if (text.contains("<!--")) RE2::GlobalReplace(&text, unseen, "");
    return std::string(trim(text));
}

std::optional<double> thumbs_up(const Json& record) {
    for (const Json& group : list_at(record, "reactionGroups")) {
        if (text_at(group, "content") == "THUMBS_UP") return number_at(member(group, "users"), "totalCount");
    }
    return number_at(member(record, "reactions"), "+1");
}

Post read_post(const Json& record, std::string id) {
    // No alternative may run past its own next start, or a search would take time with the square of the text.
    static const RE2 upload(
        R"(!\[[^\[\]]*\]\(|<img |(?m:^https://github\.com/user-attachments/)|\]\(https://[^\s(]*/files/\d+/)");
    Post post{.id = std::move(id),
              .author = text_at(member(record, record.contains("user") ? "user" : "author"), "login"),
              .time = time_at(record, record.contains("created_at") ? "created_at" : "createdAt"),
              .text = markdown_of(record),
              .score = thumbs_up(record)};
    if (post.author == "ghost") post.author.clear();
    const std::string standing = either(record, "author_association", "authorAssociation");
    if (standing == "OWNER" || standing == "MEMBER" || standing == "COLLABORATOR") post.staff = true;
    for (std::string_view rest = post.text; RE2::FindAndConsume(&rest, upload);)
        post.attachments = post.attachments.value_or(0) + 1;
    return post;
}

void add_comment(const Json& record, Thread& thread, Harvest& harvest) {
    if (is_true(record, "isMinimized") || member(record, "minimized").is_object()) {
        harvest.left_out.emplace_back("hidden post");
        return;
    }
    // `gh` gives another kind of id, but the address ends in the one that REST uses.
    static const RE2 anchor("#issuecomment-(\\d+)$");
    std::string id = text_at(record, "id");
    RE2::PartialMatch(text_at(record, "url"), anchor, &id);
    Post& post = thread.posts.emplace_back(read_post(record, id));
    if (std::string updated = time_at(record, "updated_at"); updated != post.time) post.edited = std::move(updated);
}

void add_issue(const Json& record, Thread& thread, Harvest& harvest) {
    thread.title = text_at(record, "title");
    for (const Json& label : list_at(record, "labels"))
        thread.tags.push_back(label.is_string() ? label.get<std::string>() : text_at(label, "name"));
    for (const auto& [rest, gh] : {std::pair("state", "state"), std::pair("state_reason", "stateReason")}) {
        if (const std::string value = either(record, rest, gh); !value.empty()) thread.extra[rest] = to_lower(value);
    }
    thread.posts.push_back(read_post(record, "issue-" + thread.id));
    for (const Json& comment : list_at(record, "comments")) add_comment(comment, thread, harvest);
}

std::string key_of(const Thread& thread) { return thread.source + '#' + thread.id; }

void add_reply(const Json& reply, Harvest& harvest) {
    if (reply.is_array() || reply.contains("items")) {
        for (const Json& item : reply.is_array() ? reply : list_at(reply, "items")) add_reply(item, harvest);
        return;
    }
    const bool issue = is_issue(reply);
    if (!issue && reply.contains("event") && !is_comment(reply)) {
        harvest.left_out.emplace_back("timeline event");
        return;
    }
    if (is_pull_request(reply)) {
        harvest.left_out.push_back(issue ? "pull request" : pull_request_comment);
        return;
    }
    Thread thread = thread_of(reply);
    if (thread.id.empty() || !(issue || is_comment(reply))) {
        harvest.faults.emplace_back("neither a GitHub issue nor a comment on one");
        return;
    }
    thread.opening_missing = !issue;
    (issue ? add_issue : add_comment)(reply, thread, harvest);
    if (!issue || count_at(reply, "comments") > 0)
        harvest.tallies.push_back({key_of(thread), count_at(reply, "comments"), issue ? 0U : 1U});
    if (!thread.posts.empty()) harvest.threads.push_back(std::move(thread));
}

// A comment need not show that it is on a pull request, so comments wait until every issue has been seen.
void read(Input& input, Intake& intake) {
    store::Database& scratch = intake.scratch();
    scratch.run_script(
        "CREATE TABLE IF NOT EXISTS github_pulls (issue TEXT PRIMARY KEY) WITHOUT ROWID;"
        "CREATE TABLE IF NOT EXISTS github_comments (issue TEXT, piece TEXT)");
    process_records(input, json_cutter(input), intake, [&](const Record& record) -> Delivery {
        const Json reply = parse_record(record.text);
        const std::string pull = is_issue(reply) && is_pull_request(reply) ? key_of(thread_of(reply)) : "";
        const bool may_be_cut = list_at(reply, "comments").size() == comments_of_gh;
        return [&, harvest = from_github(reply), pull, may_be_cut, line = record.line]() mutable {
            if (may_be_cut)
                intake.note(
                    "`gh issue list` gives only the first 100 comments of an issue. For the rest, use `crawl`.");
            if (!pull.empty()) scratch.run("INSERT OR IGNORE INTO github_pulls VALUES (?)", pull);
            for (const Thread& piece : harvest.threads) {
                if (piece.opening_missing)
                    scratch.run("INSERT INTO github_comments VALUES (?, ?)", key_of(piece), write_thread(piece));
            }
            std::erase_if(harvest.threads, std::mem_fn(&Thread::opening_missing));
            intake.add(std::move(harvest), input.name(), line);
        };
    });
}

void finish(Intake& intake) {
    process_waiting(intake, "SELECT piece, issue IN github_pulls FROM github_comments",
                    [&](const store::Record& row) -> Delivery {
                        if (row.integer(1) != 0) return [&] { intake.leave_out(pull_request_comment); };
                        return adding(intake, parse_thread(row.bytes(0)));
                    });
}

}  // namespace

Harvest from_github(const Json& reply) {
    Harvest harvest;
    add_reply(reply, harvest);
    return harvest;
}

Format github_format() {
    return {"github", [](const Sample& sample) { return sample.any_record(is_github); }, read, finish};
}

}  // namespace threadsift::ingest
