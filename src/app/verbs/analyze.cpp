#include "app/analysis_run.hpp"
#include "app/demo.hpp"
#include "app/training.hpp"
#include "core/error.hpp"
#include "core/strings.hpp"

namespace threadsift::app {
namespace {

void analyze(Session& session, const Arguments& arguments, const Emit& emit) {
    store::Workspace& workspace = session.workspace();
    const Path folder = arguments.has("models") ? Path(arguments.text("models")) : workspace.models_folder();
    // `train` makes the folder only when it installs a model, so a workspace's may well be missing.
    if (arguments.has("models") && !std::filesystem::is_directory(folder) &&
        !store::Workspace::exists(folder.parent_path())) {
        throw Error("--models names {}, which is not a folder", folder.string());
    }
    const Models models(session.choose_profile(arguments.text("profile")), folder);

    retire_demo(session);
    const std::size_t analysed = analyze_threads(session, models);
    session.record_analysis(models, arguments.has("profile"));
    analyze_forum(session, models, arguments.flag("full"));

    for (const store::Record& row : workspace.database().query(
             "SELECT count(*), total(kind >= ?), total(kind = ?), total(NOT readable) FROM analyses",
             std::to_underlying(Kind::performance), std::to_underlying(Kind::safety))) {
        emit({{"profile", name_of(models.profile())},
              {"analysed", analysed},
              {"threads", row.integer(0)},
              {"defects", row.integer(1)},
              {"dangerous", row.integer(2)},
              {"not_english", row.integer(3)}});
    }
}

std::string describe(const Json& row, const Arguments& /*arguments*/) {
    std::string text =
        fmt::format("Analysed {} with the {} profile. The workspace holds {}: {} reported, {} of them dangerous.",
                    counted(row.at("analysed"), "new or changed thread"), row.at("profile").get<std::string>(),
                    counted(row.at("threads"), "thread"), counted(row.at("defects"), "defect"),
                    fmt::group_digits(row.at("dangerous").get<std::size_t>()));
    if (row.at("not_english") != 0) {
        text += fmt::format("\nNot in English, so searchable but not read for defects or features: {}.",
                            counted(row.at("not_english"), "thread"));
    }
    return text;
}

}  // namespace

Verbs analyze_verbs() {
    return {{.name = "analyze",
             .summary = "Analyse what is new or changed, and all that a changed model affects",
             .example = "analyze --profile fast",
             .access = Access::job,
             .parameters = {profile_parameter(),
                            {"models", Parameter::Type::path,
                             "A folder of models that replace the shipped ones (default: WORKSPACE/models)"},
                            {"full", Parameter::Type::flag, "Make the groups, the problems and the index anew"}},
             .run = analyze,
             .describe = describe}};
}

}  // namespace threadsift::app
