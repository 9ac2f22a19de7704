#include <memory>

#include "app/stages.hpp"
#include "features/extractor.hpp"

namespace threadsift::app {
namespace {

constexpr Hash version = 1;

Hash stamp(const Models& models) {
    return combine(combine(version, models.stamp("features")), combine(models.stamp("tagger"), models.stamp("words")));
}

ThreadAnalyzer load(const Models& models) {
    const auto language = std::make_shared<features::Language>(models);
    const auto extractor = std::make_shared<features::Extractor>(models.load("features"), *language);
    return [language, extractor](const text::Reading& reading, Analysis& analysis) {
        analysis.features = extractor->extract(reading);
    };
}

}  // namespace

ThreadStage features_thread_stage() { return {"features", stamp, load}; }

}  // namespace threadsift::app
