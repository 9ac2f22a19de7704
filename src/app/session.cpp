#include "app/session.hpp"

#include <mutex>

#include "core/error.hpp"
#include "text/encoder_files.hpp"

namespace threadsift::app {
namespace {

constexpr std::string_view analysis_setting = "analysis";

Profile parse_profile(std::string_view name) { return name == name_of(Profile::fast) ? Profile::fast : Profile::best; }

}  // namespace

store::Workspace& Session::workspace(store::Workspace::Open open) {
    if (!workspace_) workspace_.emplace(folder_, open);
    return *workspace_;
}

void Session::record_analysis(const Models& models, bool profile_was_asked) {
    const bool is_own_folder = models.folder() == workspace().models_folder();
    const bool was_asked_before = member(workspace().setting(analysis_setting), "asked") == true;
    workspace().set_setting(
        analysis_setting,
        {{"profile", name_of(models.profile())},
         {"asked", profile_was_asked || was_asked_before},
         {"models", is_own_folder ? Json() : Json(std::filesystem::absolute(models.folder()).string())}});
}

std::optional<Profile> Session::analysed_profile() {
    const Json last = workspace().setting(analysis_setting);
    return last.is_null() ? std::nullopt : std::optional(parse_profile(last.at("profile").get<std::string>()));
}

Models Session::models() {
    const Json folder = member(workspace().setting(analysis_setting), "models");
    return Models(analysed_profile().value_or(Profile::fast),
                  folder.is_null() ? workspace().models_folder() : Path(folder.get<std::string>()));
}

const text::Encoder* Session::encoder(Profile profile) {
    if (profile == Profile::fast) return nullptr;
    static std::mutex loading;
    // Never destroyed: ONNX Runtime's own statics may be gone by then.
    static const text::Encoder* shared = nullptr;
    const std::scoped_lock lock(loading);
    if (shared == nullptr) shared = new text::Encoder(text::obtain_encoder_files(progress));
    return shared;
}

Profile Session::choose_profile(std::string_view asked) {
    if (!asked.empty()) return parse_profile(asked);
    if (store::Workspace::exists(folder_) && member(workspace().setting(analysis_setting), "asked") == true)
        return *analysed_profile();
    try {
        encoder(Profile::best);
        return Profile::best;
    } catch (const Interrupted&) {
        throw;
    } catch (const Error& error) {
        progress.note(fmt::format("{}; going on with the fast profile", error.what()));
        return Profile::fast;
    }
}

void Session::drop_stale_values() {
    store::Database& database = workspace().database();
    // The first rises when another connection commits, the second when this one writes.
    const std::pair version{*database.integer("PRAGMA data_version"), *database.integer("SELECT total_changes()")};
    if (std::exchange(cache_version_, version) != version)
        retired_.append_range(std::exchange(cache_, {}) | std::views::values);
}

}  // namespace threadsift::app
