// Mailing lists as mbox files. A thread is known by the Message-ID of its first mail, which replies name even when
// that mail is in another month's file. Mails wait on disk until all the links between them are known.
#include <re2/re2.h>

#include "core/error.hpp"
#include "core/hash.hpp"
#include "core/strings.hpp"
#include "core/thread_json.hpp"
#include "ingest/format.hpp"
#include "ingest/formats/mail.hpp"
#include "ingest/formats/mail_text.hpp"
#include "ingest/records.hpp"

namespace threadsift::ingest {
namespace {

constexpr std::size_t npos = std::string_view::npos;
constexpr std::size_t separator_bytes = 1024;

constexpr std::string_view tables = R"(
    CREATE TABLE IF NOT EXISTS mails (id TEXT, topic TEXT, says_reply INTEGER, time INTEGER, piece TEXT);
    CREATE TABLE IF NOT EXISTS mail_parents (id TEXT PRIMARY KEY, parent TEXT) WITHOUT ROWID;
    CREATE TABLE IF NOT EXISTS mail_threads (id TEXT PRIMARY KEY, thread TEXT) WITHOUT ROWID)";

// Archives leave "From " in a body unescaped, so the line must also hold a time and have a header below it.
bool starts_mail(std::string_view text) {
    static const RE2 separator(R"(\AFrom [^\n]*\d:\d\d[^\n]*\d{4}[^\n]*\n[!-9;-~]+:)", RE2::Latin1);
    return text.starts_with("From ") && RE2::PartialMatch(text.substr(0, separator_bytes), separator);
}

std::optional<Cut> cut_mail(std::string_view ahead, bool last) {
    if (is_blank(ahead.front())) return Cut{.gap = std::min(ahead.find_first_not_of(blanks), ahead.size())};
    for (std::size_t at = ahead.find("\nFrom "); at != npos; at = ahead.find("\nFrom ", at + 1)) {
        if (!last && ahead.size() - at < separator_bytes) return std::nullopt;
        if (starts_mail(ahead.substr(at + 1))) return Cut{.size = at + 1};
    }
    const bool headers_end = ahead.contains("\n\n") || ahead.contains("\n\r\n");
    return last && headers_end ? std::optional(Cut{.size = ahead.size()}) : std::nullopt;
}

std::vector<std::string> message_ids(std::string_view header) {
    static const RE2 bracketed("<([^<>]+)>");
    std::vector<std::string> ids;
    for (std::string id; RE2::FindAndConsume(&header, bracketed, &id);) ids.push_back(id);
    return ids;
}

// "Ana <a@b>", "a@b (Ana)", or "Ana via List <list@b>". Without a name, the address.
std::string sender_of(const std::string& from) {
    static const RE2 before(R"re("?([^<]*?[^<"\s])"?\s*<.*>)re");
    static const RE2 after(R"re(.*? \("?(.+?)"?\))re");
    static const RE2 additions(R"(\A<|>\z| via \S+\z)");
    std::string name = from;
    if (!RE2::FullMatch(from, before, &name)) RE2::FullMatch(from, after, &name);
    RE2::GlobalReplace(&name, additions, "");
    return name;
}

struct Letter {
    Thread piece;
    std::vector<std::string> ancestors;  // the oldest first
    bool says_reply = false;
};

Letter read_letter(std::string message) {
    static const RE2 escaped_from("(?m)^>(>*From )", RE2::Latin1);
    static const RE2 reply_mark(R"((?i)\A(\[[^\]]*\] ?)?(?:(?:re|aw|sv|antw)(?:\[\d+\])? ?: ?)+)");
    static const RE2 list_tag(R"(\A\[([^\]]+)\])");
    if (!starts_mail(message)) throw Error("not a mail, which starts with a \"From \" line and headers");
    std::erase(message, '\r');
    if (message.contains(">From ")) RE2::GlobalReplace(&message, escaped_from, "\\1");
    const Mail mail(message);

    Letter letter{.piece = {.title = mail.header("subject")}, .ancestors = message_ids(mail.header("references"))};
    Thread& piece = letter.piece;
    letter.says_reply = RE2::Replace(&piece.title, reply_mark, "\\1");
    if (const auto lists = message_ids(mail.header("list-id")); !lists.empty()) {
        piece.forum = lists.front();
    } else {
        RE2::PartialMatch(piece.title, list_tag, &piece.forum);
    }

    Post& post = piece.posts.emplace_back(
        Post{.author = sender_of(mail.header("from")), .time = read_date(mail.header("date"))});
    const MailBody body = mail.body();
    PostText text = body.is_html ? post_text(body.text) : mail_text(body.text);
    text.attachments = body.attachments + (body.is_html ? 0 : text.attachments);
    set_text(post, std::move(text));

    const std::vector<std::string> ids = message_ids(mail.header("message-id"));
    post.id = ids.empty() ? fmt::format("{:016x}", hash_bytes(post.author + post.time + piece.title + post.text))
                          : ids.front();
    piece.id = post.id;
    if (const auto parents = message_ids(mail.header("in-reply-to")); !parents.empty()) {
        std::erase(letter.ancestors, parents.front());
        letter.ancestors.push_back(parents.front());
    }
    std::erase(letter.ancestors, post.id);
    if (!letter.ancestors.empty()) post.reply_to = letter.ancestors.back();
    return letter;
}

// What a mail says of its own parent outweighs what others say of it.
void stage(const Letter& letter, store::Database& scratch) {
    const Post& post = letter.piece.posts.front();
    scratch.run("INSERT INTO mails VALUES (?, ?, ?, ?, ?)", post.id, to_lower(letter.piece.title), letter.says_reply,
                parse_time(post.time), write_thread(letter.piece));
    if (!post.reply_to.empty())
        scratch.run("INSERT OR REPLACE INTO mail_parents VALUES (?, ?)", post.id, post.reply_to);
    for (std::size_t i = 1; i < letter.ancestors.size(); ++i) {
        scratch.run("INSERT OR IGNORE INTO mail_parents VALUES (?, ?)", letter.ancestors[i], letter.ancestors[i - 1]);
    }
}

void read(Input& input, Intake& intake) {
    store::Database& scratch = intake.scratch();
    scratch.run_script(tables);
    process_records(input, cut_mail, intake, [&](const Record& record) -> Delivery {
        return [&, letter = read_letter(std::string(record.text))] { stage(letter, scratch); };
    });
}

// Walks up to a mail whose thread is known, or to the top, and remembers the answer for the whole way.
std::string thread_of(std::string id, store::Database& scratch) {
    std::set<std::string> way;
    std::optional<std::string> thread;
    while (!(thread = scratch.text("SELECT thread FROM mail_threads WHERE id = ?", id))) {
        way.insert(id);
        const auto parent = scratch.text("SELECT parent FROM mail_parents WHERE id = ?", id);
        if (!parent || way.contains(*parent)) break;
        id = *parent;
    }
    for (const std::string& passed : way)
        scratch.run("INSERT INTO mail_threads VALUES (?, ?)", passed, thread.value_or(id));
    return thread.value_or(id);
}

void finish(Intake& intake) {
    store::Database& scratch = intake.scratch();
    // Some mail programs send no links. Such a reply joins the latest earlier mail on its subject.
    scratch.run_script(R"(
        CREATE INDEX mails_by_topic ON mails (topic, time);
        INSERT OR IGNORE INTO mail_parents SELECT * FROM (
            SELECT id, (SELECT id FROM mails WHERE topic = reply.topic AND time < reply.time ORDER BY time DESC LIMIT 1) AS parent
            FROM mails AS reply WHERE says_reply AND topic != '' AND id NOT IN (SELECT id FROM mail_parents))
        WHERE parent IS NOT NULL)");
    intake.for_each_held_thread({}, [&](const Thread& thread) {
        for (const Post& post : thread.posts) {
            if (post.id.contains('@'))
                scratch.run("INSERT OR IGNORE INTO mail_threads VALUES (?, ?)", post.id, thread.id);
        }
    });
    process_waiting(intake, "SELECT piece FROM mails", [&](const store::Record& row) {
        Thread piece = parse_thread(row.bytes(0));
        Post& post = piece.posts.front();
        post.reply_to = scratch.text("SELECT parent FROM mail_parents WHERE id = ?", post.id).value_or("");
        piece.id = thread_of(post.id, scratch);
        piece.opening_missing = piece.id != post.id;
        return adding(intake, std::move(piece));
    });
}

}  // namespace

Format mbox_format() {
    return {"mbox", [](const Sample& sample) { return starts_mail(trim(sample.start)); }, read, finish};
}

}  // namespace threadsift::ingest
