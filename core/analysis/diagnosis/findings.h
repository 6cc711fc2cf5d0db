#pragma once

#include "core/analysis/diagnosis/symptom.h"
#include "core/model/camera/timebase.h"

namespace camscope::diagnosis {

/// One event for each cause among `symptoms`, in the order of their first frames.
EventList eventsOf(Symptoms symptoms, const Recording& recording);

/// What there is to say of one cause.
struct Wording {
    EventKind kind{};
    std::string text;
    std::string_view remedy{};
    std::vector<std::string> plots{};
};

/// Without `knowsTime`, nothing is said in seconds or hertz.
Wording wordingOf(const Symptom& symptom, bool knowsTime);

} // namespace camscope::diagnosis
