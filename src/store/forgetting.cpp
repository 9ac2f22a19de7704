#include "store/forgetting.hpp"

#include "core/error.hpp"
#include "store/bodies.hpp"

namespace threadsift::store {
namespace {

using Type = Forgotten::Type;

Hash digest_of(Type type, std::string_view source, std::string_view name) {
    return combine(combine(std::to_underlying(type), hash_bytes(source)), hash_bytes(name));
}

std::size_t blank_member(Workspace& workspace, std::string_view name) {
    const ForgottenList forgotten(workspace);
    const auto keys = keys_of(
        workspace.database().query("SELECT thread FROM bodies WHERE instr(json, ?)", "\"author\":" + dump(name)));
    std::size_t changed = 0;
    for_each_batch(workspace, keys, [&](std::span<StoredThread> batch) {
        for (StoredThread& stored : batch) {
            if (!forgotten.blank_members(stored.thread)) continue;
            write_thread_rows(workspace, stored.key, prepare_thread(std::move(stored.thread)));
            workspace.database().run("DELETE FROM vectors WHERE thread = ?", stored.key);
            // Such labels quote the thread.
            workspace.database().run("DELETE FROM labels WHERE thread = ? AND name = 'features'", stored.key);
            workspace.database().run("DELETE FROM inferred_analyses WHERE thread = ?", stored.key);
            // A crawl's bookmark is an address, which may spell out the title.
            workspace.database().run("UPDATE crawled_threads SET bookmark = '' WHERE thread = ?", stored.key);
            ++changed;
        }
    });
    return changed;
}

}  // namespace

std::size_t forget(Workspace& workspace, const Forgotten& subject) {
    Database& database = workspace.database();
    const auto& [type, source, name] = subject;
    database.run("INSERT OR IGNORE INTO forgotten VALUES (?)", digest_of(type, source, name));
    if (type == Type::member) return blank_member(workspace, name);
    if (type == Type::source) database.run("DELETE FROM crawled_sites WHERE source = ?", source);
    return type == Type::source ? database.run("DELETE FROM threads WHERE source = ?", source)
                                : database.run("DELETE FROM threads WHERE source = ? AND id = ?", source, name);
}

bool allow_again(Workspace& workspace, const Forgotten& subject) {
    // Listings show no change, so a crawl would never fetch it again.
    workspace.database().run("UPDATE crawled_sites SET settled_run = 0");
    return workspace.database().run("DELETE FROM forgotten WHERE digest = ?",
                                    digest_of(subject.type, subject.source, subject.name)) > 0;
}

void erase_deleted_bytes(Workspace& workspace) {
    workspace.database().run("VACUUM");
    if (workspace.database().integer("PRAGMA wal_checkpoint(TRUNCATE)") != 0) {
        throw Error(
            "another program is reading the workspace, so old copies may remain in its files; close it and run "
            "`threadsift forget --finish`");
    }
}

ForgottenList::ForgottenList(Workspace& workspace) {
    for (const Record& row : workspace.database().query("SELECT digest FROM forgotten"))
        digests_.insert(row.integer(0));
}

bool ForgottenList::holds(const Thread& thread) const {
    return !digests_.empty() && (digests_.contains(digest_of(Type::source, thread.source, {})) ||
                                 digests_.contains(digest_of(Type::thread, thread.source, thread.id)));
}

bool ForgottenList::blank_members(Thread& thread) const {
    if (digests_.empty()) return false;
    bool changed = false;
    for (Post& post : thread.posts) {
        if (!digests_.contains(digest_of(Type::member, thread.source, post.author)) &&
            !digests_.contains(digest_of(Type::member, {}, post.author)))
            continue;
        post = {.id = post.id, .time = post.time, .edited = post.edited, .reply_to = post.reply_to};
        // The address often spells out the title, and the labels quote the opening.
        if (&post == thread.posts.data() && !thread.opening_missing) {
            thread.title = thread.url = "";
            thread.labels = thread.extra = nullptr;
        }
        changed = true;
    }
    return changed;
}

}  // namespace threadsift::store
