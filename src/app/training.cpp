#include "app/training.hpp"

#include "core/error.hpp"
#include "core/parallel.hpp"
#include "store/analyses.hpp"
#include "text/reading.hpp"

namespace threadsift::app {
namespace {

std::vector<Parameter> with_methods(std::vector<Parameter> own, std::vector<std::string> methods, bool repeated) {
    own.push_back({.name = "method",
                   .help = repeated ? "A method to compare; give it once for each" : "How to fit it",
                   .repeated = repeated,
                   .choices = std::move(methods)});
    own.push_back(profile_parameter());
    own.push_back({.name = "seed",
                   .type = Parameter::Type::integer,
                   .help = "For folds and other random choices",
                   .fallback = 1});
    return own;
}

}  // namespace

void add_vectors(Session& session, std::vector<store::StoredThread>& threads) {
    constexpr std::size_t batch_size = 256;
    std::vector<store::StoredThread*> lacking;
    for (store::StoredThread& stored : threads) {
        if (stored.vector.empty()) lacking.push_back(&stored);
    }
    store::Workspace& workspace = session.workspace();
    // A reader's view cannot become a writer's.
    const bool can_store = !workspace.database().in_transaction();
    for (std::size_t done = 0; done < lacking.size(); done += batch_size) {
        session.progress.advance("Encoding", done, lacking.size());
        const auto batch = std::span(lacking).subspan(done, std::min(batch_size, lacking.size() - done));
        const text::Encoder* encoder = session.encoder(Profile::best);
        parallel_for(batch.size(),
                     [&](std::size_t i) { batch[i]->vector = text::Reading(batch[i]->thread, encoder).vector(); });
        if (!can_store) continue;
        store::Transaction transaction(workspace.database());
        for (const store::StoredThread* stored : batch) store::save_vector(workspace, *stored);
        transaction.commit();
    }
}

Parameter profile_parameter() {
    return {.name = "profile",
            .help = "best adds a sentence encoder; fast needs no download (default: as last asked, else best)",
            .choices = {"best", "fast"}};
}

std::vector<Parameter> training_parameters(std::vector<std::string> methods, std::vector<Parameter> own) {
    own.push_back({"from-scratch", Parameter::Type::flag, "Ignore the shipped model, and always install the result"});
    return with_methods(std::move(own), std::move(methods), false);
}

std::vector<Parameter> evaluation_parameters(std::vector<std::string> methods, std::vector<Parameter> own) {
    return with_methods(std::move(own), std::move(methods), true);
}

std::vector<store::StoredThread> training_threads(Session& session, std::string_view label, Profile profile) {
    auto threads = store::labelled_threads(session.workspace(), label);
    if (threads.empty())
        throw Error("no thread has the label \"{}\"; import labelled threads, or add labels with `threadsift label`",
                    label);
    if (profile == Profile::best) add_vectors(session, threads);
    return threads;
}

}  // namespace threadsift::app
