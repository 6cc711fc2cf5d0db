#include "core/analysis/fit/trial_run.h"

#include "camscope/base/error.h"

namespace camscope::fitting {
namespace {

RecordingPtr resultsOf(const Recording& source, const std::function<Recording()>& run,
                       std::optional<RunFault>& fault) {
    const auto results = std::make_shared<Recording>();
    results->rig = source.rig;
    results->ownCamera = source.ownCamera;
    results->mode = RunMode::PlayBack;
    try {
        const Recording made = run();
        results->frameCount = made.frameCount;
        for (const Column& column : made.columns) {
            const Field* field = source.schema().find(column.name());
            if (field != nullptr && field->kind == FieldKind::State && column.type() != ValueType::Text &&
                field->type <= ValueType::Double)
                results->columns.push_back(column.convertedTo(field->type));
        }
    } catch (const Error& error) {
        fault = {0, std::nullopt, error.what()};
    }
    return results;
}

} // namespace

TrialRun::TrialRun(const Recording& source, const std::function<Recording()>& run)
    : m_results(resultsOf(source, run, m_fault)), m_stepper(*m_results, {}) {}

} // namespace camscope::fitting
