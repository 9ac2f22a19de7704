#include "features/catalogue.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/strings.hpp"
#include "features/spellings.hpp"

namespace threadsift::features {
namespace {

std::vector<Spelling> read_spellings(store::Query rows) {
    std::vector<Spelling> spellings;
    for (const store::Record& row : rows)
        spellings.push_back(
            {static_cast<Hash>(row.integer(0)), row.text(1), static_cast<std::uint32_t>(row.integer(2)), row.text(3)});
    return spellings;
}

}  // namespace

Hash spelling_key(std::string_view phrase) { return hash_word(spelling_of(phrase)); }

std::optional<std::string> group_of(store::Workspace& workspace, std::string_view phrase) {
    store::Database& database = workspace.database();
    return database.text("SELECT feature FROM feature_spellings WHERE spelling = ?", spelling_key(phrase)).or_else([&] {
        return database.text("SELECT feature FROM feature_spellings WHERE form = ? ORDER BY threads DESC, spelling",
                             form_key(words_of(phrase)));
    });
}

std::vector<Spelling> spellings_of(store::Workspace& workspace, std::string_view group) {
    return read_spellings(
        workspace.database().query("SELECT spelling, written, threads, feature FROM feature_spellings WHERE feature = "
                                   "? ORDER BY threads DESC, written",
                                   group));
}

std::vector<Spelling> all_spellings(store::Workspace& workspace) {
    return read_spellings(workspace.database().query(
        "SELECT spelling, written, threads, feature FROM feature_spellings ORDER BY spelling"));
}

void save_spelling(store::Workspace& workspace, const Spelling& spelling) {
    workspace.database().run("INSERT OR REPLACE INTO feature_spellings VALUES (?, ?, ?, ?, ?)", spelling.key,
                             spelling.written, form_key(words_of(spelling.written)), spelling.threads,
                             spelling.feature);
}

std::optional<Group> load_group(store::Workspace& workspace, std::string_view id) {
    for (const store::Record& row :
         workspace.database().query("SELECT name, aspect, hidden, edited FROM named_features WHERE id = ?", id))
        return Group{std::string(id), row.text(0), row.text(1), row.integer(2) != 0, row.integer(3) != 0};
    return std::nullopt;
}

Group find_group(store::Workspace& workspace, std::string_view name) {
    store::Database& database = workspace.database();
    for (const auto& id :
         {std::optional(std::string(name)), database.text("SELECT heir FROM feature_heirs WHERE id = ?", name),
          database.text("SELECT feature FROM feature_edits WHERE name = ? COLLATE NOCASE", name),
          group_of(workspace, name)})
        if (auto group = id.and_then([&](const std::string& known) { return load_group(workspace, known); }))
            return *std::move(group);
    throw NotFound("no feature is called \"{}\"; `threadsift features` lists them", shorten(name, 80));
}

std::string find_id(store::Workspace& workspace, std::string_view name) {
    if (workspace.database().integer("SELECT 1 FROM feature_groups WHERE aspect = ?", name)) return std::string(name);
    return find_group(workspace, name).id;
}

std::vector<std::string> groups_of_aspect(store::Workspace& workspace, std::string_view aspect) {
    std::vector<std::string> ids;
    for (const store::Record& row :
         workspace.database().query("SELECT id FROM named_features WHERE aspect = ? AND NOT hidden", aspect))
        ids.push_back(row.text(0));
    return ids;
}

std::string clearest_name(std::span<const Spelling> spellings) {
    constexpr std::size_t longest_abbreviation = 4;
    const Spelling& commonest = spellings.front();
    const auto is_long_form = [&](const Spelling& other) {
        return to_lower(other.written[0]) == to_lower(commonest.written[0]) &&
               other.written.size() > 2 * commonest.written.size() && 3 * other.threads >= commonest.threads;
    };
    const auto long_form = std::ranges::find_if(spellings, is_long_form);
    return commonest.written.size() <= longest_abbreviation && long_form != spellings.end() ? long_form->written
                                                                                            : commonest.written;
}

}  // namespace threadsift::features
