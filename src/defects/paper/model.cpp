#include "defects/paper/model.hpp"

#include <algorithm>

#include "core/parallel.hpp"
#include "learn/sampling.hpp"
#include "learn/wrapper_selection.hpp"

namespace threadsift::defects::paper {
namespace {

// The wrapper fits ten models a step, so these three bound its work.
constexpr std::size_t max_filtered = 240;
constexpr std::size_t max_wrapper_steps = 12;
constexpr std::size_t max_wrapper_threads = 2000;

constexpr double classifier_c = 0.3;

// The rows and labels of some threads, with only some columns.
struct Table {
    Table(std::span<const learn::Row> all, const TrainingPart& part, std::span<const std::size_t> members,
          std::span<const std::uint32_t> columns)
        : rows(learn::keep_columns(all, members, columns)),
          labels(learn::pick(part.labels, members)),
          examples{rows, labels, static_cast<std::uint32_t>(columns.size()), part.classes} {}

    std::vector<learn::Row> rows;
    std::vector<int> labels;
    learn::Examples examples;
};

std::vector<std::uint32_t> at_places(std::span<const std::uint32_t> columns, std::vector<std::uint32_t> places) {
    for (std::uint32_t& place : places) place = columns[place];
    return places;
}

// A measure counts as present where it is above its forum's mean.
std::vector<std::uint32_t> filter(std::span<const learn::Row> rows, const TrainingPart& part,
                                  std::span<const std::uint32_t> columns) {
    const Table table(rows, part, part.members, columns);
    return at_places(columns, learn::rank_terms(table.examples, learn::TermMeasure::information_gain, max_filtered));
}

std::vector<std::uint32_t> wrap(learn::Method method, std::span<const learn::Row> rows, const TrainingPart& part,
                                std::span<const std::uint32_t> columns, const learn::ClassifierOptions& options) {
    std::vector<std::size_t> sample(std::from_range, part.members);
    learn::Random(options.seed).shuffle(sample);
    sample.resize(std::min(sample.size(), max_wrapper_threads));
    const Table table(rows, part, sample, columns);
    const std::vector<std::uint32_t> places(std::from_range, std::views::iota(0U, table.examples.columns));
    const std::size_t stride = std::max<std::size_t>((places.size() + max_wrapper_steps - 1) / max_wrapper_steps, 1);
    return at_places(columns,
                     learn::select_columns(method, table.examples, places,
                                           {.stride = stride, .balance = part.classes == 2, .classifier = options}));
}

}  // namespace

std::vector<float> Fit::probabilities(const learn::Row& row) const {
    return classifier->probabilities(learn::keep_columns({&row, 1}, std::array<std::size_t, 1>{0}, columns).front());
}

Fit fit(learn::Method method, std::span<const learn::Row> rows, const TrainingPart& part,
        std::vector<std::uint32_t> candidates, const Settings& settings) {
    const learn::ClassifierOptions options{classifier_c, settings.seed};
    if (settings.selection != Selection::none) candidates = filter(rows, part, candidates);
    if (settings.selection == Selection::wrapper) candidates = wrap(method, rows, part, candidates, options);
    const auto members = part.classes == 2 ? learn::replicate_minorities(part.labels, part.members)
                                           : std::vector(std::from_range, part.members);
    const Table table(rows, part, members, candidates);
    return {std::move(candidates), learn::fit_classifier(method, table.examples, options)};
}

std::vector<Measures> measure_all(const Measurer& measurer, const Labelled& labelled) {
    return parallel_map(labelled.threads.size(),
                        [&](std::size_t i) { return measurer.measure(text::Reading(*labelled.threads[i])); });
}

Model::Model(std::vector<std::string> classes, Measurer measurer, Space space, Fit fit)
    : classes_(std::move(classes)), measurer_(std::move(measurer)), space_(std::move(space)), fit_(std::move(fit)) {}

Model::Model(const Models& models, const Json& saved)
    : Model(saved.at("classes"), Measurer(models, saved.at("paper")), Space(saved.at("space")),
            {saved.at("columns"), learn::load_classifier(saved.at("classifier"))}) {}

Model Model::train(learn::Method method, Measurer measurer, const Labelled& labelled, const Settings& settings) {
    const auto measures = measure_all(measurer, labelled);
    const std::vector<std::size_t> everyone(std::from_range, std::views::iota(std::size_t{0}, measures.size()));
    const TrainingPart part{everyone, labelled.labels, static_cast<std::uint32_t>(labelled.classes.size())};
    Space space(measures, part, measurer.sets(), settings);
    const auto rows = parallel_map(measures.size(), [&](std::size_t i) { return space.row(measures[i]); });
    Fit fitted = fit(method, rows, part, space.columns_of(measurer.sets()), settings);
    return {labelled.classes, std::move(measurer), std::move(space), std::move(fitted)};
}

Json Model::save() const {
    return {{"paper", measurer_.save()},
            {"classes", classes_},
            {"space", space_.save()},
            {"columns", fit_.columns},
            {"classifier", fit_.classifier->save()}};
}

std::vector<float> Model::probabilities(const text::Reading& reading) const {
    return fit_.probabilities(space_.row(measurer_.measure(reading)));
}

}  // namespace threadsift::defects::paper
