#include "defects/detector.hpp"

#include <algorithm>

#include "defects/hazard.hpp"
#include "defects/terms.hpp"

namespace threadsift::defects {
namespace {

// Of a thread's many later sentences one may look dangerous by chance, so it must be surer than an opening. A reply
// may also be an old story, and ranks lower.
constexpr double later_danger_threshold = 0.75;
constexpr double reply_severity_share = 0.7;
constexpr double unhurt_severity_share = 0.85;

}  // namespace

Hash detector_stamp(const Models& models) {
    Hash stamp = 0;
    for (const Task* task :
         {&defect_task, &cause_task, &safety_task, &crash_task, &symptom_task, &component_task, &taxonomy_task}) {
        stamp = combine(stamp, models.stamp(task->name));
    }
    // The paper's methods read these.
    for (const char* reader : {"tagger", "sentiment", "subjectivity"}) stamp = combine(stamp, models.stamp(reader));
    for (const Taxonomy& taxonomy : load_taxonomies(models.folder())) {
        stamp = combine(stamp, combine(hash_word(taxonomy.name), hash_bytes(taxonomy.text)));
    }
    return stamp;
}

Detector::Detector(const Models& models)
    : defect_(models, defect_task),
      cause_(models, cause_task),
      safety_(models, safety_task),
      crash_(models, crash_task),
      symptom_(models, symptom_task),
      components_(models) {}

Detector::Verdict Detector::judge(const text::Reading& reading, Report read) const {
    Verdict verdict{.report = std::move(read)};
    auto& [report, analysis, components] = verdict;
    const bool reads_detail = symptom_.reads_terms() || components_.reads_terms();
    if (reads_detail || std::ranges::any_of(std::array{&defect_, &cause_, &safety_, &crash_}, &Judge::reads_terms))
        add_terms(report);
    analysis.defect = report.failure.text.empty() ? 0 : defect_.probability(reading, report);
    const float critical = safety_.probability(reading, report);
    const float crash = crash_.probability(reading, report);
    const bool has_outside_cause = cause_.probability(reading, report) >= decision_threshold;

    if (reads_detail) add_detail(report, reading);
    components = components_.find(reading, report);
    analysis.components = components.names;
    if (components.taxonomy != nullptr) analysis.taxonomy = components.taxonomy->name;
    analysis.symptom = symptom_.likeliest(reading, report);
    analysis.subject = report.subject;
    analysis.failure = report.failure;
    analysis.fault_vector = text::pack_vector(report.fault);

    const auto [hazard, plausibility] = find_hazard(report.verdicts, components.product_kind);
    const float danger = (1 - crash) * plausibility;
    analysis.safety = critical * (crash + danger);
    analysis.severity = analysis.defect * (1 + analysis.safety) / 2;
    if (analysis.defect < decision_threshold) {
        analysis.kind = has_outside_cause ? Kind::outside_cause : Kind::none;
    } else if (analysis.safety < safety_threshold) {
        analysis.kind = Kind::performance;
    } else if (crash > danger) {
        analysis.kind = Kind::crash;
    } else {
        analysis.kind = Kind::safety;
        analysis.hazard = hazard.name;
        analysis.hurt = report.verdicts.probabilities(text::Verdict::hurt)[1] >= decision_threshold;
        analysis.severity =
            analysis.defect * analysis.safety * hazard.gravity * (analysis.hurt ? 1 : unhurt_severity_share);
    }
    return verdict;
}

Detector::Verdict Detector::judge(const text::Reading& reading) const {
    Verdict opening = judge(reading, read_opening(reading));
    // The paper's methods judge whole threads.
    if (opening.analysis.kind == Kind::safety || defect_.text_model() == nullptr || safety_.text_model() == nullptr)
        return opening;
    for (const auto [score, post, sentence] : alarms_.find(reading)) {
        auto report = read_around(reading, post, sentence);
        if (!report) continue;
        Verdict later = judge(reading, std::move(*report));
        DefectAnalysis& found = later.analysis;
        if (found.kind != Kind::safety || found.defect * found.safety < later_danger_threshold) continue;
        if (post > 0) {
            found.reported_in = reading.thread.posts[post].id;
            found.severity *= reply_severity_share;
        }
        return later;
    }
    return opening;
}

DefectAnalysis Detector::analyze(const text::Reading& reading) const { return judge(reading).analysis; }

}  // namespace threadsift::defects
