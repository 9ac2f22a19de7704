#include "app/query_file.hpp"

#include "app/line_file.hpp"
#include "core/limits.hpp"
#include "core/strings.hpp"

namespace threadsift::app {
namespace {

std::string id_of(const Json& id) {
    if (!id.is_string() && !id.is_number_integer())
        throw Error("an id must be text or a whole number, not {}", shorten(dump(id), 40));
    return id.is_string() ? id.get<std::string>() : dump(id);
}

std::string text_of(const Json& row, std::string_view key) {
    const Json& text = member(row, key);
    if (!text.is_string()) throw Error("\"{}\" must be text", key);
    check_query_size(text.get_ref<const std::string&>());
    return text;
}

class QueryReader {
public:
    QueryReader(store::Workspace& workspace, const search::Index& index, const std::string& source)
        : workspace_(workspace), index_(index), source_(source) {}

    std::vector<std::string> missing;

    FiledQuery read(const Json& row) {
        FiledQuery query{.request = {.text = text_of(row, "query")}};
        query.id = id_of(member(row, "id"));
        if (!member(row, "body").is_null()) query.request.body = text_of(row, "body");
        for (const search::DocumentId id : documents_of(row, "exclude"))
            query.request.scope.excluded.push_back(index_.document(id).key);
        if (!member(row, "candidates").is_null()) query.request.candidates = documents_of(row, "candidates");
        const Json& grades = member(row, "grades");
        if (!grades.is_null() && !grades.is_object())
            throw Error("\"grades\" must be an object, from thread ids to grades");
        for (const auto& entry : grades.items()) {
            const int grade = search::read_grade(entry.value());
            if (const auto id = find(entry.key())) query.grades[index_.document(*id).key] = grade;
        }
        return query;
    }

private:
    std::optional<search::DocumentId> find(const std::string& name) {
        std::optional<search::DocumentId> id;
        try {
            id = index_.find(store::find_thread(workspace_, source_.empty() ? name : source_ + ':' + name));
        } catch (const NotFound&) {
            id.reset();
        }
        if (!id) missing.push_back(name);
        return id;
    }

    std::vector<search::DocumentId> documents_of(const Json& row, std::string_view key) {
        const Json& names = member(row, key);
        if (!names.is_null() && !names.is_array()) throw Error("\"{}\" must be a list of thread ids", key);
        std::vector<search::DocumentId> ids;
        for (const Json& name : names) {
            if (const auto id = find(id_of(name))) ids.push_back(*id);
        }
        return ids;
    }

    store::Workspace& workspace_;
    const search::Index& index_;
    const std::string& source_;
};

}  // namespace

std::vector<FiledQuery> read_queries(Session& session, const Path& path, const std::string& source) {
    QueryReader reader(session.workspace(), index_of(session), source);
    std::vector<FiledQuery> queries;
    for_each_row(path, [&](const Json& row) { queries.push_back(reader.read(row)); });
    if (!reader.missing.empty()) {
        session.progress.note(fmt::format("{} names {} that the search index lacks, such as \"{}\"; they are left out",
                                          path.string(), counted(reader.missing.size(), "thread"),
                                          shorten(reader.missing.front(), 40)));
    }
    return queries;
}

void check_query_size(std::string_view query) {
    if (query.size() > limits::query_bytes)
        throw UsageError("a query may have at most {} bytes; shorten it", limits::query_bytes);
}

}  // namespace threadsift::app
