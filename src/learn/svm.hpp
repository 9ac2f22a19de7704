// A linear SVM with the squared hinge loss, by dual coordinate descent (Hsieh and others, 2008), one class against
// the rest.
#pragma once

#include "learn/classifier.hpp"
#include "learn/logistic.hpp"

namespace threadsift::learn {

// The result scores twice the margin, which stands in for log odds: an example on the margin gets 0.88.
Logistic fit_svm(const Examples& examples, const ClassifierOptions& options = {});

}  // namespace threadsift::learn
