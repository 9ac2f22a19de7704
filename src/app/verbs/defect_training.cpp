#include "app/training.hpp"
#include "core/error.hpp"
#include "core/parallel.hpp"
#include "defects/training.hpp"

namespace threadsift::app {
namespace {
using defects::Task;
Verb make(const Task& task, std::string label, const Task* second) {
    return {.name = fmt::format("train {}", task.name),
            .summary = "Fit a model to the workspace's labels",
            .example = fmt::format("train {}", task.name),
            .access = Access::job,
            .parameters = training_parameters({"default"}, {{.name = "min-threads",
                                                             .type = Parameter::Type::integer,
                                                             .help = "Leave out terms that fewer threads use",
                                                             .fallback = 2}}),
            .run = [&task, label, second](Session& session, const Arguments& arguments, const Emit& emit) {
                const Profile profile = session.choose_profile(arguments.text("profile"));
                auto stored = training_threads(session, label, profile);
                std::vector<const Thread*> threads;
                for (auto& one : stored) {
                    one.thread.posts.resize(1);
                    threads.push_back(&one.thread);
                }
                const auto* encoder = session.encoder(profile);
                const auto readings = parallel_map(stored.size(), [&](std::size_t i) {
                    return std::make_unique<text::Reading>(stored[i].thread, encoder, stored[i].vector);
                });
                for (const Task* each : {&task, second}) {
                    if (each == nullptr) continue;
                    const auto labelled = defects::labelled_for(*each, threads);
                    if (const auto lack = defects::shortage(*each, labelled); !lack.empty()) {
                        if (each == &task) throw Error("{}", lack);
                        continue;
                    }
                    const auto reports = parallel_map(labelled.origins.size(), [&](std::size_t i) {
                        return defects::read_opening(*readings[labelled.origins[i]]);
                    });
                    defects::TrainingOptions options{.min_threads =
                                                         static_cast<std::uint32_t>(arguments.integer("min-threads"))};
                    if (!arguments.flag("from-scratch"))
                        options.shipped = std::make_shared<defects::TextModel>(
                            defects::TextModel::load(Models(profile).load(each->name)));
                    const auto training = defects::train(*each, labelled, reports, options);
                    if (training.helped)
                        save_model(session.workspace().models_folder(), each->name, profile, training.model.save());
                    emit({{"id", each->name},
                          {"installed", training.helped},
                          {"log_loss", training.merit ? training.merit->log_loss : 0},
                          {"slope", training.model.weights.slope},
                          {"shift", training.model.weights.shift}});
                }
            }};
}
}  // namespace

Verbs defect_training_verbs() {
    return {make(defects::defect_task, "defect", &defects::cause_task),
            make(defects::safety_task, "criticality", &defects::crash_task),
            make(defects::symptom_task, "symptom", nullptr), make(defects::component_task, "components", nullptr),
            make(defects::taxonomy_task, "taxonomy", nullptr)};
}

}  // namespace threadsift::app
