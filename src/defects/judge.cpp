#include "defects/judge.hpp"

namespace threadsift::defects {

Judge::Judge(const Models& models, std::string_view task) {
    const Json saved = models.load(task);
    text_ = std::make_shared<TextModel>(TextModel::load(saved));
}

const std::vector<std::string>& Judge::classes() const { return text_->classes; }

std::vector<float> Judge::probabilities(const text::Reading&, const Report& report) const {
    return text_->probabilities(report);
}

const std::string& Judge::likeliest(const text::Reading& reading, const Report& report) const {
    return classes()[learn::argmax(probabilities(reading, report))];
}

}  // namespace threadsift::defects
