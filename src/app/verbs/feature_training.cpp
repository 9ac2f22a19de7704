#include "app/training.hpp"
#include "core/error.hpp"
#include "core/strings.hpp"
#include "features/extractor.hpp"

namespace threadsift::app {
namespace {

constexpr std::size_t least_labelled = 10;

std::vector<features::LabelledThread> labels_of(std::span<const store::StoredThread> threads) {
    std::vector<features::LabelledThread> labelled;
    for (const store::StoredThread& stored : threads) {
        const Json& phrases = member(stored.thread.labels, "features");
        if (phrases.is_null()) continue;
        if (!phrases.is_array() || !std::ranges::all_of(phrases, &Json::is_string))
            throw Error("`labels.features` of thread {} must be a list of phrases, such as [\"battery\"]",
                        stored.thread.id);
        labelled.push_back({&stored.thread, phrases.get<std::vector<std::string>>()});
    }
    const auto count = static_cast<std::size_t>(
        std::ranges::count_if(labelled, [](const auto& thread) { return !thread.features.empty(); }));
    if (count < least_labelled)
        throw Error("features are labelled on {}, and at least {} are needed; add `labels.features` to more",
                    counted(count, "thread"), least_labelled);
    return labelled;
}

void train(Session& session, const Arguments& arguments, const Emit& emit) {
    const Profile profile = session.choose_profile(arguments.text("profile"));
    const auto threads = training_threads(session, "features", Profile::fast);
    const auto labelled = labels_of(threads);
    const Path folder = session.workspace().models_folder();
    const features::Language language(Models(profile, folder));
    std::optional<features::Extractor> shipped;
    if (!arguments.flag("from-scratch")) shipped.emplace(Models(profile).load("features"), language);
    const features::SpanOptions options{
        static_cast<std::uint32_t>(std::max<std::int64_t>(1, arguments.integer("min-threads"))),
        static_cast<std::uint64_t>(arguments.integer("seed"))};
    const auto fit =
        features::Extractor::fit(labelled, language, session.encoder(profile), shipped ? &*shipped : nullptr, options);

    Json row{{"id", "features"},
             {"method", "default"},
             {"profile", name_of(profile)},
             {"threads", labelled.size()},
             {"precision", rounded(fit.held_out.precision())},
             {"recall", rounded(fit.held_out.recall())},
             {"f1", rounded(fit.held_out.f())}};
    if (shipped) row["shipped_f1"] = rounded(fit.base_f1);
    const bool install = !shipped || arguments.has("method") || fit.held_out.f() > fit.base_f1;
    row["installed"] = install;
    if (install)
        row["model"] = save_model(folder, "features", profile, fit.extractor.save()).string();
    else
        session.progress.note(
            "By cross-validation these labels do not improve on the shipped model, so nothing was installed.");
    emit(std::move(row));
}

}  // namespace

Verbs feature_training_verbs() {
    const Parameter min_threads{.name = "min-threads",
                                .type = Parameter::Type::integer,
                                .help = "Learn nothing about a word that fewer threads use",
                                .fallback = 1};
    return {{.name = "train features",
             .summary = "Learn which phrases name a product's features, from `labels.features`",
             .example = "train features",
             .access = Access::job,
             .parameters = training_parameters({"default"}, {min_threads}),
             .run = train}};
}

}  // namespace threadsift::app
