#include "app/stages.hpp"
#include "defects/detector.hpp"

namespace threadsift::app {

ThreadStage defects_thread_stage() {
    const auto load = [](const Models& models) -> ThreadAnalyzer {
        return [detector = std::make_shared<defects::Detector>(models)](
                   const text::Reading& reading, Analysis& analysis) { analysis.defects = detector->analyze(reading); };
    };
    return {.name = "defects", .stamp = defects::detector_stamp, .load = load};
}

}  // namespace threadsift::app
